//! What the host draws: a deformed source mesh and its normals.

use glam::Vec3;

use crate::blueprint::Surface;

/// Room for working out normals, kept between frames.
#[derive(Default)]
pub struct Workspace {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
}

impl Workspace {
    /// The unit normal of each source vertex, weighted by face area; zero where every face has collapsed. A
    /// `mirrored` surface has its winding reversed, so that its outside stays its outside.
    pub fn normals(
        &mut self,
        surface: &Surface,
        particles: impl Iterator<Item = Vec3>,
        mirrored: bool,
    ) -> impl ExactSizeIterator<Item = Vec3> {
        let Self { positions, normals } = self;
        positions.clear();
        positions.extend(particles);
        normals.clear();
        normals.resize(positions.len(), Vec3::ZERO);
        let (positions, normals) = (&positions[..], &mut normals[..]);
        for triangle in &surface.triangles {
            let [a, b, c] = triangle.map(|particle| positions[particle as usize]);
            let normal = (b - a).cross(c - a);
            triangle.iter().for_each(|&particle| normals[particle as usize] += normal);
        }
        surface.vertices.iter().map(move |vertex| {
            normals[vertex.particle as usize].normalize_or_zero()
                * if vertex.backward != mirrored { -1.0 } else { 1.0 }
        })
    }
}
