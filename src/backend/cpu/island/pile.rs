//! Solves an island's contacts and ties for one substep, by Gauss-Seidel sweeps.
//!
//! At rest one sweep does. In an impact it sweeps until nothing overlaps deeply, and searches again where that moved
//! particles far: elements that ended a substep on each other's wrong side would stay there.

use std::sync::atomic::Ordering::Relaxed;

use glam::Vec3;

use super::Scene;
use super::contact::{Contact, Movers, Other};
use super::ties::Knot;
use crate::backend::cpu::ledger::Note;
use crate::backend::cpu::simd::{Isa, kernel};
use crate::backend::{Coupling, End, Tally};
use crate::blueprint::TILE;

const SEARCHES: u32 = 4;
const SWEEPS: usize = 8;
/// Sweeps end when no contact overlapped by this share of its thickness, and no tie was so many metres out.
const TOLERANCE: (f32, f32) = (0.25, 1e-5);
/// m/s; see `Terms::give`.
const GIVE: f32 = 0.25;

#[derive(Default)]
pub struct Pile {
    contacts: Vec<Contact>,
    /// Contacts with fixed colliders, of particles that have others. They come last, so they hold best.
    supports: Vec<Contact>,
    knots: Vec<Knot>,
    /// For each particle, the first search of its latest substep in which it had a contact or a tie.
    involved: Vec<u32>,
    /// The searches made in this step.
    searches: u32,
    stirred: Vec<usize>,
    /// This step's, for each party.
    pub tallies: Vec<Vec<Tally>>,
    /// The contacts that acted in this step.
    pub count: u64,
}

impl Scene<'_> {
    /// Visits every note, with its party.
    fn notes(&self, mut visit: impl FnMut(usize, &Note)) {
        for tile in &self.island.tiles {
            if let Some(nearby) = self.group(tile.of.party).nearby.get(tile.of.tile) {
                nearby.lock().1.notes.iter().for_each(|note| visit(tile.of.party, note));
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
            Other::collider(note.key, body, (self.member(party).origin, point), note.velocity),
        );
        contact.lean_on(index, 1.0);
        (contact.normal, contact.gap, contact.thickness) = (note.normal, note.gap, start.w);
        contact.under(&note.law, -(note.gap + note.normal.dot(travel)), note.velocity, self)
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
        self.involved.resize(particles, 0);
        (self.searches, self.count) = (0, 0);
    }

    /// # Safety
    /// The island must have been searched, and nothing else may be using it.
    pub(super) unsafe fn solve<I: Isa>(&mut self, scene: Scene, coupling: &mut Coupling) {
        let (island, first_search) = (scene.island, self.searches + 1);
        self.contacts.clear();
        self.supports.clear();
        self.knots.clear();
        if coupling.approaches.iter().any(|approach| approach.body.is_some()) {
            scene.notes(|party, note| {
                self.contacts.extend(note.body.map(|_| scene.noted(coupling, party, note)));
            });
        }
        let mut known = 0;
        loop {
            self.searches += 1;
            for (finds, _) in island.finds.iter().zip(&island.tiles).filter(|(_, tile)| tile.searched) {
                self.contacts.append(&mut finds.lock().contacts);
            }
            if self.searches > first_search && self.contacts.len() == known {
                break;
            }
            self.support(scene, coupling, known, first_search);
            known = self.contacts.len();
            kernel!(I, self.sweep(scene, coupling, self.searches == first_search));
            if self.stirred.is_empty() || self.searches + 1 == first_search + SEARCHES {
                break;
            }
            // SAFETY: the caller's promise.
            unsafe { self.search_again::<I>(scene, coupling) };
        }
        self.stirred.clear();
        self.account(scene, coupling);
        coupling.bodies.iter_mut().for_each(|(_, body)| body.settle());
    }

    /// Adds the supports of the particles that the ties, and the contacts from `known` on, newly involve.
    fn support(&mut self, scene: Scene, coupling: &Coupling, known: usize, first_search: u32) {
        let index = |party: usize, slot: u32| scene.island.parts[party].firsts[0] + slot as usize;
        let mut involve = |index: usize| {
            let search = &mut self.involved[index];
            *search = if *search < first_search { self.searches } else { *search };
        };
        self.contacts[known..].iter().flat_map(Contact::corners).for_each(|(index, _)| involve(index));
        for tie in &coupling.ties {
            involve(index(tie.party, tie.slot));
            if let End::Particle { party, slot } = tie.end {
                involve(index(party, slot));
            }
        }
        if self.contacts.len() + coupling.ties.len() > 0 {
            scene.notes(|party, note| {
                if note.body.is_none() && self.involved[index(party, note.slot)] == self.searches {
                    self.supports.push(scene.noted(coupling, party, note));
                }
            });
        }
    }

    /// # Safety
    /// Nothing else may be using the pool.
    #[inline(always)]
    unsafe fn sweep(&mut self, scene: Scene, coupling: &mut Coupling, first: bool) {
        let (pool, h, give) = (&scene.island.pool, scene.step.timing.h, GIVE.min(scene.step.escape_speed));
        // SAFETY: the caller's promise.
        let (starts, travels, velocities) =
            unsafe { (pool.starts.all(), pool.travels.all(), pool.velocities.all()) };
        let (bodies, stirred) = (&mut coupling.bodies[..], &mut self.stirred);
        let mut movers = Movers { starts, travels, velocities, bodies, stirred, h, give };
        if first {
            self.knots.extend(coupling.ties.iter().map(|tie| Knot::new(tie, &scene, &movers)));
            self.contacts
                .iter_mut()
                .filter(|contact| contact.pull > 0.0)
                .for_each(|contact| movers.stick(contact));
        }
        for _ in 0..SWEEPS {
            let overlap = movers.project_all(&mut self.contacts);
            let slack = self.knots.iter_mut().fold(0.0, |most, knot| knot.project(&mut movers).max(most));
            let overlap = overlap.max(movers.project_all(&mut self.supports));
            if overlap < TOLERANCE.0 && slack < TOLERANCE.1 {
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
        for contact in self.contacts.iter().chain(&self.supports) {
            let Some(impulse) = contact.impulse else { continue };
            let party = contact.party as usize;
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
                Other::Body { key, arm, .. } => {
                    let collider = scene.step.world.get(key as usize).id;
                    tally(&scene, contact, (party, 1.0), collider, |_| arm).enter(&mut self.tallies[party]);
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
    other: crate::id::Id,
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
    let (slot, impulse) =
        (heaviest.1 - scene.island.parts[party].firsts[0], contact.impulse.unwrap_or_default());
    Tally::new(other, slot as u32, [scene.member(party).origin + point, normal], impulse * sign, arm(point))
}
