//! Searches over triangles in a tree of boxes, four to a node.

use glam::Vec3;

use super::quad::{Lanes, Quad};
use crate::collision::closest::on_triangle;
use crate::math::{Real, Vector};

/// Set in the name of a leaf.
pub const LEAF: u32 = 1 << 31;
/// The most levels above a leaf.
pub const DEPTH: u32 = 16;
/// The box of a child that is not there.
pub const NOWHERE: [Vec3; 2] = [Vec3::INFINITY; 2];

/// Four boxes, as their low and high corners.
pub type Boxes = [Vector<Quad>; 2];
/// Four triangles.
pub type Corners = [Vector<Quad>; 3];

#[inline(always)]
pub fn boxes([a, b, c, d]: [[Vec3; 2]; 4]) -> Boxes {
    [Vector::from_lanes([a[0], b[0], c[0], d[0]]), Vector::from_lanes([a[1], b[1], c[1], d[1]])]
}

/// The smallest box around `points`.
pub fn around(points: impl IntoIterator<Item = Vec3>) -> [Vec3; 2] {
    points.into_iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], point| [low.min(point), high.max(point)])
}

/// How far boxes are from the box from `from` to `to`, along each axis.
#[inline(always)]
pub fn spans([low, high]: Boxes, [from, to]: Boxes) -> Vector<Quad> {
    (low - to).max(from - high).max(Vector::zero())
}

/// The squared distances from boxes to another.
#[inline(always)]
pub fn gaps(boxes: Boxes, other: Boxes) -> Quad {
    spans(boxes, other).length_squared()
}

/// The weights of the points of triangles that are closest to the origin, and those points.
#[inline(always)]
pub fn closest(corners: Corners) -> ([Quad; 3], Vector<Quad>) {
    let weights = on_triangle(Vector::zero(), corners);
    (weights, corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2])
}

pub trait Tree {
    /// Never a leaf.
    fn root(&self) -> u32;
    /// A node that holds all that meets a box.
    fn holder(&self, _within: impl FnOnce() -> [Vec3; 2]) -> u32 {
        self.root()
    }
    /// The boxes hold the children throughout the step.
    fn children(&self, node: u32) -> (Boxes, [u32; 4]);
    /// At a share `t` of the step, and which lanes hold one.
    fn triangles(&self, leaf: u32, t: f32) -> (Corners, Lanes);
}

/// A point of a triangle.
#[derive(Clone, Copy)]
pub struct Spot {
    pub leaf: u32,
    pub lane: usize,
    pub weights: [f32; 3],
    /// From the point that was searched around.
    pub distance_squared: f32,
}

impl Spot {
    /// Replaces `best` with the nearest of some lanes of a leaf, if that is under `limit` squared away.
    #[inline(always)]
    pub fn improve(best: &mut Option<Self>, limit: &mut f32, leaf: u32, corners: Corners, lanes: Lanes) {
        let (weights, points) = closest(corners);
        let squares = points.length_squared();
        for lane in Lanes(lanes.0 & squares.under(*limit).0) {
            if squares.lane(lane) < *limit {
                *limit = squares.lane(lane);
                let weights = [weights[0].lane(lane), weights[1].lane(lane), weights[2].lane(lane)];
                *best = Some(Self { leaf, lane, weights, distance_squared: *limit });
            }
        }
    }
}

/// A tree as a collider scales it, at a share `t` of the step.
pub struct View<'a, T> {
    pub tree: &'a T,
    pub scale: Vec3,
    pub t: f32,
}

impl<T: Tree> View<'_, T> {
    #[inline(always)]
    fn children(&self, node: u32) -> (Boxes, [u32; 4]) {
        let (([low, high], children), scale) = (self.tree.children(node), Vector::splat(self.scale));
        let (a, b) = (low.stretched(scale), high.stretched(scale));
        ([a.min(b), a.max(b)], children)
    }

    /// Visits the leaves whose boxes score under `limit`, low scores first. Each visit returns the new limit.
    /// Returns the lowest score that was passed over.
    #[inline(always)]
    pub fn search(
        &self,
        mut limit: f32,
        score: impl Fn(Boxes) -> Quad,
        mut visit: impl FnMut(u32) -> f32,
    ) -> f32 {
        let mut stack = [(0.0, 0); 3 * DEPTH as usize];
        let (mut height, mut passed, mut node) = (0, Quad::splat(f32::MAX), self.tree.root());
        loop {
            if node & LEAF != 0 {
                limit = visit(node);
            } else {
                let (boxes, children) = self.children(node);
                let scores = score(boxes);
                passed = Quad::select(scores.lt(Quad::splat(limit)), passed, passed.min(scores));
                let mut open = scores.under(limit).map(|lane| (scores.lane(lane), children[lane]));
                if let Some(mut best) = open.next() {
                    for other in open {
                        (best, stack[height]) = if other.0 < best.0 { (other, best) } else { (best, other) };
                        height += 1;
                    }
                    node = best.1;
                    continue;
                }
            }
            node = loop {
                let Some(top) = height.checked_sub(1) else { return passed.least() };
                height = top;
                if stack[top].0 < limit {
                    break stack[top].1;
                }
                passed = passed.min(Quad::splat(stack[top].0));
            };
        }
    }

    /// A leaf's triangles, measured from `origin`.
    #[inline(always)]
    pub fn leaf(&self, leaf: u32, origin: Vector<Quad>) -> (Corners, Lanes) {
        let (([a, b, c], lanes), scale) = (self.tree.triangles(leaf, self.t), Vector::splat(self.scale));
        ([a.stretched(scale) - origin, b.stretched(scale) - origin, c.stretched(scale) - origin], lanes)
    }

    #[inline]
    pub fn triangle(&self, spot: &Spot) -> [Vec3; 3] {
        let [a, b, c] = self.tree.triangles(spot.leaf, self.t).0;
        [a.lane(spot.lane) * self.scale, b.lane(spot.lane) * self.scale, c.lane(spot.lane) * self.scale]
    }

    /// [`Spot::improve`] for a whole leaf. Returns the new limit.
    #[inline(always)]
    pub fn improve(&self, best: &mut Option<Spot>, limit: &mut f32, leaf: u32, origin: Vector<Quad>) -> f32 {
        let (corners, lanes) = self.leaf(leaf, origin);
        Spot::improve(best, limit, leaf, corners, lanes);
        *limit
    }

    /// The nearest spot to `point` if it is within `exact`, and otherwise one that is at most twice as far as
    /// that. Also a lower bound on the distance to the leaves that were not tried.
    pub fn nearest(&self, point: Vec3, exact: f32) -> (Option<Spot>, f32) {
        let (origin, mut best, mut least) = (Vector::splat(point), None, f32::MAX);
        let visit = |leaf| {
            let least = self.improve(&mut best, &mut least, leaf, origin);
            least.min((exact * exact).max(0.25 * least))
        };
        let passed = self.search(f32::MAX, |boxes| gaps(boxes, [origin; 2]), visit);
        (best, passed.sqrt())
    }

    /// Visits the triangles whose boxes meet `within`. A mirroring scale does not change which way they face.
    pub fn overlapping(&self, within: [Vec3; 2], mut visit: impl FnMut([Vec3; 3])) {
        let (within, mirrored) = (within.map(Vector::splat), self.scale.signum().element_product() < 0.0);
        // One score for all keeps the order the same for any box.
        let score = |boxes| Quad::one().only(gaps(boxes, within).is_positive());
        self.search(1.0, score, |leaf| {
            let ([a, b, c], lanes) = self.leaf(leaf, Vector::zero());
            let (b, c) = if mirrored { (c, b) } else { (b, c) };
            for lane in Lanes(lanes.0 & score([a.min(b).min(c), a.max(b).max(c)]).under(1.0).0) {
                visit([a.lane(lane), b.lane(lane), c.lane(lane)]);
            }
            1.0
        });
    }
}
