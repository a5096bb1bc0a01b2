//! Firm attachments carry particles along with a body, and report the force that this takes.
//!
//! The force has two parts. What accelerates the particles against gravity is known before the step.
//! What balances their constraints is summed in it, and is gathered only when it is asked for, or just
//! before a call would spoil the sums.

use glam::{DVec3, Vec3};

use super::Solver;
use super::bodies::mount_of;
use crate::backend::Hold;
use crate::collision::{Role, World};
use crate::constraint::material::Filter;
use crate::id::Id;
use crate::math::{Bounds, Real, Sweep};
use crate::motion::{Field, Screw};

/// Seconds too few for drag to tell.
const INSTANT: f32 = 1e-6;

/// A force on a hold, about its body's `centre` of mass.
fn about(centre: DVec3, sweep: &Sweep, hold: &Hold, force: Vec3) -> Screw {
    Screw::acting(force, (sweep.to().rotation * (hold.point - centre)).as_vec3())
}

impl Solver {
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
                    let (filter, force) =
                        (actor.get().member.coats.of(pin.slot).filter, actor.get().force(pin.slot));
                    let field = Field {
                        uniform: field.uniform + blown(&self.world, hold, &grip.sweep, filter, dt),
                        ..*field
                    };
                    let force = drive(hold, &grip.sweep, dt, &field) - force;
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
            let ((dt, substeps), (serial, own)) = (self.last_step, self.actors[&id].refinement.last);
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

/// The acceleration that zones would give a hold, as a step of `dt` seconds begins.
fn blown(world: &World, hold: &Hold, sweep: &Sweep, filter: Filter, dt: f32) -> Vec3 {
    let mut sum = DVec3::ZERO;
    if world.census().zones > 0 {
        let place = sweep.from().apply(hold.point);
        world.query(&Bounds::around(place, DVec3::ZERO), |_, placed| {
            let Role::Zone(zone) = placed.collider.role else { return };
            let obstacle = placed.course.passage(place, Default::default()).at(0.0, 1.0 / dt, true);
            let (frame, depth) =
                (obstacle.frame, obstacle.touch(placed.collider.shape.form, Vec3::ZERO.into(), 0.0).depth);
            if depth > 0.0 && filter.meets(placed.collider.coat.filter) {
                let kick = zone.kick(
                    frame.localise(Vec3::ZERO.into()),
                    depth,
                    frame.turn_in(hold.velocity.into()),
                    INSTANT,
                );
                sum += Vec3::from(frame.turn_out(kick)).as_dvec3();
            }
        });
    }
    sum.as_vec3() / INSTANT
}
