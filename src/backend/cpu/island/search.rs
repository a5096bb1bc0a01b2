//! Finds the contacts between tiles: by the boxes of tiles, leaves and elements, and then by exact tests.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use glam::{Vec3, Vec4};

use super::Scene;
use super::contact::{Contact, Other};
use super::pool::{LEAVES, Pool};
use crate::backend::cpu::grid::{Grid, lane_of};
use crate::backend::cpu::layout::{Gathered, Layout};
use crate::backend::cpu::member::Member;
use crate::backend::cpu::simd::{Isa, kernel};
use crate::backend::cpu::wide::{Bits, Mask, Wide};
use crate::backend::{Coupling, TileOf};
use crate::blueprint::{Blueprint, LEAF};
use crate::collision::closest;
use crate::collision::pairing::{self, Edges, MARGIN, Pairing, Paths, PointAndTriangle, Points};
use crate::math::{Reach, Real, Vector};

/// What a search of one tile finds, and its working space.
#[derive(Default)]
pub struct Finds {
    pub contacts: Vec<Contact>,
    /// The slots of elements whose boxes meet.
    points: Vec<[u32; 2]>,
    /// A point of the first tile and a triangle of the second; and the other way round.
    faces: [Vec<[u32; 4]>; 2],
    edges: Vec<[u32; 4]>,
    /// The corners of a collider's features.
    pub features: Vec<Vec4>,
}

/// One bit for each of up to 32 boxes that meets `reach`. They start a row.
#[inline(always)]
pub fn hits<I: Isa>(boxes: &Grid<Reach<f32>>, cells: Range<usize>, reach: Reach<f32>) -> Bits {
    let (reach, mut bits) = (Reach::<Wide<I>>::splat(reach), 0);
    let rows = boxes.rows::<I>(cells.end.div_ceil(I::WIDTH));
    for first in (0..cells.len()).step_by(I::WIDTH) {
        // SAFETY: the row exists, and no stage both writes and searches boxes.
        bits |=
            u64::from(unsafe { &*rows.add((cells.start + first) / I::WIDTH) }.meets(&reach).bits()) << first;
    }
    Bits((bits & ((1 << cells.len()) - 1)) as u32)
}

/// A range in pieces that [`hits`] can take.
#[inline(always)]
pub fn pieces(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(32).map(move |first| first..range.end.min(first + 32))
}

/// One of two tiles.
#[derive(Clone, Copy)]
struct Side<'a> {
    party: usize,
    member: &'a Member,
    blueprint: &'a Blueprint,
    firsts: [usize; 3],
    surface: bool,
    /// In the island, and in the party.
    index: usize,
    tile: usize,
    /// What takes the other side's coordinates to its own.
    offset: Vector<f32>,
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
    fn has_triangles(&self) -> bool {
        self.surface && self.blueprint.surface.is_some()
    }
}

/// A search between two tiles.
struct Search<'a> {
    scene: &'a Scene<'a>,
    pool: &'a Pool,
    /// Whether they are of one actor.
    own: bool,
    /// How far their materials reach.
    reach: f32,
}

// SAFETY, of every block: the promise that `Scene::search` asks for, and every slot is its party's.
impl Search<'_> {
    /// Lists the particles of two leaves whose paths come near. Boxes would pass most of a cloth's neighbours.
    #[inline(always)]
    unsafe fn balls<I: Isa>(
        &self,
        [a, b]: [&Side; 2],
        [leaf_a, leaf_b]: [usize; 2],
        out: &mut Vec<[u32; 2]>,
    ) {
        let (run_a, run_b) = (a.run(1, leaf_a), b.run(1, leaf_b));
        let around_b = self.pool.leaves.get(b.index * LEAVES + leaf_b).shifted(a.offset);
        let near =
            hits::<I>(&self.pool.boxes[0], a.firsts[0] + run_a.start..a.firsts[0] + run_a.end, around_b).0;
        let (itself, mut found, mut any) = (self.own && run_a == run_b, [0u16; LEAF], 0);
        for first in (0..run_b.len()).step_by(I::WIDTH) {
            let index = |lane| b.firsts[0] + run_b.start + first + lane;
            let ((starts, radii), (travels, _)) =
                unsafe { (self.pool.starts.gather::<I>(index), self.pool.travels.gather::<I>(index)) };
            let starts = starts + Vector::splat(a.offset.into());
            for i in Bits(if itself { near & ((1 << (first + I::WIDTH)) - 1) } else { near }) {
                let index = a.firsts[0] + run_a.start + i;
                let (start, travel) = (self.pool.starts.get(index), self.pool.travels.get(index));
                let before = starts - Vector::splat(start.truncate());
                let after = before + (travels - Vector::splat(travel.truncate()));
                let reach =
                    (radii + Wide::splat(start.w)) * Wide::splat(1.0 + MARGIN) + Wide::splat(self.reach);
                let close = closest::on_segment(Vector::zero(), [before, after]).1.lt(reach * reach);
                let later = if itself { !1 << i } else { u32::MAX };
                found[i] |= (close.bits() << first & later & ((1 << run_b.len()) - 1)) as u16;
                any |= u32::from(found[i] != 0) << i;
            }
        }
        for i in Bits(any) {
            out.extend(Bits(found[i].into()).map(|j| [(run_a.start + i) as u32, (run_b.start + j) as u32]));
        }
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
        let (run_a, run_b) = (a.run(A, leaf_a), b.run(B, leaf_b));
        let ((boxes_a, first_a), (boxes_b, first_b)) =
            ((&self.pool.boxes[A - 1], a.firsts[A - 1]), (&self.pool.boxes[B - 1], b.firsts[B - 1]));
        let around_b = self.pool.leaves.get(b.index * LEAVES + leaf_b).shifted(a.offset);
        let itself = self.own && A == B && run_a == run_b;
        for piece_a in pieces(run_a) {
            for i in hits::<I>(boxes_a, first_a + piece_a.start..first_a + piece_a.end, around_b) {
                let i = piece_a.start + i;
                let (first, around) = (of_a(i), boxes_a.get(first_a + i).shifted(b.offset));
                for piece_b in pieces(run_b.clone()) {
                    for j in hits::<I>(boxes_b, first_b + piece_b.start..first_b + piece_b.end, around) {
                        let (j, second) = (piece_b.start + j, of_b[piece_b.start + j]);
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
                        out.truncate(out.len() - usize::from(self.own & joined | itself & (j <= i)));
                    }
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn leaves<I: Isa>(&self, sides: [&Side; 2], leaves: [usize; 2], finds: &mut Finds) {
        let [a, b] = sides;
        if !a.surface && !b.surface {
            return unsafe { self.balls::<I>(sides, leaves, &mut finds.points) };
        }
        let point = |slot: usize| [slot as u32];
        let itself = a.index == b.index && leaves[0] == leaves[1];
        for turn in 0..if itself { 1 } else { 2 } {
            let (sides, leaves) = ([sides[turn], sides[1 - turn]], [leaves[turn], leaves[1 - turn]]);
            let (elements, out) = (|| sides[1].blueprint.elements(), &mut finds.faces[turn]);
            if sides[1].has_triangles() {
                self.elements::<I, 1, 3>(sides, leaves, (point, &elements().triangles.corners), out);
            } else if !sides[0].surface && sides[1].surface {
                self.elements::<I, 1, 2>(sides, leaves, (point, &elements().edges.corners), out);
            }
        }
        if a.surface && b.surface {
            let [of_a, of_b] = sides.map(|side| &side.blueprint.elements().edges.corners[..]);
            self.elements::<I, 2, 2>(sides, leaves, (|edge| of_a[edge], of_b), &mut finds.edges);
        }
    }

    /// Turns a list of elements into the contacts among them, and empties it.
    #[inline(always)]
    unsafe fn test<I: Isa, P: Pairing<N>, const N: usize>(
        &self,
        sides: [&Side; 2],
        listed: &mut Vec<[u32; N]>,
        contacts: &mut Vec<Contact>,
    ) {
        let (count, Some(&last)) = (listed.len(), listed.last()) else { return };
        listed.resize(count.next_multiple_of(I::WIDTH), last);
        let side = |corner: usize| sides[usize::from(corner >= P::FIRST)];
        // Where two cloths' edges are closest at an end, that point has a contact with a triangle.
        let crosswise = P::FIRST == 2 && sides[0].has_triangles() && sides[1].has_triangles();
        for (vector, slots) in listed.chunks_exact(I::WIDTH).enumerate() {
            let mut paths =
                Paths { starts: [Vector::zero(); N], travels: [Vector::zero(); N], radii: [Wide::zero(); N] };
            for corner in 0..N {
                let index = |lane: usize| side(corner).firsts[0] + slots[lane][corner] as usize;
                (paths.starts[corner], paths.radii[corner]) = unsafe { self.pool.starts.gather::<I>(index) };
                paths.travels[corner] = unsafe { self.pool.travels.gather::<I>(index).0 };
                if corner >= P::FIRST {
                    paths.starts[corner] += Vector::splat(sides[0].offset.into());
                }
            }
            let Some((near, meeting)) = paths.meet::<P>(Wide::splat(self.reach)) else { continue };
            let mut near = near & Mask::first(count - vector * I::WIDTH);
            if crosswise {
                near = meeting.weights.iter().fold(
                    near,
                    #[inline(always)]
                    |near, weight| near & weight.abs().is_positive(),
                );
            }
            if self.own && Wide::<I>::any(near) {
                let (rests, scale) =
                    (sides[0].blueprint.elements().rests.as_ptr(), Wide::splat(sides[0].member.scale));
                for corner in 0..N {
                    let slot = |lane: usize| slots[lane][corner] as usize;
                    let rest = unsafe { <Gathered as Layout<I>>::load(rests.cast::<f32>().cast_mut(), slot) };
                    paths.starts[corner] = rest.position * scale;
                }
                near = near
                    & pairing::are_clear::<P, _, N>(
                        &paths.starts,
                        meeting.thickness + Wide::splat(self.reach),
                    );
            }
            let escape = Wide::splat(self.scene.step.escape());
            let excused = (meeting.overlaps[0] - escape).max(Wide::zero());
            let (gap, depth) = (meeting.gap + excused, meeting.overlaps[1] - excused);
            for lane in near.lanes() {
                let mut contact = Contact::new(sides[0].party, Other::Party(sides[1].party as u32));
                for corner in 0..N {
                    contact.lean_on(
                        side(corner).firsts[0] + slots[lane][corner] as usize,
                        meeting.weights[corner].lane(lane),
                    );
                }
                contact.normal = lane_of::<I, Vector<f32>>(&meeting.normal, lane).into();
                (contact.gap, contact.thickness) = (gap.lane(lane), meeting.thickness.lane(lane));
                let ([a, b], (first, second)) =
                    (sides.map(|side| side.member), slots[lane].split_at(P::FIRST));
                if let Some(law) = a.coats.of(first[0]).against(b.coats.of(second[0]))
                    && !(a.passes_through(first, b.id) || b.passes_through(second, a.id))
                {
                    contacts.push(contact.under(&law, depth.lane(lane), Vec3::ZERO, self.scene));
                }
            }
        }
        listed.clear();
    }

    #[inline(always)]
    unsafe fn tiles<I: Isa>(&self, [a, b]: [&Side; 2], stirred: [u32; 2], finds: &mut Finds) {
        let around_b = self.pool.tiles.get(b.index).shifted(a.offset);
        for leaf_a in hits::<I>(&self.pool.leaves, a.leaves(), around_b) {
            let around = self.pool.leaves.get(a.index * LEAVES + leaf_a).shifted(b.offset);
            let later = if a.index == b.index { u32::MAX << leaf_a } else { u32::MAX };
            let due = if stirred[0] >> leaf_a & 1 == 1 { later } else { later & stirred[1] };
            for leaf_b in Bits(hits::<I>(&self.pool.leaves, b.leaves(), around).0 & due) {
                unsafe { self.leaves::<I>([a, b], [leaf_a, leaf_b], finds) };
            }
        }
    }

    #[inline(never)]
    unsafe fn test_fours<I: Isa>(
        &self,
        edges: bool,
        sides: [&Side; 2],
        listed: &mut Vec<[u32; 4]>,
        out: &mut Vec<Contact>,
    ) {
        match edges {
            true => kernel!(I, self.test::<I, Edges, 4>(sides, listed, out)),
            false => kernel!(I, self.test::<I, PointAndTriangle, 4>(sides, listed, out)),
        }
    }
}

impl<'a> Scene<'a> {
    fn side(&self, of: TileOf, other: TileOf) -> Side<'a> {
        let (part, member) = (&self.island.parts[of.party], self.member(of.party));
        Side {
            party: of.party,
            member,
            blueprint: &self.group(of.party).blueprint,
            firsts: part.firsts,
            surface: part.surface,
            index: part.first_tile + of.tile,
            tile: of.tile,
            offset: (self.member(other.party).origin - member.origin).into(),
        }
    }

    /// Finds a tile's contacts with the tiles after it, and its snags; `again`, only those of leaves that were stirred.
    ///
    /// # Safety
    /// The boxes must have been fitted, and nothing may be writing to the pool.
    pub(super) unsafe fn search<I: Isa>(&self, coupling: &Coupling, index: usize, again: bool) {
        let (pool, tile, finds) =
            (&self.island.pool, &self.island.tiles[index], &mut *self.island.finds[index].lock());
        let stirred =
            |index: usize| if again { self.island.tiles[index].stirred.load(Relaxed) } else { u32::MAX };
        for &[a, b] in &coupling.pairs[tile.pairs.clone()] {
            let (a, b) = (&self.side(a, b), &self.side(b, a));
            let stirred = [a.index, b.index].map(stirred);
            if stirred == [0; 2] || !pool.tiles.get(a.index).meets(&pool.tiles.get(b.index).shifted(a.offset))
            {
                continue;
            }
            let reach =
                a.member.coats.common().material.reach().max(b.member.coats.common().material.reach());
            let search = Search { scene: self, pool, own: a.party == b.party, reach };
            // SAFETY: the caller's promise.
            unsafe {
                kernel!(I, search.tiles::<I>([a, b], stirred, finds));
                let Finds { contacts, points, faces: [of_a, of_b], edges, .. } = finds;
                kernel!(I, search.test::<I, Points, 2>([a, b], points, contacts));
                search.test_fours::<I>(!b.has_triangles(), [a, b], of_a, contacts);
                search.test_fours::<I>(!a.has_triangles(), [b, a], of_b, contacts);
                search.test_fours::<I>(true, [a, b], edges, contacts);
            }
        }
        if self.island.parts[tile.of.party].snags {
            for approach in &coupling.approaches[tile.approaches.clone()] {
                kernel!(I, self.snag::<I>(coupling, approach, stirred(index), finds));
            }
        }
    }
}
