//! Attachments carry particles along with a body, and report the force that this takes.
//!
//! The force has two parts. What accelerates the particles against gravity is known before the step.
//! What balances their constraints is summed in it, and is gathered only when it is asked for, or just
//! before a call would spoil the sums.

use glam::Vec3;

use super::Solver;
use crate::backend::{Grip, Hold};
use crate::error::{Nth, Result, ensure, within};
use crate::id::Id;
use crate::math::Real;
use crate::motion::Field;

pub(super) struct Attachment {
    pub actor: Id,
    /// None: the solver's frame.
    pub body: Option<Id>,
}

impl Solver {
    /// Holds particles where they now are. A particle may be named twice, as seam twins would name it.
    pub fn attach(&mut self, actor_id: Id, particles: &[u32], body: Option<Id>) -> Result<Id> {
        ensure!(
            !particles.is_empty(),
            InvalidArgument,
            "particle_count is 0; an attachment needs a particle"
        );
        let (actor, sweep) = (self.backend.actor(actor_id), self.sweep_of(body));
        let slots = actor.blueprint().tiling.slots();
        let mut holds = Vec::with_capacity(particles.len());
        for (i, &particle) in particles.iter().enumerate() {
            let slot = slots[within(Nth("particles", i), particle as usize, 0..=slots.len() - 1)?];
            let inverse_mass = actor.inverse_mass(slot);
            let taken =
                inverse_mass == 0.0 && actor.member.grips.iter().any(|grip| grip.find(slot).is_some());
            ensure!(
                !taken,
                InvalidArgument,
                "particles[{i}] is {particle}, which another attachment already holds"
            );
            let point = sweep.from().unapply(actor.exact_position(slot));
            holds.push(Hold { slot, point, inverse_mass, velocity: actor.velocity(slot) });
        }
        holds.sort_unstable_by_key(|hold| hold.slot);
        holds.dedup_by_key(|hold| hold.slot);

        self.settle_reactions(actor_id);
        let (id, mut actor) = (Id::fresh(), self.backend.actor_mut(actor_id));
        holds.iter().for_each(|hold| actor.set_inverse_mass(hold.slot, 0.0));
        actor.grips().push(Grip { id, sweep, holds, force: Vec3::ZERO });
        self.attachments.insert(id, Attachment { actor: actor_id, body });
        if let Some(body) = body {
            self.body_mut(body).attachments.insert(id);
        }
        self.repinned.insert(actor_id);
        Ok(id)
    }

    /// Releases the particles, which keep their velocity.
    pub fn detach(&mut self, id: Id) {
        let actor_id = self.attachments[&id].actor;
        let mut actor = self.backend.actor_mut(actor_id);
        let released: Vec<Grip> = actor.grips().extract_if(.., |grip| grip.id == id).collect();
        released
            .iter()
            .flat_map(|grip| &grip.holds)
            .for_each(|hold| actor.set_inverse_mass(hold.slot, hold.inverse_mass));
        self.unlist_attachment(id);
        self.repinned.insert(actor_id);
    }

    pub(super) fn unlist_attachment(&mut self, id: Id) {
        if let Some(Attachment { body: Some(body), .. }) = self.attachments.remove(&id) {
            self.body_mut(body).attachments.remove(&id);
        }
    }

    /// The mean force on the attachment's particles in the last step.
    pub fn attachment_force(&mut self, id: Id) -> Vec3 {
        let actor = self.attachments[&id].actor;
        self.settle_reactions(actor);
        self.backend
            .actor(actor)
            .member
            .grips
            .iter()
            .filter(|grip| grip.id == id)
            .map(|grip| grip.force)
            .sum()
    }

    /// Gives each attachment its body's motion over a step of `dt` seconds in the mean `field`.
    pub(super) fn sweep_attachments(&mut self, dt: f32, field: &Field) {
        for (&id, attachment) in &self.attachments {
            let sweep = self.sweep_of(attachment.body);
            let mut actor = self.backend.actor_mut(attachment.actor);
            let mut grips = std::mem::take(actor.grips());
            let enabled = actor.get().member.enabled;
            for grip in grips.iter_mut().filter(|grip| grip.id == id) {
                (grip.sweep, grip.force) = (sweep, Vec3::ZERO);
                for hold in grip.holds.iter_mut().filter(|_| enabled) {
                    let (from, to) = (sweep.from().apply(hold.point), sweep.to().apply(hold.point));
                    let velocity = (to - from).as_vec3() / dt;
                    let gain = velocity - std::mem::replace(&mut hold.velocity, velocity);
                    let acceleration = gain / dt - field.at(from.midpoint(to).as_vec3(), velocity);
                    grip.force +=
                        acceleration * 1.0.div_or_zero(hold.inverse_mass) - actor.get().force(hold.slot);
                }
            }
            *actor.grips() = grips;
            self.actors.entry(attachment.actor).and_modify(|actor| actor.unsettled = enabled);
        }
    }

    /// Adds the constraints' part to the forces of an actor's attachments, if they still lack it.
    pub(super) fn settle_reactions(&mut self, id: Id) {
        if !std::mem::take(&mut self.actor_mut(id).unsettled) {
            return;
        }
        let (dt, h) = self.last_step;
        for index in 0..self.backend.actor(id).member.grips.len() {
            let actor = self.backend.actor(id);
            let reaction = actor.reaction(&actor.member.grips[index]);
            self.backend.actor_mut(id).grips()[index].force += reaction / (dt * h);
        }
    }
}
