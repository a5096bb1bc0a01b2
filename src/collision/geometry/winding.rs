//! Generalised winding numbers, which tell inside from outside for meshes that are open or cross themselves
//! (Barill et al. 2018, "Fast winding numbers for soups and clouds").

use std::f32::consts::TAU;

use glam::Vec3;

use super::mesh::{ABSENT, Mesh};
use super::quad::Quad;
use super::tree::{LEAF, Tree};
use crate::math::{Real, Vector};

/// A branch is a dipole to points further from it than this many of its radii.
const FAR: f32 = 2.5;

/// A branch, from afar.
#[derive(Clone, Copy, Default)]
struct Dipole {
    centre: Vec3,
    /// The sum of its triangles' normals, each as long as its area.
    moment: Vec3,
    area: f32,
}

impl Dipole {
    fn sum(parts: impl Iterator<Item = Self>) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            centre: sum.centre.lerp(part.centre, part.area.div_or_zero(sum.area + part.area)),
            moment: sum.moment + part.moment,
            area: sum.area + part.area,
        })
    }
}

/// A node's children.
#[derive(Clone, Default)]
struct Dipoles {
    centres: Vector<Quad>,
    moments: Vector<Quad>,
    /// Squared: the distances within which they must be opened.
    ranges: [f32; 4],
}

pub struct Winding<'a> {
    mesh: &'a Mesh,
    nodes: Vec<Dipoles>,
}

impl<'a> Winding<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        let mut winding = Self { mesh, nodes: Vec::new() };
        winding.summarise(mesh.root());
        winding
    }

    fn summarise(&mut self, node: u32) -> Dipole {
        if node & LEAF != 0 {
            let (corners, lanes) = self.mesh.triangles(node, 0.0);
            return Dipole::sum(lanes.map(|lane| {
                let [a, b, c] = corners.map(|corner| corner.lane(lane));
                let moment = 0.5 * (b - a).cross(c - a);
                Dipole { centre: (a + b + c) / 3.0, moment, area: moment.length() }
            }));
        }
        let ([low, high], children) = self.mesh.children(node);
        let parts =
            children.map(|child| if child == ABSENT { Dipole::default() } else { self.summarise(child) });
        let centres = Vector::from_lanes(parts.map(|part| part.centre));
        let radii = (high - centres).max(centres - low).length_squared();
        self.nodes.resize(self.nodes.len().max(node as usize + 1), Dipoles::default());
        self.nodes[node as usize] = Dipoles {
            centres,
            moments: Vector::from_lanes(parts.map(|part| part.moment)),
            ranges: [0, 1, 2, 3].map(|lane| (FAR * FAR * radii.lane(lane)).only(parts[lane].area > 0.0)),
        };
        Dipole::sum(parts.into_iter())
    }

    /// How many times the surface wraps `point`: about 1 inside and 0 outside, or -1 inside if it faces inward.
    pub fn number(&self, point: Vec3) -> f32 {
        self.half_angle(self.mesh.root(), Vector::splat(point)) / TAU
    }

    /// Half the solid angle of a branch. A triangle's is from Van Oosterom and Strackee 1983.
    fn half_angle(&self, node: u32, point: Vector<Quad>) -> f32 {
        if node & LEAF != 0 {
            let ([a, b, c], lanes) = self.mesh.view().leaf(node, point);
            let (la, lb, lc) = (a.length(), b.length(), c.length());
            let angles =
                a.dot(b.cross(c)).atan2(la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb);
            return lanes.map(|lane| angles.lane(lane)).sum();
        }
        let (Dipoles { centres, moments, ranges }, children) =
            (&self.nodes[node as usize], self.mesh.children(node).1);
        let offsets = *centres - point;
        let squares = offsets.length_squared();
        let angles = offsets.dot(*moments).div_or_zero(Quad::splat(2.0) * squares * squares.sqrt());
        let angle = |lane: usize| match squares.lane(lane) < ranges[lane] {
            true => self.half_angle(children[lane], point),
            false => angles.lane(lane),
        };
        (0..4).map(angle).sum()
    }

    /// Whether the mesh has no rim, so that the number changes only across its faces.
    pub fn is_closed(&self) -> bool {
        let mut edges: Vec<_> = self.mesh.faces().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
        let mut reversed: Vec<_> = edges.iter().map(|&[from, to]| [to, from]).collect();
        edges.sort_unstable();
        reversed.sort_unstable();
        edges == reversed
    }
}
