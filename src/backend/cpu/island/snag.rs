//! Finds where edges and triangles catch on a collider between their particles.
//!
//! A collider's *features* are its own edges and corners. The one that comes nearest picks a point of the element,
//! and that point meets the collider as a particle would.

use glam::Vec4;

use super::Scene;
use super::candidates::{hits, pieces};
use super::contact::{Contact, Other};
use super::pool::LEAVES;
use super::search::Finds;
use crate::backend::cpu::layout::{Gathered, Layout};
use crate::backend::cpu::simd::Isa;
use crate::backend::cpu::wide::{Bits, Mask, Wide};
use crate::backend::{Approach, Coupling};
use crate::blueprint::{ByLeaf, LEAF};
use crate::collision::pairing::{Edges, MARGIN, Pairing, Paths, PointAndTriangle};
use crate::collision::{Placed, Prober};
use crate::math::{Reach, Real, Vector};

struct Snag<'a> {
    scene: &'a Scene<'a>,
    coupling: &'a Coupling,
    approach: &'a Approach,
    placed: &'a Placed,
    reach: Reach<f32>,
    prober: Prober<'a>,
}

impl Snag<'_> {
    /// The weights of the point of an element, with these paths in the collider's frame, that comes nearest a feature.
    #[inline(always)]
    fn nearest<I: Isa, P: Pairing<4>, const N: usize>(
        &self,
        own: &Paths<f32, N>,
        features: &mut Vec<Vec4>,
    ) -> Option<[f32; N]> {
        let (shape, times) = (&self.placed.collider.shape, self.prober.times);
        let drift = shape
            .geometry
            .as_ref()
            .map_or(0.0, |(geometry, fit)| geometry.top_drift(fit) * (times[1] - times[0]));
        let reach = self.prober.obstacle.law.reach + drift;
        let around = (0..N).fold(Reach::empty(), |around, i| {
            let path = Reach::between(own.starts[i], own.starts[i] + own.travels[i]);
            around.union(path.grown(own.radii[i] * (1.0 + MARGIN) + reach))
        });
        features.clear();
        shape.features(4 - N, around, times[0], features);
        let count = features.len() / (4 - N);

        // An edge comes before a feature, and a triangle after.
        let (first_own, first_feature) = if N == 2 { (0, 2) } else { (1, 0) };
        let mut paths = Paths {
            starts: [Vector::zero(); 4],
            travels: [Vector::zero(); 4],
            radii: [Wide::<I>::zero(); 4],
        };
        for i in 0..N {
            paths.starts[first_own + i] = Vector::splat(own.starts[i].into());
            paths.travels[first_own + i] = Vector::splat(own.travels[i].into());
            paths.radii[first_own + i] = Wide::splat(own.radii[i]);
        }
        let (mut deepest, mut best) = (f32::MIN, None);
        for first in (0..count).step_by(I::WIDTH) {
            for corner in 0..4 - N {
                let index = |lane: usize| (first + lane).min(count - 1) * (4 - N) + corner;
                // SAFETY: each index is a feature's corner, which is four floats.
                let record = unsafe { <Gathered as Layout<I>>::load(features.as_mut_ptr().cast(), index) };
                (paths.starts[first_feature + corner], paths.radii[first_feature + corner]) =
                    (record.position, record.inverse_mass);
            }
            let Some((near, meeting)) = paths.meet::<P>(Wide::splat(reach)) else { continue };
            // On an element's rim, an edge or a particle has the contact.
            let mut inner = near & Mask::first(count - first);
            for i in 0..N {
                inner = inner & meeting.weights[first_own + i].abs().is_positive();
            }
            for lane in inner.lanes() {
                if meeting.overlaps[1].lane(lane) > deepest {
                    deepest = meeting.overlaps[1].lane(lane);
                    best = Some(std::array::from_fn(|i| meeting.weights[first_own + i].lane(lane).abs()));
                }
            }
        }
        best
    }

    /// The contact of a point of an element.
    fn contact(&self, slots: &[u32], weights: &[f32]) -> Option<Contact> {
        let (pool, party, step) = (&self.scene.island.pool, self.approach.tile.party, self.scene.step);
        let (first, member) = (self.scene.island.parts[party].firsts[0], self.scene.member(party));
        let law = member.law_with(slots, self.placed)?;
        let mut contact = Contact::new(party, Other::Party(0));
        std::iter::zip(slots, weights)
            .for_each(|(&slot, &weight)| contact.lean_on(first + slot as usize, weight));
        let (start, travel) =
            (contact.blend(|i| pool.starts.get(i)), contact.blend(|i| pool.travels.get(i)).truncate());
        let (to, radius) = (start.truncate() + travel, start.w);
        let probed = self.prober.probe([start.truncate(), to], radius, radius + law.reach)?;
        let (normal, surface) = (probed.normal, probed.velocity);
        let depth = probed.depth.min((surface * step.timing.h - travel).dot(normal).max(0.0) + step.escape());
        (contact.normal, contact.gap, contact.thickness) = (normal, -(depth + normal.dot(travel)), radius);
        let point = to - normal * radius;
        let body = self.approach.body.map(|body| (body, &self.coupling.bodies[body].1));
        contact.other = Other::collider(self.approach.key, body, [member.origin, point, normal], surface);
        contact.take_law(&law, depth, surface, self.scene);
        Some(contact)
    }

    #[inline(always)]
    fn elements<I: Isa, P: Pairing<4>, const N: usize>(
        &self,
        elements: &ByLeaf<N>,
        leaf: usize,
        finds: &mut Finds,
    ) {
        let (pool, firsts) =
            (&self.scene.island.pool, self.scene.island.parts[self.approach.tile.party].firsts);
        for piece in pieces(elements.run(leaf)) {
            let cells = firsts[N - 1] + piece.start..firsts[N - 1] + piece.end;
            for element in hits::<I>(&pool.boxes[N - 1], cells, self.reach) {
                let slots = elements.corners[piece.start + element];
                let mut own =
                    Paths { starts: [Vector::zero(); N], travels: [Vector::zero(); N], radii: [0.0; N] };
                for (i, index) in slots.into_iter().map(|slot| firsts[0] + slot as usize).enumerate() {
                    let (start, travel) = (pool.starts.get(index), pool.travels.get(index));
                    (own.starts[i], own.radii[i]) =
                        (self.prober.before.localise(start.truncate().into()), start.w);
                    own.travels[i] = self.prober.obstacle.frame.localise((start + travel).truncate().into())
                        - own.starts[i];
                }
                let weights = self.nearest::<I, P, N>(&own, &mut finds.features);
                finds.contacts.extend(weights.and_then(|weights| self.contact(&slots, &weights)));
            }
        }
    }
}

impl Scene<'_> {
    /// Finds the snags of some `leaves` of a tile on one collider. The boxes must have been fitted.
    #[inline(always)]
    pub(super) fn snag<I: Isa>(
        &self,
        coupling: &Coupling,
        approach: &Approach,
        leaves: u32,
        finds: &mut Finds,
    ) {
        let placed = self.step.world.get(approach.key);
        if !placed.collider.shape.has_features() {
            return;
        }
        let (passage, shares) = self.passage(coupling, approach);
        let (reach, times) =
            (passage.reach, [self.ended - 1, self.ended].map(|ended| self.step.share(ended)));
        let prober = Prober::new(&placed.collider.shape, &passage, shares, times, self.step.timing.h);
        let snag = Snag { scene: self, coupling, approach, placed, reach, prober };
        let (group, tile) = (self.group(approach.tile.party), approach.tile.tile);
        let first = (self.island.parts[approach.tile.party].first_tile + tile) * LEAVES;
        let cells = first..first + group.slots_of(tile).len().div_ceil(LEAF);
        for leaf in Bits(hits::<I>(&self.island.pool.leaves, cells, reach).0 & leaves) {
            snag.elements::<I, Edges, 2>(&group.blueprint.elements().edges, tile * LEAVES + leaf, finds);
            snag.elements::<I, PointAndTriangle, 3>(
                &group.blueprint.elements().triangles,
                tile * LEAVES + leaf,
                finds,
            );
        }
    }
}
