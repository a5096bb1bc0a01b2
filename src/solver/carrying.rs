//! Firm attachments carry particles along with a body, and report the force that this takes.
//!
//! The force has two parts. What accelerates the particles against gravity is known before the step.
//! What balances their constraints is summed in it, and is gathered only when it is asked for, or just
//! before a call would spoil the sums.

use glam::{DVec3, Vec3};

use super::Solver;
use super::bodies::mount_of;
use crate::backend::cpu::ActorMut;
use crate::backend::{Grip, Hold, Rigging};
use crate::id::Id;
use crate::math::{Pose, Real, Sweep};
use crate::motion::{Field, Screw};

/// A force on a hold, about its body's `centre` of mass.
fn about(centre: DVec3, sweep: &Sweep, hold: &Hold, force: Vec3) -> Screw {
    Screw::acting(force, (sweep.to().rotation * (hold.point - centre)).as_vec3())
}

impl Solver {
    /// Takes each actor that is awake along with its bodies, if they have jumped.
    pub(super) fn follow_jumps(&mut self) {
        for &id in self.awake.iter().take_while(|_| !self.attachments.is_empty()) {
            let mut actor = self.backend.actor_mut(id);
            if !actor.rigging().grips.is_empty() {
                let mut rigging = std::mem::take(actor.rigging());
                follow_jump(&mut actor, &mut rigging, |grip| *mount_of(&self.bodies, grip.body).sweep.from());
                *actor.rigging() = rigging;
            }
        }
    }

    /// Gives each attachment its body's motion over a step of `dt` seconds in the mean `field`.
    pub(super) fn sweep_attachments(&mut self, dt: f32, field: &Field) {
        for id in self.awake.iter().take_while(|_| !self.attachments.is_empty()) {
            let mut actor = self.backend.actor_mut(*id);
            if actor.rigging().holds.is_empty() {
                continue;
            }
            let mut rigging = std::mem::take(actor.rigging());
            for grip in rigging.grips.values_mut().filter(|grip| grip.firm) {
                let mount = mount_of(&self.bodies, grip.body);
                (grip.sweep, grip.load) = (mount.sweep, Screw::default());
                for pin in &grip.pins {
                    let hold = rigging.holds.get_mut(&pin.slot).expect("a firm grip has its holds");
                    let force = drive(hold, &grip.sweep, dt, field) - actor.get().force(pin.slot);
                    grip.load.add(&about(mount.centre, &grip.sweep, hold, force), 1.0);
                }
            }
            *actor.rigging() = rigging;
            self.actors.entry(*id).and_modify(|actor| actor.owes_reactions = true);
        }
    }

    /// Adds the constraints' part to the loads of an actor's firm attachments, if they still lack it.
    pub(super) fn settle_reactions(&mut self, id: Id) {
        if std::mem::take(&mut self.actor_mut(id).owes_reactions) {
            let ((dt, substeps), (serial, own)) = (self.last_step, self.actors[&id].paced);
            let (h, mut actor) =
                (dt / if serial == self.serial { own } else { substeps } as f32, self.backend.actor_mut(id));
            let mut grips = std::mem::take(&mut actor.rigging().grips);
            actor.get().reactions(|hold, reaction| {
                if let Some(grip) = grips.get_mut(&hold.grip) {
                    let centre = grip.body.map_or(DVec3::ZERO, |body| self.bodies[&body].mass.frame.position);
                    grip.load.add(&about(centre, &grip.sweep, hold, reaction / (dt * h)), 1.0);
                }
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
