//! One actor's part of a group, particle by particle. Particles are named by slot.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::grid::{Grid, Reader};
use super::group::Group;
use super::member::Member;
use crate::backend::{Hold, Rigging, Survey};
use crate::blueprint::{Blueprint, Table, Tables};
use crate::constraint::{Kind, Particle};
use crate::math::Vector;

/// Without a pin, an origin follows the median of this many particles, so that a scrap that falls away cannot
/// take it along.
const LANDMARKS: usize = 5;

/// The whole metre nearest a point, or the present origin if that is within a metre of it on every axis.
fn origin_near(point: Vec3, present: Vec3) -> Vec3 {
    if (point - present).abs().max_element() > 1.0 { point.round() } else { present }
}

#[derive(Clone, Copy)]
pub struct ActorRef<'a> {
    group: &'a Group,
    lane: usize,
    lanes: usize,
    points: Reader<'a, Particle<f32>>,
    starts: Reader<'a, Vector<f32>>,
    pub member: &'a Member,
}

impl<'a> ActorRef<'a> {
    #[inline]
    pub(super) fn new(group: &'a Group, lane: usize) -> Self {
        let member = group.members[lane].as_ref().expect("a place names a member");
        Self {
            group,
            lane,
            lanes: group.members.len(),
            points: group.points.reader(),
            starts: group.starts.reader(),
            member,
        }
    }

    #[inline]
    fn cell(&self, slot: u32) -> usize {
        slot as usize * self.lanes + self.lane
    }

    pub fn blueprint(&self) -> &'a Arc<Blueprint> {
        &self.group.blueprint
    }

    pub fn table(&self, kind: Kind) -> &'a Arc<Table> {
        &self.group.tables()[kind as usize]
    }

    /// Relative to the member's origin.
    #[inline]
    pub fn local(&self, slot: u32) -> Vec3 {
        self.points.get(self.cell(slot)).position.into()
    }

    /// Where it was when the last step began, relative to the member's origin.
    #[inline]
    pub fn local_before(&self, slot: u32) -> Vec3 {
        self.starts.get(self.cell(slot)).into()
    }

    /// In the solver's frame, unrounded.
    pub fn exact_position(&self, slot: u32) -> DVec3 {
        self.member.origin.as_dvec3() + self.local(slot).as_dvec3()
    }

    #[inline]
    pub fn velocity(&self, slot: u32) -> Vec3 {
        self.group.motions.get(self.cell(slot)).velocity.into()
    }

    /// As the solve sees it: zero for an attached particle.
    #[inline]
    pub fn inverse_mass(&self, slot: u32) -> f32 {
        self.points.get(self.cell(slot)).inverse_mass
    }

    #[inline]
    pub fn radius(&self, slot: u32) -> f32 {
        self.group.radii.get(self.cell(slot))
    }

    /// If not, every force is zero.
    pub fn is_forced(&self) -> bool {
        self.group.forced
    }

    #[inline]
    pub fn force(&self, slot: u32) -> Vec3 {
        self.group.forces.as_ref().map_or(Vec3::ZERO, |forces| forces.get(self.cell(slot)).into())
    }

    pub fn slots_of(&self, tile: usize) -> std::ops::Range<u32> {
        let slots = self.group.slots_of(tile);
        slots.start as u32..slots.end as u32
    }

    /// It must not have changed since `WorkingSet::survey`.
    pub fn survey(&self, tile: usize) -> Survey<f32> {
        debug_assert!(self.group.surveyed);
        self.group.surveys.get(tile * self.group.width + self.lane)
    }

    /// Visits terms that sum, for each hold, to the force that kept its particle still against its constraints,
    /// times h² and summed over the last step. The actor's grips and group must be those of that step.
    pub fn reactions(&self, mut visit: impl FnMut(&Hold, Vec3)) {
        let holds = &self.member.rigging.holds;
        if let Some(reactions) = &self.group.reactions {
            holds
                .iter()
                .for_each(|(&slot, hold)| visit(hold, reactions.get(self.cell(slot)).position.into()));
        }
        for (table, scratch) in self.group.tables().iter().zip(&self.group.scratch) {
            let Some(reactions) = scratch.anchor_reactions.as_ref().map(Grid::reader) else { continue };
            let mut constraints = table.constraints().peekable();
            // Neighbours mostly share their anchor.
            while let Some(&(_, &[anchor, ..])) = constraints.peek() {
                let mut sum = Vector::zero();
                while let Some((entry, _)) = constraints.next_if(|(_, slots)| slots[0] == anchor) {
                    sum += reactions.get(self.cell(entry as u32));
                }
                holds.get(&anchor).into_iter().for_each(|hold| visit(hold, sum.into()));
            }
        }
    }
}

pub struct ActorMut<'a> {
    group: &'a mut Group,
    lane: usize,
}

impl<'a> ActorMut<'a> {
    pub(super) fn new(group: &'a mut Group, lane: usize) -> Self {
        Self { group, lane }
    }

    #[inline]
    pub fn get(&self) -> ActorRef<'_> {
        ActorRef::new(self.group, self.lane)
    }

    #[inline]
    fn cell(&self, slot: u32) -> usize {
        self.group.cell(slot as usize, self.lane)
    }

    /// Only an actor that has been isolated may be disabled.
    pub fn member(&mut self) -> &mut Member {
        self.group.stale = true;
        self.group.members[self.lane].as_mut().expect("a place names a member")
    }

    /// Unlike [`Self::member`], this costs the next step nothing.
    pub fn rigging(&mut self) -> &mut Rigging {
        &mut self.group.members[self.lane].as_mut().expect("a place names a member").rigging
    }

    pub fn wake(&mut self) {
        self.group.members[self.lane].as_mut().expect("a place names a member").asleep = false;
    }

    /// Stops it where it is.
    pub fn put_to_sleep(&mut self) {
        self.halt(|actor, slot| actor.local(slot));
        self.group.members[self.lane].as_mut().expect("a place names a member").asleep = true;
    }

    /// Puts it back where the last step found it, at rest.
    pub fn take_back(&mut self) {
        self.halt(|actor, slot| actor.local_before(slot));
    }

    fn halt(&mut self, position: impl Fn(ActorRef, u32) -> Vec3) {
        for slot in 0..self.group.blueprint.len() as u32 {
            self.set_local(slot, position(self.get(), slot));
            self.set_velocity(slot, Vec3::ZERO);
        }
    }

    /// Moves the origin, where that keeps the actor's coordinates small.
    pub(super) fn recentre(&mut self) {
        let (actor, count) = (self.get(), self.group.blueprint.len());
        let landmark = actor.member.pin.map_or_else(
            || {
                let samples: [Vec3; LANDMARKS] =
                    std::array::from_fn(|i| actor.local(((2 * i + 1) * count / (2 * LANDMARKS)) as u32));
                let median = |axis: usize| {
                    *samples
                        .map(|sample| sample[axis])
                        .select_nth_unstable_by(LANDMARKS / 2, f32::total_cmp)
                        .1
                };
                Vec3::from_array([0, 1, 2].map(median))
            },
            |pin| actor.local(pin),
        );
        let (old, new) =
            (actor.member.origin, origin_near(actor.member.origin + landmark, actor.member.origin));
        if new != old {
            self.member().origin = new;
            (0..count as u32).for_each(|slot| self.set_local(slot, self.get().local(slot) - (new - old)));
        }
    }

    /// Puts every particle at `position(actor, slot)` in the solver's frame, about an origin chosen afresh.
    pub fn place(&mut self, position: impl Fn(ActorRef, u32) -> DVec3) {
        let origin = origin_near(position(self.get(), 0).as_vec3(), Vec3::ZERO);
        for slot in 0..self.group.blueprint.len() as u32 {
            self.set_local(slot, (position(self.get(), slot) - origin.as_dvec3()).as_vec3());
        }
        self.member().origin = origin;
    }

    /// The actor must have been isolated, and new tables must be over its blueprint's slots.
    pub fn tables(&mut self) -> &mut Tables {
        self.group.tables_mut()
    }

    /// Puts a particle somewhere without its having travelled there.
    #[inline]
    pub fn set_local(&mut self, slot: u32, position: Vec3) {
        let cell = self.cell(slot);
        self.group.points.edit(cell, |point| point.position = position.into());
        self.group.starts.set(cell, position.into());
        self.group.surveyed = false;
    }

    #[inline]
    pub fn set_velocity(&mut self, slot: u32, velocity: Vec3) {
        self.group.motions.edit(self.cell(slot), |motion| motion.velocity = velocity.into());
        self.group.surveyed = false;
    }

    #[inline]
    pub fn set_inverse_mass(&mut self, slot: u32, inverse_mass: f32) {
        self.group.points.edit(self.cell(slot), |point| point.inverse_mass = inverse_mass);
    }

    /// The caller keeps `widest_radius` true.
    #[inline]
    pub fn set_radius(&mut self, slot: u32, radius: f32) {
        self.group.radii.set(self.cell(slot), radius);
    }

    pub fn set_forces(&mut self, forces: impl Iterator<Item = (u32, Vec3)>) {
        let (lanes, lane, grid) = (self.group.members.len(), self.lane, self.group.forces_mut());
        forces.for_each(|(slot, force)| grid.set(slot as usize * lanes + lane, force.into()));
    }
}
