//! Triangles and normals for props, tubes and bare surfaces.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Vec2, Vec3};
use sinew_scenes::scene::Figure;
use sinew_scenes::{Mesh, Shape};

/// A figure at rest about its own origin; nothing for a plane. Round ones have `sides` faces around, a multiple of 4.
pub fn solid(figure: &Figure, sides: u32) -> (Mesh, Vec<Vec3>) {
    match *figure {
        Figure::Shape(Shape::Plane) => Default::default(),
        Figure::Shape(Shape::Sphere { radius }) => capsule(radius, 0.0, sides),
        Figure::Shape(Shape::Capsule { radius, half_height }) => capsule(radius, half_height, sides),
        Figure::Shape(Shape::Box { half_extents }) => {
            with_normals(Mesh::cube(2.0).transformed(Affine3A::from_scale(half_extents)))
        }
        Figure::Mesh(ref mesh) | Figure::Skinned(ref mesh, _) => with_normals(mesh.clone()),
    }
}

fn with_normals(mesh: Mesh) -> (Mesh, Vec<Vec3>) {
    let mut normals = vec![Vec3::ZERO; mesh.positions.len()];
    smooth_normals(&mesh.positions, &mesh.triangles, &mut normals);
    (mesh, normals)
}

fn capsule(radius: f32, half_height: f32, sides: u32) -> (Mesh, Vec<Vec3>) {
    let (cap_rings, around) = (sides / 4 + 1, circle(sides));
    let mut mesh = Mesh { positions: Vec::new(), triangles: ring_triangles(2 * cap_rings, sides) };
    let mut normals = Vec::new();
    for (first_latitude, y) in [(-FRAC_PI_2, -half_height), (0.0, half_height)] {
        for ring in 0..cap_rings {
            let latitude = Vec2::from_angle(first_latitude + TAU * ring as f32 / sides as f32);
            for spoke in &around {
                let normal = Vec3::new(latitude.x * spoke.x, latitude.y, latitude.x * spoke.y);
                mesh.positions.push(normal * radius + Vec3::Y * y);
                normals.push(normal);
            }
        }
    }
    (mesh, normals)
}

pub fn circle(sides: u32) -> Vec<Vec2> {
    (0..sides).map(|side| Vec2::from_angle(TAU * side as f32 / sides as f32)).collect()
}

/// Joins each of `rings` rings of `sides` vertices to the next.
pub fn ring_triangles(rings: u32, sides: u32) -> Vec<[u32; 3]> {
    let quad = |a: u32| {
        let b = a - a % sides + (a + 1) % sides;
        [[a, a + sides, b], [b, a + sides, b + sides]]
    };
    (0..rings.saturating_sub(1) * sides).flat_map(quad).collect()
}

/// Writes a ring around each point of `path`, and one of no radius at each end to close the tube.
pub fn tube(path: &[Vec3], radius: f32, around: &[Vec2], positions: &mut [Vec3], normals: &mut [Vec3]) {
    let last = path.len() - 1;
    let (mut along, mut across) = (Vec3::Y, Vec3::X);
    let rings = positions.chunks_mut(around.len()).zip(normals.chunks_mut(around.len()));
    for (ring, (positions, normals)) in rings.enumerate() {
        let i = ring.saturating_sub(1).min(last);
        along = (path[(i + 1).min(last)] - path[i.saturating_sub(1)]).normalize_or(along);
        across = across
            .reject_from_normalized(along)
            .try_normalize()
            .unwrap_or_else(|| along.any_orthonormal_vector());
        let end = (ring != i + 1).then(|| if ring == 0 { -along } else { along });
        let third = along.cross(across);
        for ((position, normal), spoke) in positions.iter_mut().zip(normals).zip(around) {
            *normal = end.unwrap_or(across * spoke.x + third * spoke.y);
            *position = path[i] + *normal * radius;
        }
    }
}

/// Each vertex's normal, weighted by the areas of its faces.
pub fn smooth_normals(positions: &[Vec3], triangles: &[[u32; 3]], normals: &mut [Vec3]) {
    normals.fill(Vec3::ZERO);
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| positions[corner as usize]);
        let normal = (b - a).cross(c - a);
        corners.iter().for_each(|&corner| normals[corner as usize] += normal);
    }
    normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
}
