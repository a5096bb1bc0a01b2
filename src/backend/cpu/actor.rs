//! One actor's part of a group, particle by particle. Particles are named by slot.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::grid::{Grid, Reader};
use super::group::Group;
use crate::backend::Grip;
use crate::blueprint::{Blueprint, Table, Tables};
use crate::constraint::contact::Friction;
use crate::constraint::{Kind, Particle, PerKind};
use crate::id::Id;
use crate::math::Vector;

/// An origin is a multiple of this many metres, and moves when its landmark strays further.
const ORIGIN_STEP: f32 = 4.0;

/// What the step needs to know of an actor beside its particles and constraints.
pub struct Member {
    pub id: Id,
    pub enabled: bool,
    /// What its positions are relative to, because `f32` is coarse far from zero.
    pub origin: Vec3,
    /// The slot that the origin stays near. Where it is a fixed pin, pins are never rounded anew.
    pub landmark: u32,
    /// What the rest values of its tables are multiplied by.
    pub rest_scales: PerKind<f32>,
    pub friction: Friction<f32>,
    /// No particle's radius is more.
    pub widest_radius: f32,
    pub grips: Vec<Grip>,
}

impl Member {
    /// A better origin for a landmark at `local`, if the present one is too far from it.
    pub fn origin_for(&self, local: Vec3) -> Option<Vec3> {
        let far = local.abs().max_element() > ORIGIN_STEP;
        far.then(|| ((self.origin + local) / ORIGIN_STEP).round() * ORIGIN_STEP)
            .filter(|&origin| origin != self.origin)
    }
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

    #[inline]
    pub fn force(&self, slot: u32) -> Vec3 {
        self.group.forces.as_ref().map_or(Vec3::ZERO, |forces| forces.get(self.cell(slot)).into())
    }

    /// The force that kept a grip's particles still against their constraints, times h² and summed over the last
    /// step. The grip must have been in that step, and the actor not isolated since.
    pub fn reaction(&self, grip: &Grip) -> Vec3 {
        let mut sum = Vector::zero();
        if let Some(reactions) = &self.group.reactions {
            grip.holds.iter().for_each(|hold| sum += reactions.get(self.cell(hold.slot)).position);
        }
        for (table, scratch) in self.group.tables().iter().zip(&self.group.scratch) {
            let Some(reactions) = scratch.anchor_reactions.as_ref().map(Grid::reader) else { continue };
            // Neighbours mostly share their anchor.
            let (mut anchor, mut held) = (u32::MAX, false);
            for (entry, slots) in table.constraints() {
                if slots[0] != anchor {
                    (anchor, held) = (slots[0], grip.find(slots[0]).is_some());
                }
                if held {
                    sum += reactions.get(self.cell(entry as u32));
                }
            }
        }
        sum.into()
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
    pub fn grips(&mut self) -> &mut Vec<Grip> {
        &mut self.group.members[self.lane].as_mut().expect("a place names a member").grips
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
    }

    #[inline]
    pub fn set_velocity(&mut self, slot: u32, velocity: Vec3) {
        self.group.motions.edit(self.cell(slot), |motion| motion.velocity = velocity.into());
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
