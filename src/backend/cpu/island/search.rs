//! Finds the contacts between tiles.
//!
//! The candidates of two tiles are listed with some slack, and serve for as many of the step's substeps as the tiles'
//! motion against each other allows.

use std::sync::atomic::Ordering::Relaxed;

use glam::{Vec3, Vec4};

use super::Scene;
use super::candidates::{Candidates, Pair, Side};
use super::contact::{Contact, Other};
use crate::backend::cpu::grid::lane_of;
use crate::backend::cpu::layout::{Gathered, Layout};
use crate::backend::cpu::simd::{Isa, kernel};
use crate::backend::cpu::wide::{Mask, Wide};
use crate::backend::{Coupling, TileOf};
use crate::collision::pairing::{self, Edges, MARGIN, Pairing, Paths, PointAndTriangle, Points};
use crate::math::{Real, Vector};

/// The most slack: this share of two particles' radii, or of the longest edge.
const MOST_SLACK: (f32, f32) = (0.5, 0.3);
/// Against each other, two cloths' edges have this share of their thickness. Cloth that lies flat on cloth then rests on
/// its particles alone, which takes a quarter of the contacts.
const EDGE_THICKNESS: f32 = 0.7;

/// What a search of one tile finds, and its working space.
#[derive(Default)]
pub struct Finds {
    pub contacts: Vec<Contact>,
    /// For each of its pairs, the candidates and the slack that they have left.
    kept: Vec<(Candidates, f32)>,
    /// The corners of a collider's features.
    pub features: Vec<Vec4>,
}

/// A list of candidates, whose first elements are of the first side.
struct Trial<'a> {
    scene: &'a Scene<'a>,
    pair: &'a Pair<'a>,
    sides: [&'a Side<'a>; 2],
    /// Whether the list is new, and is to be cut down to the elements within the slack.
    sifts: bool,
}

impl Trial<'_> {
    /// Adds the contacts among the candidates.
    ///
    /// # Safety
    /// Every slot must be its party's, and nothing may be writing to the pool.
    #[expect(clippy::needless_range_loop, reason = "a corner is a column of the slots")]
    #[inline(always)]
    unsafe fn run<I: Isa, P: Pairing<N>, const N: usize>(
        &self,
        listed: &mut Vec<[u32; N]>,
        contacts: &mut Vec<Contact>,
    ) {
        let (count, Some(&last)) = (listed.len(), listed.last()) else { return };
        listed.resize(count.next_multiple_of(I::WIDTH), last);
        let (&Pair { pool, reach, slack, .. }, sides, mut kept) = (self.pair, self.sides, 0);
        let side = |corner: usize| sides[usize::from(corner >= P::FIRST)];
        // Where two cloths' edges are closest at an end, that point has a contact with a triangle.
        let crosswise = P::FIRST == 2 && sides[0].has_triangles() && sides[1].has_triangles();
        let plain = sides[0].member.coats.common().against(sides[1].member.coats.common());
        let choosy = sides[0].member.is_choosy() || sides[1].member.is_choosy();
        for first in (0..count.div_ceil(I::WIDTH)).map(|vector| vector * I::WIDTH) {
            let slots = &listed[first..first + I::WIDTH];
            let mut paths =
                Paths { starts: [Vector::zero(); N], travels: [Vector::zero(); N], radii: [Wide::zero(); N] };
            // SAFETY, of every block: the caller's promise.
            for corner in 0..N {
                let index = |lane: usize| side(corner).firsts[0] + slots[lane][corner] as usize;
                (paths.starts[corner], paths.radii[corner]) = unsafe { pool.starts.gather::<I>(index) };
                paths.travels[corner] = unsafe { pool.travels.gather::<I>(index).0 };
                if crosswise {
                    paths.radii[corner] = paths.radii[corner] * Wide::splat(EDGE_THICKNESS);
                }
                if corner >= P::FIRST {
                    paths.starts[corner] += Vector::splat(sides[0].offset.into());
                }
            }
            let Some((near, meeting)) = paths.meet::<P>(Wide::splat(reach + slack)) else { continue };
            let mut near = near & Mask::first(count - first);
            if self.sifts && self.pair.is_one_actor() {
                let (rests, scale) =
                    (sides[0].blueprint.elements().rests.as_ptr(), Wide::splat(sides[0].member.scale));
                for corner in 0..N {
                    let slot = |lane: usize| slots[lane][corner] as usize;
                    let rest = unsafe { <Gathered as Layout<I>>::load(rests.cast::<f32>().cast_mut(), slot) };
                    paths.starts[corner] = rest.position * scale;
                }
                near = near
                    & pairing::are_clear::<P, _, N>(&paths.starts, meeting.thickness + Wide::splat(reach));
            }

            let mut touching = near
                & (meeting.overlaps[1] + meeting.thickness * Wide::splat(MARGIN) + Wide::splat(reach))
                    .is_positive();
            for weight in meeting.weights.iter().filter(|_| crosswise) {
                touching = touching & weight.abs().is_positive();
            }
            let excused = (meeting.overlaps[0] - Wide::splat(self.scene.step.escape())).max(Wide::zero());
            let (gap, depth) = (meeting.gap + excused, meeting.overlaps[1] - excused);
            for lane in touching.lanes() {
                let ([a, b], (first, second)) =
                    ([sides[0].member, sides[1].member], slots[lane].split_at(P::FIRST));
                let own = || a.coats.of(first[0]).against(b.coats.of(second[0]));
                let exempt = || a.passes_through(first, b.id) || b.passes_through(second, a.id);
                let Some(law) = (if choosy { own().filter(|_| !exempt()) } else { plain }) else { continue };
                let known = contacts.len();
                contacts.push(Contact::new(sides[0].party, Other::Party(sides[1].party as u32)));
                let contact = &mut contacts[known];
                for corner in 0..N {
                    contact.lean_on(
                        side(corner).firsts[0] + slots[lane][corner] as usize,
                        meeting.weights[corner].lane(lane),
                    );
                }
                contact.normal = lane_of::<I, Vector<f32>>(&meeting.normal, lane).into();
                (contact.gap, contact.thickness) = (gap.lane(lane), meeting.thickness.lane(lane));
                contact.take_law(&law, depth.lane(lane), Vec3::ZERO, self.scene);
            }
            for lane in near.lanes().filter(|_| self.sifts) {
                listed[kept] = listed[first + lane];
                kept += 1;
            }
        }
        listed.truncate(if self.sifts { kept } else { count });
    }

    /// # Safety
    /// As for [`Self::run`].
    #[inline(never)]
    unsafe fn run_fours<I: Isa>(&self, edges: bool, listed: &mut Vec<[u32; 4]>, contacts: &mut Vec<Contact>) {
        match edges {
            _ if listed.is_empty() => {}
            true => kernel!(I, self.run::<I, Edges, 4>(listed, contacts)),
            false => kernel!(I, self.run::<I, PointAndTriangle, 4>(listed, contacts)),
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

    /// The slack for a new list of two tiles that move by `sway` against each other in a substep: enough for the rest
    /// of the step, unless that would list too much.
    fn slack(&self, [a, b]: &[Side; 2], sway: f32) -> f32 {
        let edge =
            |side: &Side| if side.surface { side.blueprint.longest_edge * side.member.scale } else { 0.0 };
        let most = f32::max(
            MOST_SLACK.0 * (a.member.widest_radius + b.member.widest_radius),
            MOST_SLACK.1 * edge(a).max(edge(b)),
        );
        let wanted = |substeps: usize| {
            if substeps > 0 { (1.25 * sway + 0.01 * most) * (substeps + 2) as f32 } else { 0.0 }
        };
        if wanted(1) < most { wanted(self.step.fields.len() - self.ended).min(most) } else { 0.0 }
    }

    /// Finds a tile's contacts with the tiles after it, and its snags; `again`, only those of leaves that were stirred.
    ///
    /// # Safety
    /// The boxes must have been fitted, and nothing may be writing to the pool.
    pub(super) unsafe fn search<I: Isa>(&self, coupling: &Coupling, index: usize, again: bool) {
        let (pool, tile, finds) =
            (&self.island.pool, &self.island.tiles[index], &mut *self.island.finds[index].lock());
        let due = |index: usize| {
            if again { self.island.tiles[index].stirred.load(Relaxed) } else { u32::MAX }
        };
        finds.kept.resize_with(finds.kept.len().max(tile.pairs.len()), Default::default);
        for (&[a, b], (candidates, left)) in coupling.pairs[tile.pairs.clone()].iter().zip(&mut finds.kept) {
            let sides = [self.side(a, b), self.side(b, a)];
            let [reach_a, reach_b] = sides.each_ref().map(|side| side.member.coats.common().material.reach());
            let (due, mut pair) = (
                sides.each_ref().map(|side| due(side.index)),
                Pair { pool, sides, reach: reach_a.max(reach_b), slack: 0.0 },
            );
            if due == [0; 2] {
                continue;
            }
            let [last, sway] = pool.spreads.each_ref().map(|spreads| {
                let spread = spreads.get(sides[0].index).union(spreads.get(sides[1].index));
                (spread.high - spread.low).length()
            });
            *left -= last;
            let sifts = again || self.ended == 1 || left.is_nan() || *left < sway;
            pair.slack = if sifts && !again { self.slack(&sides, sway) } else { 0.0 };
            // SAFETY, of every block: the caller's promise, and the lists are of these tiles.
            if sifts {
                candidates.clear();
                *left = if again { -1.0 } else { pair.slack - sway };
                if pair.may_touch() {
                    kernel!(I, pair.list::<I>(due, candidates));
                }
            }
            let ([a, b], Candidates { points, faces: [of_a, of_b], edges }) = (&pair.sides, candidates);
            let (forward, contacts) =
                (Trial { scene: self, pair: &pair, sides: [a, b], sifts }, &mut finds.contacts);
            unsafe {
                if !points.is_empty() {
                    kernel!(I, forward.run::<I, Points, 2>(points, contacts));
                }
                forward.run_fours::<I>(!b.has_triangles(), of_a, contacts);
                Trial { sides: [b, a], ..forward }.run_fours::<I>(!a.has_triangles(), of_b, contacts);
                forward.run_fours::<I>(true, edges, contacts);
            }
        }
        if self.island.parts[tile.of.party].snags {
            for approach in &coupling.approaches[tile.approaches.clone()] {
                kernel!(I, self.snag::<I>(coupling, approach, due(index), finds));
            }
        }
    }
}
