//! The heavy shapes, which colliders and solvers share, and one particle's query against them.

mod bake;
mod facet;
mod fence;
mod field;
mod grid;
mod heights;
mod hull;
mod mesh;
mod patch;
mod quad;
#[cfg(test)]
mod tests;
mod tree;
mod walls;
mod winding;

use bytemuck::{bytes_of, cast_slice};
use field::Field;
use glam::{DVec3, Vec3};
use grid::Grid;
pub use heights::HOLE;
use heights::Heights;
use mesh::Mesh;
use tree::{View, around};
use walls::Search;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::cage::{Cage, Probe};
use crate::blueprint::surface;
use crate::error::{Nth, Result, at_most, bounded, ensure, error};
use crate::limits;

/// How a collider uses a geometry.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// Not zero; it may be uneven or negative.
    pub scale: Vec3,
    /// Swaps the solid and the space around it. A height field becomes solid above.
    pub inverted: bool,
}

impl Fit {
    pub const NONE: Self = Self { scale: Vec3::ONE, inverted: false };

    /// A box, scaled.
    fn around(&self, corners: [Vec3; 2]) -> [Vec3; 2] {
        around(corners.map(|corner| corner * self.scale))
    }
}

#[derive(Clone)]
enum Kind {
    Mesh(Mesh),
    /// With a point well inside.
    Hull(Mesh, Vec3),
    Heights(Heights),
    Field(Mesh, Grid),
}

#[derive(Clone)]
pub struct Geometry {
    kind: Kind,
    /// Of what it was built from.
    source: u64,
    /// Of a mesh's vertices when the step starts and when it ends.
    shapes: [u64; 2],
}

fn digest(seed: u64, parts: &[&[u8]]) -> u64 {
    parts.iter().fold(seed, |seed, part| xxh3_64_with_seed(part, seed))
}

fn centre(points: &[Vec3]) -> DVec3 {
    points.iter().map(|point| point.as_dvec3()).sum::<DVec3>() / points.len() as f64
}

fn check_points(name: &'static str, points: impl Iterator<Item = Vec3>) -> Result {
    points.enumerate().try_for_each(|(i, point)| bounded(Nth(name, i), point, limits::EXTENT).map(drop))
}

impl Geometry {
    /// Two-sided, with no inside. Collapsed faces are kept, as they may open when it deforms.
    pub fn mesh(vertices: &[Vec3], faces: &[[u32; 3]]) -> Result<Self> {
        surface::check(vertices, faces)?;
        let shapes = [digest(0, &[cast_slice(vertices)]); 2];
        Ok(Self {
            kind: Kind::Mesh(Mesh::new(vertices.to_vec(), faces)),
            source: digest(0, &[cast_slice(faces)]),
            shapes,
        })
    }

    pub fn hull(points: &[Vec3]) -> Result<Self> {
        let count = at_most("mesh.vertex_count", points.len(), limits::HULL_POINTS)?;
        ensure!(count >= 4, InvalidArgument, "mesh.vertex_count is {count}, but a hull needs 4 points");
        check_points("mesh.positions", points.iter().copied())?;
        let (corners, faces) = hull::hull(points)?;
        let centre = centre(&corners).as_vec3();
        Ok(Self::rigid(Kind::Hull(Mesh::new(corners, &faces), centre), digest(1, &[cast_slice(points)])))
    }

    /// Sample `(c, r)` is `heights[r * columns + c]`, or [`HOLE`], and lies at `(c, height, r)`.
    pub fn heights(heights: Vec<f32>, columns: u32, rows: u32) -> Result<Self> {
        let source = digest(2, &[cast_slice(&heights), bytes_of(&columns)]);
        Ok(Self::rigid(Kind::Heights(Heights::new(heights, columns, rows)?), source))
    }

    /// A `cell` of 0 chooses the spacing.
    pub fn distance_field(vertices: &[Vec3], faces: &[[u32; 3]], cell: f32) -> Result<Self> {
        let cleaned = surface::clean(vertices, faces, 0.0)?;
        let (positions, mut triangles) = (cleaned.positions, cleaned.surface.triangles);
        let centre = centre(&positions);
        let corners =
            triangles.iter().map(|face| face.map(|corner| positions[corner as usize].as_dvec3() - centre));
        if corners.map(|[a, b, c]| a.dot(b.cross(c))).sum::<f64>() < 0.0 {
            triangles.iter_mut().for_each(|face| face.swap(1, 2));
        }
        let mesh = Mesh::new(positions, &triangles);
        let grid = bake::bake(&mesh, cell)?;
        let source = digest(3, &[cast_slice(vertices), cast_slice(faces), bytes_of(&grid.cell)]);
        Ok(Self::rigid(Kind::Field(mesh, grid), source))
    }

    fn rigid(kind: Kind, source: u64) -> Self {
        Self { kind, source, shapes: [0; 2] }
    }

    /// One without cannot be inverted.
    pub fn has_inside(&self) -> bool {
        !matches!(self.kind, Kind::Mesh(_))
    }

    /// Holds its surface throughout the step.
    pub fn bounds(&self, fit: &Fit) -> [Vec3; 2] {
        match &self.kind {
            Kind::Mesh(mesh) | Kind::Hull(mesh, _) => fit.around(mesh.bounds()),
            Kind::Field(mesh, grid) => {
                fit.around([mesh.bounds()[0] - grid.cell, mesh.bounds()[1] + grid.cell])
            }
            Kind::Heights(heights) => fit.around(heights.bounds()),
        }
    }

    /// How far its solid reaches beyond its bounds; none if it is all around them.
    pub fn depth(&self, fit: &Fit) -> Option<Vec3> {
        match self.kind {
            Kind::Heights(_) => Some(Vec3::NEG_Y * Heights::up(fit) * limits::EXTENT),
            _ => (!fit.inverted).then_some(Vec3::ZERO),
        }
    }

    /// It has walls exactly when the particle starts inside a solid, or within [`Probe::range`] and the substep's
    /// drift of the surface. A distance field judges that by a lower bound beyond its grid or under an uneven
    /// scale.
    pub fn cage(&self, fit: &Fit, probe: &Probe) -> Cage<f32> {
        let from = probe.from;
        match &self.kind {
            Kind::Mesh(mesh) => Search::new(mesh, fit.scale, self.top_drift(fit), probe).outside(),
            Kind::Hull(mesh, centre) => {
                let (search, [low, high]) = (Search::new(mesh, fit.scale, 0.0, probe), self.bounds(fit));
                if !fit.inverted && from.max(low).min(high) != from {
                    return search.outside();
                }
                search.anywhere(|plane, _| (plane.height(*centre * fit.scale - from) > 0.0) != fit.inverted)
            }
            Kind::Heights(heights) => {
                let search = Search::new(heights, fit.scale, 0.0, probe);
                let mut cage = match heights.depth(fit, from) {
                    Some(depth) if depth > -probe.radius => {
                        search.anywhere(|plane, touching| match touching {
                            true => plane.normal.y * Heights::up(fit) < 0.0,
                            false => depth > 0.0,
                        })
                    }
                    _ => search.outside(),
                };
                if cage.walls[0].distance == f32::MAX {
                    cage.leash = heights.to_sides(fit, from, cage.leash);
                }
                cage
            }
            Kind::Field(mesh, grid) => Field { grid, mesh, fit }.cage(probe),
        }
    }

    /// Visits, in an order that depends only on the geometry, the scaled triangles that may meet the box at a
    /// share `t` of the step. A solid's are wound outward, whatever the scale and before any inversion.
    pub fn triangles(&self, fit: &Fit, t: f32, within: [Vec3; 2], visit: impl FnMut([Vec3; 3])) {
        match &self.kind {
            Kind::Mesh(tree) | Kind::Hull(tree, _) | Kind::Field(tree, _) => {
                View { tree, scale: fit.scale, t }.overlapping(within, visit)
            }
            Kind::Heights(tree) => View { tree, scale: fit.scale, t }.overlapping(within, visit),
        }
    }

    pub fn triangle_count(&self) -> usize {
        match &self.kind {
            Kind::Mesh(mesh) | Kind::Hull(mesh, _) | Kind::Field(mesh, _) => mesh.faces().count(),
            Kind::Heights(heights) => heights.triangle_count(),
        }
    }

    /// Refuses what [`Self::deform`] cannot take.
    pub fn check_deform(&self, positions: impl ExactSizeIterator<Item = Vec3>) -> Result {
        let Kind::Mesh(mesh) = &self.kind else {
            return Err(error!(
                InvalidArgument,
                "the collider's geometry is not a mesh, so it cannot change shape"
            ));
        };
        let (count, wanted) = (positions.len(), mesh.vertices().len());
        ensure!(count == wanted, InvalidArgument, "count is {count}, but the mesh has {wanted} vertices");
        check_points("positions", positions)
    }

    /// Gives a mesh the vertices, in source order, to reach by the next step's end. A later call replaces them.
    pub fn deform(&mut self, positions: impl ExactSizeIterator<Item = Vec3>) {
        if let Kind::Mesh(mesh) = &mut self.kind {
            mesh.deform(positions);
            self.shapes[1] = digest(0, &[cast_slice(mesh.vertices())]);
        }
    }

    /// Whether it is to reach vertices other than those that it has.
    pub fn is_deforming(&self) -> bool {
        self.shapes[0] != self.shapes[1]
    }

    /// The furthest that a vertex moves in the step; too large under an uneven scale.
    pub fn top_drift(&self, fit: &Fit) -> f32 {
        match &self.kind {
            Kind::Mesh(mesh) => mesh.top_drift() * fit.scale.abs().max_element(),
            _ => 0.0,
        }
    }

    /// Ends the step: it keeps its new shape and stands still.
    pub fn arrive(&mut self) {
        if let Kind::Mesh(mesh) = &mut self.kind {
            mesh.arrive();
            self.shapes[0] = self.shapes[1];
        }
    }

    /// Of its content, for the state hash.
    pub fn digest(&self) -> u64 {
        digest(self.source, &[bytes_of(&self.shapes)])
    }
}
