//! The leaves of a tree around a point. A slow particle's searches all look among the same few, so they are found
//! once, breadth first, which needs almost no branches.

use glam::Vec3;

use super::quad::Quad;
use super::tree::{LEAF, Spot, Tree, View, around, spans};
use crate::math::{Real, Vector};

/// A power of two.
const ROOM: usize = 64;

pub struct Patch {
    leaves: [u32; ROOM],
    /// Squared, to each leaf's box.
    gaps: [f32; ROOM],
    count: usize,
    /// No other leaf is nearer.
    pub beyond: f32,
}

impl Patch {
    pub const EMPTY: Self = Self { leaves: [0; ROOM], gaps: [0.0; ROOM], count: 0, beyond: 0.0 };

    /// Finds the leaves within `reach` of `point`, unless there are too many.
    #[inline(always)]
    pub fn fill(&mut self, view: &View<impl Tree>, point: Vec3, reach: f32) -> Option<&Self> {
        let first =
            view.tree.holder(|| around([point - reach, point + reach].map(|corner| corner / view.scale)));
        let (origin, stretch, limit) =
            (Vector::splat(point / view.scale), Vector::splat(view.scale), reach * reach);
        let mut passed = Quad::splat(if first == view.tree.root() { f32::MAX } else { limit });
        let (mut queue, mut head, mut tail, mut count) = ([first; ROOM], 0, 1, 0);
        while head < tail {
            if count.max(tail - head) > ROOM - 4 {
                return None;
            }
            let (boxes, children) = view.tree.children(queue[head % ROOM]);
            let gaps = spans(boxes, [origin; 2]).stretched(stretch).length_squared();
            let near = gaps.under(limit).0;
            passed = Quad::select(gaps.lt(Quad::splat(limit)), passed, passed.min(gaps));
            // Each child is written to both lists, and kept by at most one.
            for (lane, child) in children.into_iter().enumerate() {
                let (is_near, is_leaf) = (near >> lane & 1, child / LEAF);
                (queue[tail % ROOM], self.leaves[count % ROOM], self.gaps[count % ROOM]) =
                    (child, child, gaps.lane(lane));
                tail += (is_near & !is_leaf) as usize;
                count += (is_near & is_leaf) as usize;
            }
            head += 1;
        }
        (self.count, self.beyond) = (count, passed.least().sqrt());
        Some(self)
    }

    /// As [`View::search`] by distance, but in no order.
    #[inline(always)]
    pub fn search(&self, mut limit: f32, mut visit: impl FnMut(u32) -> f32) {
        for (&leaf, &gap) in std::iter::zip(&self.leaves[..self.count], &self.gaps) {
            if gap < limit {
                limit = visit(leaf);
            }
        }
    }

    /// The nearest spot to the point that it was filled around.
    #[inline(always)]
    pub fn nearest(&self, view: &View<impl Tree>, point: Vec3) -> Option<Spot> {
        let (origin, mut best, mut least) = (Vector::splat(point), None, f32::MAX);
        let likeliest = self.leaves[(0..self.count).min_by_key(|&i| self.gaps[i].to_bits())?];
        let limit = view.improve(&mut best, &mut least, likeliest, origin);
        self.search(limit, |leaf| {
            if leaf == likeliest { least } else { view.improve(&mut best, &mut least, leaf, origin) }
        });
        best
    }
}
