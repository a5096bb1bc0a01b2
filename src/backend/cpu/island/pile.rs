//! Solves an island's contacts and ties for one substep, by Gauss-Seidel sweeps.
//!
//! At rest one sweep does. In an impact it sweeps until nothing overlaps deeply, and searches again where that moved
//! particles far: elements that ended a substep on each other's wrong side would stay there.

use std::sync::atomic::Ordering::Relaxed;

use glam::Vec3;

use super::Scene;
use super::contact::{Contact, Movers, Other};
use super::dents::Dents;
use super::ties::Knot;
use crate::backend::cpu::ledger::Note;
use crate::backend::cpu::simd::{Isa, kernel};
use crate::backend::{Coupling, End, Tally, TileOf};
use crate::blueprint::{LEAF, TILE};
use crate::constraint::contact::Law;
use crate::id::Id;
use crate::motion::StandIn;

const SEARCHES: u32 = 4;
const SWEEPS: usize = 8;
/// Sweeps end when no contact has moved by this share of its scale, no tie was so many metres out, and no body has
/// gained so many m/s or rad/s.
const TOLERANCE: (f32, f32, f32) = (0.1, 1e-5, 0.002);
/// After the first sweep, contacts between particles leave this share of their scale alone. Whether more sweeps
/// follow then makes no sudden difference, which would keep a pile throbbing.
const SLOP: f32 = 0.2;

#[derive(Default)]
pub struct Pile {
    contacts: Vec<Contact>,
    /// Contacts with fixed colliders, of particles that have others. They come last, so they hold best.
    supports: Vec<Contact>,
    knots: Vec<Knot>,
    /// For each leaf, one bit for each particle that had a contact or a tie before the latest search, and after it.
    involved: Vec<[u16; 2]>,
    stirred: Vec<usize>,
    dents: Dents,
    /// This step's, for each party.
    pub tallies: Vec<Vec<Tally>>,
    /// The contacts that acted in this step.
    pub count: u64,
}

impl<'a> Scene<'a> {
    /// # Safety
    /// Nothing else may use the pool while they live.
    #[inline(always)]
    unsafe fn movers(
        &self,
        bodies: &'a mut [(Option<Id>, StandIn)],
        stirred: &'a mut Vec<usize>,
    ) -> Movers<'a> {
        let (pool, step) = (&self.island.pool, self.step);
        // SAFETY: the caller's promise.
        let (starts, travels, velocities) =
            unsafe { (pool.starts.all(), pool.travels.all(), pool.velocities.all()) };
        Movers {
            starts,
            travels,
            velocities,
            bodies,
            stirred,
            h: step.timing.h,
            escape_speed: step.escape_speed,
        }
    }

    /// Visits, with its party, each note of a body that yields, or else of a fixed collider, whose particle is `wanted`.
    /// That takes the first of a row of particles in the pool, and gives one bit for each.
    fn notes(&self, yielding: bool, wanted: impl Fn(usize) -> u32, mut visit: impl FnMut(usize, &Note)) {
        for &TileOf { party, tile } in self.island.tiles.iter().map(|tile| &tile.of) {
            if let Some(nearby) = self.group(party).nearby.get(tile) {
                let first = self.island.parts[party].firsts[0];
                nearby.lock().1.notes.read(yielding, |slot| wanted(first + slot), |note| visit(party, note));
            }
        }
    }

    fn noted(&self, coupling: &Coupling, party: usize, note: &Note) -> Contact {
        let index = self.island.parts[party].firsts[0] + note.slot as usize;
        let (start, travel) =
            (self.island.pool.starts.get(index), self.island.pool.travels.get(index).truncate());
        let point = start.truncate() + travel - note.normal * start.w;
        let body = note.body.map(|body| (body, &coupling.bodies[body].1));
        let mut contact = Contact::new(
            party,
            Other::collider(note.key, body, [self.member(party).origin, point, note.normal], note.velocity),
        );
        contact.lean_on(index, 1.0);
        (contact.normal, contact.gap, contact.thickness) = (note.normal, note.gap, start.w);
        contact.take_law(&note.law, -(note.gap + note.normal.dot(travel)), note.velocity, self);
        contact
    }

    /// Notes that a party's particle has taken an impulse. An attachment that holds it bears that.
    #[inline(always)]
    fn pushed(&self, party: usize, index: usize, impulse: Vec3) {
        let part = &self.island.parts[party];
        let slot = index - part.firsts[0];
        self.island.tiles[part.first_tile + slot / TILE].moved.store(true, Relaxed);
        if let Some(reactions) =
            self.group(party).reactions.as_ref().filter(|_| self.island.pool.travels.get(index).w == 0.0)
        {
            // SAFETY: the pile's job is alone in its stage.
            unsafe {
                reactions.edit_shared(slot, |sum| sum.position -= (impulse * self.step.timing.h).into())
            };
        }
    }
}

impl Pile {
    pub fn prepare(&mut self, parties: usize, particles: usize) {
        self.tallies.resize_with(self.tallies.len().max(parties), Vec::new);
        self.involved.clear();
        self.involved.resize(particles / LEAF, [0; 2]);
        self.count = 0;
    }

    /// # Safety
    /// The island must have been searched, and nothing else may be using it.
    pub(super) unsafe fn solve<I: Isa>(&mut self, scene: Scene, coupling: &mut Coupling) {
        let island = scene.island;
        self.contacts.clear();
        self.supports.clear();
        self.knots.clear();
        if coupling.approaches.iter().any(|approach| approach.body.is_some()) {
            scene.notes(
                true,
                |_| u32::MAX,
                |party, note| self.contacts.push(scene.noted(coupling, party, note)),
            );
        }
        let (on_bodies, mut known) = (self.contacts.len(), 0);
        for search in 1..=SEARCHES {
            for (finds, _) in island.finds.iter().zip(&island.tiles).filter(|(_, tile)| tile.searched) {
                self.contacts.append(&mut finds.lock().contacts);
            }
            if search > 1 && self.contacts.len() == known {
                break;
            }
            self.support(scene, coupling, known, search == 1);
            known = self.contacts.len();
            kernel!(I, self.sweep(scene, coupling, on_bodies, search == 1));
            if self.stirred.is_empty() || search == SEARCHES {
                break;
            }
            // SAFETY: the caller's promise.
            unsafe { self.search_again::<I>(scene, coupling) };
        }
        self.stirred.clear();
        kernel!(I, {
            let mut movers = scene.movers(&mut coupling.bodies, &mut self.stirred);
            movers.relax_all(&mut self.contacts);
            movers.relax_all(&mut self.supports);
        });
        self.account(scene, coupling);
        if coupling.parties.len() + coupling.bodies.len() > 1 {
            self.dents.measure(scene, coupling, [&self.contacts, &self.supports], &self.knots);
        }
        coupling.bodies.iter_mut().for_each(|(_, body)| body.settle());
    }

    /// Adds the supports of the particles that the ties, and the contacts from `known` on, newly involve.
    fn support(&mut self, scene: Scene, coupling: &Coupling, known: usize, first: bool) {
        let index = |party: usize, slot: u32| scene.island.parts[party].firsts[0] + slot as usize;
        self.involved.iter_mut().for_each(|bits| *bits = [if first { 0 } else { bits[1] }; 2]);
        let mut involve = |index: usize| self.involved[index / LEAF][1] |= 1 << (index % LEAF);
        for contact in &self.contacts[known..] {
            for (index, _) in contact.corners() {
                involve(index);
            }
        }
        for tie in &coupling.ties {
            involve(index(tie.party, tie.slot));
            if let End::Particle { party, slot } = tie.end {
                involve(index(party, slot));
            }
        }
        if self.contacts.len() + coupling.ties.len() > 0 {
            let newly = |index: usize| {
                let [before, now] = self.involved[index / LEAF];
                u32::from(now & !before) >> (index % LEAF)
            };
            scene.notes(false, newly, |party, note| {
                // Its stickiness and its bounce have acted already.
                let law = Law { friction: note.law.friction, ..Law::default() };
                self.supports.push(scene.noted(coupling, party, &Note { law, ..*note }));
            });
        }
    }

    /// The first `on_bodies` contacts go in either order by turns. Always in one, they would walk a body along.
    ///
    /// # Safety
    /// Nothing else may be using the pool.
    #[inline(always)]
    unsafe fn sweep(&mut self, scene: Scene, coupling: &mut Coupling, on_bodies: usize, first: bool) {
        // SAFETY: the caller's promise.
        let mut movers = unsafe { scene.movers(&mut coupling.bodies, &mut self.stirred) };
        if first {
            self.knots.extend(coupling.ties.iter().map(|tie| Knot::new(tie, &scene, &movers)));
        }
        for sweep in 0..SWEEPS {
            movers.bodies.iter_mut().for_each(|(_, body)| body.mark());
            let (count, backward) = (self.contacts.len(), (sweep + scene.ended) % 2 == 1);
            let order = (0..count)
                .map(|index| if backward && index < on_bodies { on_bodies - 1 - index } else { index });
            let overlap =
                movers.project_all(&mut self.contacts, order, if first && sweep == 0 { 0.0 } else { SLOP });
            let slack = self.knots.iter_mut().fold(0.0, |most, knot| knot.project(&mut movers).max(most));
            let order = 0..self.supports.len();
            let overlap = overlap.max(movers.project_all(&mut self.supports, order, 0.0));
            let swayed = movers.bodies.iter().any(|(_, body)| body.gain_since_mark() > TOLERANCE.2);
            if overlap < TOLERANCE.0 && slack < TOLERANCE.1 && !swayed {
                break;
            }
        }
    }

    /// # Safety
    /// As for [`Self::solve`].
    unsafe fn search_again<I: Isa>(&mut self, scene: Scene, coupling: &Coupling) {
        let island = scene.island;
        self.stirred.sort_unstable();
        let has_stirred = |first: usize, end: usize| {
            self.stirred
                .get(self.stirred.partition_point(|&index| index < first))
                .is_some_and(|&index| index < end)
        };
        for (index, tile) in island.tiles.iter().enumerate().filter(|(_, tile)| tile.searched) {
            let (part, group) = (&island.parts[tile.of.party], scene.group(tile.of.party));
            // An element's corners lie in its own tile or a later one.
            let slots = group.slots_of(tile.of.tile);
            let end = if part.surface { group.blueprint.len() } else { slots.end };
            match has_stirred(part.firsts[0] + slots.start, part.firsts[0] + end) {
                // SAFETY, here and below: the caller's promise.
                true => unsafe { scene.fit::<I>(index, true) },
                false => tile.stirred.store(0, Relaxed),
            }
        }
        let velocities = unsafe { island.pool.velocities.all() };
        self.stirred.drain(..).for_each(|index| velocities[index].w = 0.0);
        for (index, _) in island.tiles.iter().enumerate().filter(|(_, tile)| tile.searched) {
            unsafe { scene.search::<I>(coupling, index, true) };
        }
    }

    /// Books the substep's impulses.
    fn account(&mut self, scene: Scene, coupling: &mut Coupling) {
        for (tie, knot) in coupling.ties.iter_mut().zip(&self.knots) {
            let impulse = knot.impulse(scene.step.timing.h);
            tie.impulse.add(&impulse, 1.0);
            scene.pushed(tie.party, knot.first, impulse.linear.as_vec3());
            if let (End::Particle { party, .. }, Some(second)) = (tie.end, knot.second) {
                scene.pushed(party, second, -impulse.linear.as_vec3());
            }
        }
        for contact in self.contacts.iter().chain(&self.supports).filter(|contact| contact.acted) {
            let (party, impulse) = (contact.party as usize, contact.impulse);
            let second = if let Other::Party(second) = contact.other { second as usize } else { party };
            for (index, weight) in contact.corners() {
                scene.pushed(if weight > 0.0 { party } else { second }, index, impulse * weight);
            }
            self.count += 1;
            match contact.other {
                Other::Party(_)
                    if party != second && (scene.member(party).reports || scene.member(second).reports) =>
                {
                    for (own, other, sign) in [(party, second, 1.0), (second, party, -1.0)] {
                        tally(&scene, contact, (own, sign), scene.member(other).id, |_| Vec3::ZERO)
                            .enter(&mut self.tallies[own]);
                    }
                }
                Other::Body { key, lever, .. } => {
                    let collider = scene.step.world.get(key as usize).id;
                    tally(&scene, contact, (party, 1.0), collider, |_| lever.arm)
                        .enter(&mut self.tallies[party]);
                }
                Other::Fixed { key, .. }
                    if scene.member(party).tallies(scene.step.world.get(key as usize)) =>
                {
                    let (placed, origin) = (scene.step.world.get(key as usize), scene.member(party).origin);
                    let arm = |point| point - placed.mount.centre_at(scene.step.share(scene.ended), origin);
                    tally(&scene, contact, (party, 1.0), placed.id, arm).enter(&mut self.tallies[party]);
                }
                Other::Party(_) | Other::Fixed { .. } => {}
            }
        }
    }
}

/// A contact as the party whose weights have `sign` feels it. `arm` takes its point, relative to that party's origin.
#[inline(always)]
fn tally(
    scene: &Scene,
    contact: &Contact,
    (party, sign): (usize, f32),
    other: Id,
    arm: impl FnOnce(Vec3) -> Vec3,
) -> Tally {
    let (pool, normal) = (&scene.island.pool, contact.normal * sign);
    let (mut point, mut heaviest) = (Vec3::ZERO, (0.0, 0));
    for (index, weight) in
        contact.corners().map(|(index, weight)| (index, weight * sign)).filter(|corner| corner.1 > 0.0)
    {
        let start = pool.starts.get(index);
        point += ((start + pool.travels.get(index)).truncate() - normal * start.w) * weight;
        heaviest = if weight > heaviest.0 { (weight, index) } else { heaviest };
    }
    let (slot, impulse) = (heaviest.1 - scene.island.parts[party].firsts[0], contact.impulse);
    Tally::new(other, slot as u32, [scene.member(party).origin + point, normal], impulse * sign, arm(point))
}
