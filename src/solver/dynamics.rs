//! Bodies with mass: the host's state of each, its stand-in, and the impulses that the host is owed.

use glam::DVec3;

use super::Solver;
use crate::id::Id;
use crate::math::{Pose, Sweep};
use crate::motion::{Brace, Mass, Screw, StandIn};

/// A body is at rest until its velocity has changed by this share of `sleep_speed`, or it has drifted so many metres
/// or radians. That is far stricter than for particles, because sleepers keep pushing it with their last force. A host
/// that substeps may give a body at rest a steady velocity.
const REST: (f64, f64) = (0.01, 1e-4);
/// A host's pose is a jump if it is further from the stand-in's than their speeds explain, by so many metres or radians.
const JUMP: f64 = 0.05;

/// A body that the host has held up under a load resists the next one as if it had this many times that load's mass. Made
/// immovable, it would be flung if what holds it were soft.
const BRACING: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Dynamics {
    /// As the host last gave them.
    pub pose: Pose,
    pub velocity: Screw,
    /// Whether that was since the last step.
    pub fresh: bool,
    /// Where the last step left the stand-in, if any particle could feel it.
    pub felt: Option<Pose>,
    /// The velocity that the last step began with, if there was one.
    pub began: Option<Screw>,
    /// The share of gravity that the host let act in each of the last two steps. A body that rests on the host's
    /// ground has none, and its stand-in must not sink from under what lies on it.
    pub falls: [f64; 2],
    /// Its state when it last stirred.
    pub rest: (Pose, Screw),
    pub stirs: bool,
    pub stand_in: StandIn,
}

impl Dynamics {
    pub fn new(pose: Pose) -> Self {
        let stand_in = StandIn::driven(Sweep::still(pose), DVec3::ZERO, 1.0);
        Self {
            pose,
            velocity: Screw::default(),
            fresh: true,
            felt: None,
            began: None,
            falls: [1.0; 2],
            rest: (pose, Screw::default()),
            stirs: true,
            stand_in,
        }
    }

    pub fn teleport(&mut self, pose: Pose) {
        (self.pose, self.felt, self.fresh) = (pose, None, true);
    }

    /// Makes the stand-in for a step of `dt` seconds, after one of `last_dt` in which the body bore `load`.
    fn launch(
        &mut self,
        mass: &Mass,
        load: &Screw,
        gravity: DVec3,
        [last_dt, dt]: [f64; 2],
        sleep_speed: f64,
    ) {
        let (gravity, velocity) = (gravity * mass.gravity_scale, self.velocity);
        let began = self.began.replace(velocity);
        if let Some(began) = began.filter(|_| gravity != DVec3::ZERO) {
            let acceleration = (velocity.linear - began.linear) / last_dt + load.linear * mass.inverse;
            self.falls =
                [self.falls[1], (acceleration.dot(gravity) / gravity.length_squared()).clamp(0.0, 1.0)];
        }
        let speeds = |velocity: Screw| [velocity.linear.length(), velocity.angular.length()];
        let gaps = |from: Pose| {
            let gap = Sweep::between(from, self.pose);
            [gap.travel().length(), gap.turn().length()]
        };
        let (mut change, drift) = (velocity, gaps(self.rest.0));
        change.add(&self.rest.1, -1.0);
        let [now, before, change] = [velocity, began.unwrap_or_default(), change].map(speeds);
        let explained =
            |gaps: [f64; 2]| (0..2).all(|i| gaps[i] <= 2.0 * (now[i] + before[i]) * last_dt + JUMP);
        let felt = self.felt.take().filter(|&felt| explained(gaps(felt))).unwrap_or(self.pose);
        self.stirs = change[0].max(change[1]) > REST.0 * sleep_speed || drift[0].max(drift[1]) > REST.1;
        self.rest = if self.stirs { (self.pose, velocity) } else { self.rest };
        // One bounce is not support.
        let acceleration = gravity * self.falls[0].max(self.falls[1]);
        self.stand_in = StandIn::free(mass, [felt, self.pose], velocity, acceleration, dt as f32);
        let up = -gravity.normalize_or_zero();
        let borne = BRACING * load.linear.dot(up) * mass.inverse / gravity.length();
        if self.falls[0].max(self.falls[1]) < 0.05 && borne > 1.0 {
            self.stand_in.brace = Brace { up: up.as_vec3(), share: (1.0 - 1.0 / borne) as f32 };
        }
        self.fresh = false;
    }
}

impl Solver {
    /// The body must have mass.
    pub fn set_body_state(&mut self, id: Id, pose: Pose, velocity: Screw) {
        if let Some(dynamics) = &mut self.body_mut(id).dynamics {
            (dynamics.pose, dynamics.velocity, dynamics.fresh) = (pose, velocity, true);
        }
    }

    /// Where a body is, to be attached to: with mass, where the host has put it since the last step, or else where that
    /// left it. Its stand-in will start from there, unless others already hold it.
    pub(super) fn grasp(&mut self, id: Id) -> Pose {
        let body = self.body_mut(id);
        let Some(dynamics) = &mut body.dynamics else { return *body.sweep.from() };
        let pose = if dynamics.fresh { dynamics.pose } else { *body.sweep.from() };
        if body.attachments.is_empty() {
            dynamics.felt = Some(pose);
        }
        pose
    }

    /// What particles did to a body in the last step.
    pub fn body_impulse(&mut self, id: Id) -> Screw {
        self.settle_loads();
        let (mut load, attachments) =
            (self.bodies[&id].load, std::mem::take(&mut self.body_mut(id).attachments));
        for attachment in &attachments {
            let actor = self.attachments[attachment].actor;
            self.settle_reactions(actor);
            let grip = &self.backend.actor(actor).member.rigging.grips[attachment];
            load.add(&grip.load, f64::from(u8::from(grip.firm)));
        }
        self.body_mut(id).attachments = attachments;
        load.scaled(-f64::from(self.last_step.0))
    }

    /// Sums each body's load, if that has not been done since the last step. Do so before removing any part of it.
    pub(super) fn settle_loads(&mut self) {
        if !std::mem::take(&mut self.owes_loads) || self.bodies.is_empty() {
            return;
        }
        self.bodies.values_mut().for_each(|body| body.load = Screw::default());
        for member in
            self.order.iter().map(|&id| self.backend.actor(id).member).filter(|member| member.enabled)
        {
            let contacts = member.tallies.iter().filter_map(|tally| {
                Some((self.world.get(*self.colliders.get(&tally.other)?).mount.body?, &tally.load))
            });
            let ties = member
                .rigging
                .grips
                .values()
                .filter_map(|grip| Some((grip.body.filter(|_| !grip.firm)?, &grip.load)));
            for (body, load) in contacts.chain(ties) {
                self.bodies.entry(body).and_modify(|body| body.load.add(load, 1.0));
            }
        }
    }

    /// Sends each body with mass on its way through a step of `dt` seconds.
    pub(super) fn launch_bodies(&mut self, dt: f32) {
        if self.massive.is_empty() {
            return;
        }
        self.settle_loads();
        let (gravity, massive) = (self.gravity(0.5).as_dvec3(), std::mem::take(&mut self.massive));
        let (times, sleep_speed) = ([self.last_step.0, dt].map(f64::from), self.settings.sleep_speed.into());
        for &id in &massive {
            let body = self.body_mut(id);
            let Some(dynamics) = &mut body.dynamics else { continue };
            dynamics.launch(&body.mass, &body.load, gravity, times, sleep_speed);
            let sweep = Sweep::between(*dynamics.stand_in.stride.from(), dynamics.stand_in.pose(1.0));
            self.stir(id, |old| *old = sweep);
        }
        self.massive = massive;
    }

    /// Takes back a body's stand-in at the end of a step.
    pub(super) fn recall(&mut self, id: Id, pose: Pose) {
        if let Some(dynamics) = &mut self.body_mut(id).dynamics {
            dynamics.felt = Some(pose).filter(|pose| pose.position.is_finite() && pose.rotation.is_finite());
            let pose = dynamics.felt.unwrap_or(dynamics.pose);
            self.stir(id, |sweep| sweep.aim(pose));
        }
    }
}
