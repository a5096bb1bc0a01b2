//! Attachments carry particles along with a body, and report the force that this takes.
//!
//! The force has two parts. What accelerates the particles against gravity is known before the step.
//! What balances their constraints is summed in it, and is gathered only when it is asked for, or just
//! before a call would spoil the sums.

use std::collections::BTreeMap;

use glam::Vec3;

use super::Solver;
use super::bodies::sweep_of;
use crate::backend::cpu::ActorMut;
use crate::backend::{Grip, Hold, Rigging};
use crate::error::{Nth, Result, ensure, within};
use crate::id::Id;
use crate::math::{Pose, Real, Sweep};
use crate::motion::Field;

impl Solver {
    /// Holds particles where they now are. A particle may be named twice, as seam twins would name it.
    pub fn attach(&mut self, actor_id: Id, particles: &[u32], body: Option<Id>) -> Result<Id> {
        ensure!(
            !particles.is_empty(),
            InvalidArgument,
            "particle_count is 0; an attachment needs a particle"
        );
        let (actor, sweep) =
            (self.backend.actor(actor_id), Sweep::still(*sweep_of(&self.bodies, body).from()));
        let (id, slots) = (Id::fresh(), actor.blueprint().tiling.slots());
        let mut holds = BTreeMap::new();
        for (i, &particle) in particles.iter().enumerate() {
            let slot = slots[within(Nth("particles", i), particle as usize, 0..=slots.len() - 1)?];
            let free = !actor.member.rigging.holds.contains_key(&slot);
            ensure!(
                free,
                InvalidArgument,
                "particles[{i}] is {particle}, which another attachment already holds"
            );
            let point = sweep.from().unapply(actor.exact_position(slot));
            holds.insert(
                slot,
                Hold {
                    grip: id,
                    point,
                    inverse_mass: actor.inverse_mass(slot),
                    velocity: actor.velocity(slot),
                },
            );
        }

        self.settle_reactions(actor_id);
        let mut actor = self.backend.actor_mut(actor_id);
        holds.keys().for_each(|&slot| actor.set_inverse_mass(slot, 0.0));
        actor
            .rigging()
            .grips
            .insert(id, Grip { body, sweep, slots: holds.keys().copied().collect(), force: Vec3::ZERO });
        actor.rigging().holds.extend(holds);
        self.attachments.insert(id, actor_id);
        if let Some(body) = body {
            self.body_mut(body).attachments.insert(id);
        }
        self.rigged.insert(actor_id);
        self.repinned.insert(actor_id);
        Ok(id)
    }

    /// Releases the particles, which keep their velocity.
    pub fn detach(&mut self, id: Id) {
        let actor_id = self.attachments.remove(&id).expect("the attachment is live");
        let mut actor = self.backend.actor_mut(actor_id);
        let grip = actor.rigging().grips.remove(&id).expect("an attachment has a grip");
        for slot in grip.slots {
            let hold = actor.rigging().holds.remove(&slot).expect("a grip has its holds");
            actor.set_inverse_mass(slot, hold.inverse_mass);
        }
        if actor.rigging().grips.is_empty() {
            self.rigged.remove(&actor_id);
        }
        if let Some(body) = grip.body {
            self.body_mut(body).attachments.remove(&id);
        }
        self.repinned.insert(actor_id);
    }

    /// The mean force on the attachment's particles in the last step.
    pub fn attachment_force(&mut self, id: Id) -> Vec3 {
        let actor = self.attachments[&id];
        self.settle_reactions(actor);
        self.backend.actor(actor).member.rigging.grips[&id].force
    }

    /// Gives each attachment its body's motion over a step of `dt` seconds in the mean `field`.
    pub(super) fn sweep_attachments(&mut self, dt: f32, field: &Field) {
        for id in &self.rigged {
            let mut actor = self.backend.actor_mut(*id);
            let (mut rigging, enabled) = (std::mem::take(actor.rigging()), actor.get().member.enabled);
            rigging.grips.values_mut().for_each(|grip| grip.force = Vec3::ZERO);
            if enabled {
                follow_jump(&mut actor, &mut rigging, |grip| *sweep_of(&self.bodies, grip.body).from());
                for grip in rigging.grips.values_mut() {
                    grip.sweep = sweep_of(&self.bodies, grip.body);
                    for slot in &grip.slots {
                        let hold = rigging.holds.get_mut(slot).expect("a grip has its holds");
                        grip.force += drive(hold, &grip.sweep, dt, field) - actor.get().force(*slot);
                    }
                }
            }
            *actor.rigging() = rigging;
            self.actors.entry(*id).and_modify(|actor| actor.owes_reactions = enabled);
        }
    }

    /// Adds the constraints' part to the forces of an actor's attachments, if they still lack it.
    pub(super) fn settle_reactions(&mut self, id: Id) {
        if std::mem::take(&mut self.actor_mut(id).owes_reactions) {
            let ((dt, h), mut actor) = (self.last_step, self.backend.actor_mut(id));
            let mut grips = std::mem::take(&mut actor.rigging().grips);
            actor.get().reactions(|grip, reaction| {
                _ = grips.entry(grip).and_modify(|grip| grip.force += reaction / (dt * h))
            });
            actor.rigging().grips = grips;
        }
    }
}

/// Gives a hold its velocity over the coming step, and returns the force that this takes in `field`.
fn drive(hold: &mut Hold, sweep: &Sweep, dt: f32, field: &Field) -> Vec3 {
    let (from, to) = (sweep.from().apply(hold.point), sweep.to().apply(hold.point));
    let velocity = (to - from).as_vec3() / dt;
    let gain = velocity - std::mem::replace(&mut hold.velocity, velocity);
    (gain / dt - field.at(from.midpoint(to).as_vec3(), velocity)) * 1.0.div_or_zero(hold.inverse_mass)
}

/// If all that holds an actor has jumped since its last step, by a teleport or while it was disabled, takes the
/// whole actor along with its oldest attachment. Left behind, it would be whipped after them.
fn follow_jump(actor: &mut ActorMut, rigging: &mut Rigging, now: impl Fn(&Grip) -> Pose) {
    let slots = 0..actor.get().blueprint().len() as u32;
    let pinned = |slot| actor.get().inverse_mass(slot) == 0.0 && !rigging.holds.contains_key(&slot);
    if rigging.grips.values().any(|grip| now(grip) == *grip.sweep.to()) || slots.clone().any(pinned) {
        return;
    }
    let Some((from, to)) = rigging.grips.values().next().map(|grip| (*grip.sweep.to(), now(grip))) else {
        return;
    };
    let turn = (to.rotation * from.rotation.conjugate()).as_quat();
    actor.place(|actor, slot| to.apply(from.unapply(actor.exact_position(slot))));
    slots.for_each(|slot| actor.set_velocity(slot, turn * actor.get().velocity(slot)));
    rigging.holds.values_mut().for_each(|hold| hold.velocity = turn * hold.velocity);
}
