//! Convex hulls, by Quickhull (Barber et al. 1996) over exact predicates (Shewchuk 1997), so that coplanar and
//! repeated points need no tolerance and every platform finds the same faces.

use glam::{DVec3, Vec3};
use robust::{Coord3D, orient3d};
use rustc_hash::FxHashMap;

use crate::error::{Result, ensure};

/// A hull thinner than this share of its length is flat.
const THINNEST: f64 = 1e-5;

struct Face {
    corners: [u32; 3],
    /// The points above it that no other face has claimed.
    outside: Vec<u32>,
    alive: bool,
}

fn edges([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// Grows with the height of `point` above a face, and has exactly its sign.
fn rise(points: &[Vec3], [a, b, c]: [u32; 3], point: u32) -> f64 {
    let at = |index: u32| {
        let Vec3 { x, y, z } = points[index as usize];
        Coord3D { x, y, z }
    };
    -orient3d(at(a), at(b), at(c), at(point))
}

/// The faces of a large tetrahedron.
fn seed(points: &[Vec3]) -> Result<[[u32; 3]; 4]> {
    let at = |index: u32| points[index as usize].as_dvec3();
    let furthest = |measure: &dyn Fn(DVec3) -> f64| {
        let measured = (0..points.len() as u32).map(|index| (index, measure(at(index))));
        measured.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best })
    };
    let (a, _) = furthest(&|point| point.distance(at(0)));
    let (b, length) = furthest(&|point| point.distance(at(a)));
    let (c, _) = furthest(&|point| (point - at(a)).cross(at(b) - at(a)).length());
    let normal = (at(b) - at(a)).cross(at(c) - at(a)).normalize_or_zero();
    let (d, height) = furthest(&|point| (point - at(a)).dot(normal).abs());
    ensure!(
        height > THINNEST * length,
        InvalidArgument,
        "the hull's {} points lie in one plane, so it has no inside; use a mesh",
        points.len()
    );
    let (b, c) = if rise(points, [a, b, c], d) > 0.0 { (c, b) } else { (b, c) };
    Ok([[a, b, c], [b, a, d], [c, b, d], [a, c, d]])
}

/// The corners of the hull of some finite points, and its faces, wound outward.
pub fn hull(points: &[Vec3]) -> Result<(Vec<Vec3>, Vec<[u32; 3]>)> {
    let (mut fresh, mut orphans) = (seed(points)?.to_vec(), Vec::from_iter(0..points.len() as u32));
    let (mut faces, mut owners, mut next) = (Vec::<Face>::new(), FxHashMap::default(), 0);
    loop {
        for corners in fresh.drain(..) {
            owners.extend(edges(corners).map(|edge| (edge, faces.len())));
            let outside = orphans.extract_if(.., |point| rise(points, corners, *point) > 0.0).collect();
            faces.push(Face { corners, outside, alive: true });
        }
        orphans.clear();
        let Some(open) = (next..faces.len()).find(|&face| !faces[face].outside.is_empty()) else { break };
        let height = |point: u32| rise(points, faces[open].corners, point);
        let higher = |a: u32, &b: &u32| if height(b) > height(a) { b } else { a };
        let apex = faces[open].outside.iter().fold(faces[open].outside[0], higher);

        // The faces that the apex sees give way to a fan from it to their rim.
        let mut seen = vec![open];
        faces[open].alive = false;
        while let Some(face) = seen.pop() {
            orphans.extend(std::mem::take(&mut faces[face].outside));
            for [from, to] in edges(faces[face].corners) {
                let Some(beyond) = owners.remove(&[to, from]).filter(|&beyond| faces[beyond].alive) else {
                    continue;
                };
                if rise(points, faces[beyond].corners, apex) > 0.0 {
                    faces[beyond].alive = false;
                    seen.push(beyond);
                } else {
                    owners.insert([to, from], beyond);
                    fresh.push([from, to, apex]);
                }
            }
        }
        next = open;
    }

    let (mut corners, mut numbers) = (Vec::new(), vec![None; points.len()]);
    let mut number = |point: u32| {
        *numbers[point as usize].get_or_insert_with(|| {
            corners.push(points[point as usize]);
            corners.len() as u32 - 1
        })
    };
    let faces = faces.iter().filter(|face| face.alive).map(|face| face.corners.map(&mut number)).collect();
    Ok((corners, faces))
}
