//! Adding, removing, enabling and disabling actors.

use std::sync::Arc;

use glam::{BVec3, DVec3, Vec3};

use super::Solver;
use crate::backend::Rigging;
use crate::backend::cpu::Member;
use crate::blueprint::Blueprint;
use crate::constraint::Kind;
use crate::constraint::contact::Friction;
use crate::error::{Result, bounded, within};
use crate::id::Id;
use crate::limits;
use crate::math::Pose;

/// What the solver keeps of an actor; the backend has the rest.
pub(super) struct Actor {
    /// The solver index of each particle.
    pub indices: Vec<u32>,
    /// Whether its surface is inside out with respect to the blueprint's winding.
    pub mirrored: bool,
    /// Whether it went non-finite, and has not been enabled since.
    pub faulted: bool,
    /// Whether its attachments' forces still lack the constraints' part.
    pub owes_reactions: bool,
}

/// How a blueprint's shape is put in the solver: mirrored, then scaled, then posed.
pub struct Placement {
    pub pose: Pose,
    pub scale: f32,
    pub mirror: BVec3,
}

pub struct ActorStatus<'a> {
    pub blueprint: &'a Blueprint,
    pub enabled: bool,
    pub faulted: bool,
    pub mirrored: bool,
}

impl Solver {
    pub fn add_actor(
        &mut self,
        blueprint: &Arc<Blueprint>,
        placement: &Placement,
        friction: Friction<f32>,
    ) -> Result<Id> {
        let scale = within("scale", placement.scale, 1e-6..=1e6)?;
        bounded("the blueprint's reach times scale", blueprint.reach * scale, limits::EXTENT)?;
        let indices = self.indices.take(blueprint.len())?;

        let mirrored = placement.mirror.bitmask().count_ones() % 2 == 1;
        let stretch = DVec3::select(placement.mirror, DVec3::NEG_ONE, DVec3::ONE) * f64::from(scale);
        let id = Id::fresh();
        let member = Member {
            id,
            enabled: true,
            origin: Vec3::ZERO,
            pin: None,
            rest_scales: Kind::ALL.map(|kind| kind.rest_scale(scale, mirrored)),
            friction,
            widest_radius: blueprint.radius,
            rigging: Rigging::default(),
        };
        let (particles, mass_scale) = (blueprint.tiling.particles(), blueprint.mass_scale(scale));
        let mut actor = self.backend.insert(blueprint.clone(), member);
        actor.place(|_, slot| {
            placement.pose.apply(blueprint.positions[particles[slot as usize] as usize].as_dvec3() * stretch)
        });
        for (&slot, inverse_mass) in blueprint.tiling.slots().iter().zip(&blueprint.inverse_masses) {
            actor.set_inverse_mass(slot, (inverse_mass / mass_scale).min(limits::COEFFICIENT));
            actor.set_radius(slot, blueprint.radius);
        }
        self.active_particles += indices.len();
        self.actors.insert(id, Actor { indices, mirrored, faulted: false, owes_reactions: false });
        self.repinned.insert(id);
        self.views.invalidate();
        Ok(id)
    }

    /// Removes an actor and its attachments.
    pub fn remove_actor(&mut self, id: Id) {
        let attachments: Vec<Id> = self.backend.actor(id).member.rigging.grips.keys().copied().collect();
        attachments.into_iter().for_each(|attachment| self.detach(attachment));
        let enabled = self.backend.actor(id).member.enabled;
        self.backend.remove(id);
        self.repinned.remove(&id);
        if let Some(actor) = self.actors.remove(&id) {
            self.active_particles -= if enabled { actor.indices.len() } else { 0 };
            self.indices.release(&actor.indices);
        }
        self.views.invalidate();
    }

    /// A disabled actor keeps its state and its solver indices, and is not simulated.
    pub fn set_enabled(&mut self, id: Id, enabled: bool) {
        if self.backend.actor(id).member.enabled == enabled {
            return;
        }
        self.settle_reactions(id);
        let mut actor = self.backend.isolate(id);
        actor.member().enabled = enabled;
        // It no longer comes from anywhere, so a blended drawing stands still.
        (0..actor.get().blueprint().len() as u32)
            .for_each(|slot| actor.set_local(slot, actor.get().local(slot)));
        let actor = self.actor_mut(id);
        actor.faulted = false;
        let count = actor.indices.len();
        self.active_particles =
            if enabled { self.active_particles + count } else { self.active_particles - count };
        self.views.invalidate();
    }

    /// Puts an actor that went non-finite back where the step found it, at rest, and disables it.
    pub(super) fn quarantine(&mut self, id: Id) {
        let mut actor = self.backend.actor_mut(id);
        for slot in 0..actor.get().blueprint().len() as u32 {
            actor.set_local(slot, actor.get().local_before(slot));
            actor.set_velocity(slot, Vec3::ZERO);
        }
        actor.rigging().grips.values_mut().for_each(|grip| grip.force = Vec3::ZERO);
        self.actor_mut(id).owes_reactions = false;
        self.set_enabled(id, false);
        self.actor_mut(id).faulted = true;
    }

    pub fn actor_status(&self, id: Id) -> ActorStatus<'_> {
        let (Actor { faulted, mirrored, .. }, actor) = (&self.actors[&id], self.backend.actor(id));
        ActorStatus {
            blueprint: actor.blueprint(),
            enabled: actor.member.enabled,
            faulted: *faulted,
            mirrored: *mirrored,
        }
    }

    pub(super) fn actor_mut(&mut self, id: Id) -> &mut Actor {
        self.actors.get_mut(&id).expect("the actor is live")
    }
}
