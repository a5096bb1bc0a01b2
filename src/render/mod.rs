//! What the host draws: a deformed source mesh and its normals.

use glam::Vec3;

use crate::blueprint::Surface;

/// The unit normal at each particle, weighted by face area; zero where every face has collapsed.
/// A `mirrored` surface has its winding reversed, so that its outside stays its outside.
pub fn particle_normals(surface: &Surface, positions: &[Vec3], mirrored: bool) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; positions.len()];
    for triangle in &surface.triangles {
        let [a, b, c] = triangle.map(|particle| positions[particle as usize]);
        let normal = (b - a).cross(c - a);
        triangle.iter().for_each(|&particle| normals[particle as usize] += normal);
    }
    let side = if mirrored { -1.0 } else { 1.0 };
    normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero() * side);
    normals
}

/// The normal of each source vertex, from those of the particles.
pub fn vertex_normals<'a>(
    surface: &'a Surface,
    normals: &'a [Vec3],
) -> impl ExactSizeIterator<Item = Vec3> + 'a {
    surface
        .vertices
        .iter()
        .map(|vertex| normals[vertex.particle as usize] * if vertex.backward { -1.0 } else { 1.0 })
}
