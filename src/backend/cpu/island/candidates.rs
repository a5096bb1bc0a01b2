//! Lists the elements of two tiles that may touch, by the boxes of tiles, leaves and elements.

use std::ops::Range;

use super::pool::{LEAVES, Pool};
use crate::backend::cpu::grid::Grid;
use crate::backend::cpu::member::Member;
use crate::backend::cpu::simd::Isa;
use crate::backend::cpu::wide::{Bits, Wide};
use crate::blueprint::{Blueprint, LEAF};
use crate::collision::closest;
use crate::collision::pairing::MARGIN;
use crate::math::{Reach, Real, Vector};

/// The slots of pairs of elements.
#[derive(Default)]
pub struct Candidates {
    pub points: Vec<[u32; 2]>,
    /// A point of the first tile and a triangle of the second, or if that has none an edge; and the other way round.
    pub faces: [Vec<[u32; 4]>; 2],
    pub edges: Vec<[u32; 4]>,
}

impl Candidates {
    pub fn clear(&mut self) {
        self.points.clear();
        self.faces.iter_mut().chain([&mut self.edges]).for_each(Vec::clear);
    }
}

/// One bit for each of up to 32 boxes that meets `reach`. They start a row.
#[inline(always)]
pub fn hits<I: Isa>(boxes: &Grid<Reach<f32>>, cells: Range<usize>, reach: Reach<f32>) -> Bits {
    let (reach, mut bits) = (Reach::<Wide<I>>::splat(reach), 0);
    let rows = boxes.rows::<I>(cells.end.div_ceil(I::WIDTH));
    for row in 0..cells.len().div_ceil(I::WIDTH) {
        // SAFETY: the row exists, and no stage both writes and searches boxes.
        bits |= unsafe { &*rows.add(cells.start / I::WIDTH + row) }.meets(&reach).bits() << (row * I::WIDTH);
    }
    Bits(bits & ((1u64 << cells.len()) - 1) as u32)
}

/// A range in pieces that [`hits`] can take.
#[inline(always)]
pub fn pieces(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    (0..range.len().div_ceil(32))
        .map(move |piece| range.start + 32 * piece..range.end.min(range.start + 32 * piece + 32))
}

/// One of two tiles.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub party: usize,
    pub member: &'a Member,
    pub blueprint: &'a Blueprint,
    pub firsts: [usize; 3],
    pub surface: bool,
    /// In the island, and in the party.
    pub index: usize,
    pub tile: usize,
    /// What takes the other side's coordinates to its own.
    pub offset: Vector<f32>,
}

impl Side<'_> {
    /// Its leaves in the pool.
    #[inline(always)]
    fn leaves(&self) -> Range<usize> {
        let count = LEAVES.min(self.blueprint.len().div_ceil(LEAF) - self.tile * LEAVES);
        self.index * LEAVES..self.index * LEAVES + count
    }

    /// The elements with `corners` corners in one of its leaves, numbered within the party.
    #[inline(always)]
    fn run(&self, corners: usize, leaf: usize) -> Range<usize> {
        let leaf = self.tile * LEAVES + leaf;
        match corners {
            1 => leaf * LEAF..self.blueprint.len().min((leaf + 1) * LEAF),
            2 => self.blueprint.elements().edges.run(leaf),
            _ => self.blueprint.elements().triangles.run(leaf),
        }
    }

    #[inline(always)]
    pub fn has_triangles(&self) -> bool {
        self.surface && self.blueprint.surface.is_some()
    }
}

/// Two tiles, which may be the same.
pub struct Pair<'a> {
    pub pool: &'a Pool,
    pub sides: [Side<'a>; 2],
    /// How far their materials reach.
    pub reach: f32,
    /// How much further apart elements may be and still be listed.
    pub slack: f32,
}

impl Pair<'_> {
    #[inline(always)]
    pub fn is_one_actor(&self) -> bool {
        self.sides[0].party == self.sides[1].party
    }

    /// A box of the other side as `side` must look for it.
    #[inline(always)]
    fn seen_by(&self, side: &Side, reach: Reach<f32>) -> Reach<f32> {
        reach.shifted(side.offset).grown(self.slack)
    }

    pub fn may_touch(&self) -> bool {
        let [a, b] = &self.sides;
        self.pool.tiles.get(a.index).meets(&self.seen_by(a, self.pool.tiles.get(b.index)))
    }

    /// Looks at the pairs of leaves of which either has its bit in `due`.
    ///
    /// # Safety
    /// The boxes must have been fitted, and nothing may be writing to the pool.
    #[inline(always)]
    pub unsafe fn list<I: Isa>(&self, due: [u32; 2], out: &mut Candidates) {
        let ([a, b], leaves) = (&self.sides, &self.pool.leaves);
        for leaf_a in hits::<I>(leaves, a.leaves(), self.seen_by(a, self.pool.tiles.get(b.index))) {
            let around = self.seen_by(b, leaves.get(a.index * LEAVES + leaf_a));
            let later = if a.index == b.index { u32::MAX << leaf_a } else { u32::MAX };
            let due = if due[0] >> leaf_a & 1 == 1 { later } else { later & due[1] };
            for leaf_b in Bits(hits::<I>(leaves, b.leaves(), around).0 & due) {
                match a.surface || b.surface {
                    true => self.surfaces::<I>([leaf_a, leaf_b], out),
                    // SAFETY: the caller's promise.
                    false => unsafe { self.balls::<I>([leaf_a, leaf_b], &mut out.points) },
                }
            }
        }
    }

    /// Lists the particles of two leaves whose paths come near. Boxes would pass most of a cloth's neighbours.
    #[inline(always)]
    unsafe fn balls<I: Isa>(&self, [leaf_a, leaf_b]: [usize; 2], out: &mut Vec<[u32; 2]>) {
        let ([a, b], pool) = (&self.sides, self.pool);
        let (run_a, run_b) = (a.run(1, leaf_a), b.run(1, leaf_b));
        let (first_a, around_b) = (a.firsts[0] + run_a.start, pool.leaves.get(b.index * LEAVES + leaf_b));
        let near = hits::<I>(&pool.boxes[0], first_a..first_a + run_a.len(), self.seen_by(a, around_b)).0;
        let (itself, mut found, mut any) = (self.is_one_actor() && run_a == run_b, [0u32; LEAF], 0);
        for first in (0..run_b.len().div_ceil(I::WIDTH)).map(|row| row * I::WIDTH).filter(|_| near != 0) {
            let index = |lane| b.firsts[0] + run_b.start + first + lane;
            // SAFETY: the caller's promise, and the pool has whole leaves.
            let ((starts, radii), (travels, _)) =
                unsafe { (pool.starts.gather::<I>(index), pool.travels.gather::<I>(index)) };
            let starts = starts + Vector::splat(a.offset.into());
            for i in Bits(if itself { near & ((1 << (first + I::WIDTH - 1)) - 1) } else { near }) {
                let (start, travel) = (pool.starts.get(first_a + i), pool.travels.get(first_a + i));
                let before = starts - Vector::splat(start.truncate());
                let after = before + (travels - Vector::splat(travel.truncate()));
                let reach = (radii + Wide::splat(start.w)) * Wide::splat(1.0 + MARGIN)
                    + Wide::splat(self.reach + self.slack);
                let close = closest::on_segment(Vector::zero(), [before, after]).1.lt(reach * reach);
                let later = if itself { !1 << i } else { u32::MAX };
                found[i % LEAF] |= close.bits() << first & later & ((1 << run_b.len()) - 1);
                any |= u32::from(found[i % LEAF] != 0) << i;
            }
        }
        for i in Bits(any) {
            for j in Bits(found[i % LEAF]) {
                out.push([(run_a.start + i) as u32, (run_b.start + j) as u32]);
            }
        }
    }

    #[inline(always)]
    fn surfaces<I: Isa>(&self, leaves: [usize; 2], out: &mut Candidates) {
        let ([a, b], point) = (&self.sides, |slot: usize| [slot as u32]);
        if self.is_one_actor() && self.is_smooth(leaves) {
            return;
        }
        for turn in 0..if a.index == b.index && leaves[0] == leaves[1] { 1 } else { 2 } {
            let (sides, leaves) =
                ([&self.sides[turn], &self.sides[1 - turn]], [leaves[turn], leaves[1 - turn]]);
            let (elements, out) = (|| sides[1].blueprint.elements(), &mut out.faces[turn]);
            if sides[1].has_triangles() {
                self.elements::<I, 1, 3>(sides, leaves, (point, &elements().triangles.corners), out);
            } else if !sides[0].surface {
                self.elements::<I, 1, 2>(sides, leaves, (point, &elements().edges.corners), out);
            }
        }
        if a.surface && b.surface {
            let (of_a, of_b) = (&a.blueprint.elements().edges.corners, &b.blueprint.elements().edges.corners);
            self.elements::<I, 2, 2>([a, b], leaves, (|edge| of_a[edge], of_b), &mut out.edges);
        }
    }

    /// Whether two leaves of one cloth are a single patch that faces one way, and so cannot touch itself (Volino and
    /// Magnenat-Thalmann 1994).
    #[inline(always)]
    fn is_smooth(&self, leaves: [usize; 2]) -> bool {
        let [a, b] = &self.sides;
        let cones = [a.index * LEAVES + leaves[0], b.index * LEAVES + leaves[1]]
            .map(|leaf| self.pool.cones.get(leaf));
        a.has_triangles()
            && cones[0].is_narrow_with(&cones[1])
            && a.blueprint
                .elements()
                .form_one_patch([a.tile * LEAVES + leaves[0], b.tile * LEAVES + leaves[1]])
    }

    /// Lists the elements of two leaves, with `A` and `B` corners, whose boxes meet and that share no corner.
    #[inline(always)]
    fn elements<I: Isa, const A: usize, const B: usize>(
        &self,
        [a, b]: [&Side; 2],
        [leaf_a, leaf_b]: [usize; 2],
        (of_a, of_b): (impl Fn(usize) -> [u32; A], &[[u32; B]]),
        out: &mut Vec<[u32; 4]>,
    ) {
        let (run_a, run_b, own) = (a.run(A, leaf_a), b.run(B, leaf_b), self.is_one_actor());
        let ((boxes_a, first_a), (boxes_b, first_b)) =
            ((&self.pool.boxes[A - 1], a.firsts[A - 1]), (&self.pool.boxes[B - 1], b.firsts[B - 1]));
        let around_b = self.seen_by(a, self.pool.leaves.get(b.index * LEAVES + leaf_b));
        let itself = own && A == B && run_a == run_b;
        for piece_a in pieces(run_a) {
            for i in hits::<I>(boxes_a, first_a + piece_a.start..first_a + piece_a.end, around_b) {
                let i = piece_a.start + i;
                let (first, around) = (of_a(i), self.seen_by(b, boxes_a.get(first_a + i)));
                for piece_b in pieces(run_b.clone()).filter(|piece| !itself || piece.end > i + 1) {
                    let later =
                        if itself && i >= piece_b.start { !1 << (i - piece_b.start) } else { u32::MAX };
                    for j in Bits(
                        hits::<I>(boxes_b, first_b + piece_b.start..first_b + piece_b.end, around).0 & later,
                    ) {
                        let second = of_b[piece_b.start + j];
                        let joined = first
                            .iter()
                            .fold(false, |any, a| second.iter().fold(any, |any, b| any | (a == b)));
                        // A point that meets an edge is a collapsed edge.
                        out.push([
                            first[0],
                            if B == 2 { first[A - 1] } else { second[0] },
                            second[B - 2],
                            second[B - 1],
                        ]);
                        out.truncate(out.len() - usize::from(own & joined));
                    }
                }
            }
        }
    }
}
