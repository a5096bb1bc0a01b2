//! Counts where cloth passes through cloth.

use glam::{DVec3, Vec3};

use crate::Mesh;

fn pierces([from, to]: [DVec3; 2], [a, b, c]: [DVec3; 3]) -> bool {
    let side = |p: DVec3, q: DVec3, r: DVec3, s: DVec3| (q - p).cross(r - p).dot(s - p);
    let around = [side(from, to, a, b), side(from, to, b, c), side(from, to, c, a)];
    side(a, b, c, from) * side(a, b, c, to) < 0.0
        && (around.iter().all(|&s| s > 0.0) || around.iter().all(|&s| s < 0.0))
}

impl Mesh {
    /// The pairs of an edge and a triangle that cross. Vertices must be welded.
    pub fn crossings(&self) -> usize {
        let at = |vertex: u32| self.positions[vertex as usize];
        let span = |corners: &[u32]| {
            corners.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), &v| (low.min(at(v)), high.max(at(v))))
        };
        let triangles: Vec<_> = self.triangles.iter().map(|triangle| (triangle, span(triangle))).collect();
        let crossed = |edge: [u32; 2]| {
            let (low, high) = span(&edge);
            let near =
                triangles.iter().filter(|(_, other)| low.cmple(other.1).all() && other.0.cmple(high).all());
            let apart = near.filter(|(triangle, _)| !edge.iter().any(|end| triangle.contains(end)));
            apart
                .filter(|(triangle, _)| {
                    pierces(edge.map(|v| at(v).as_dvec3()), triangle.map(|v| at(v).as_dvec3()))
                })
                .count()
        };
        self.edges().into_iter().map(crossed).sum()
    }
}
