//! Puts islands to sleep when they have come to rest, and wakes actors.

use super::Solver;
use crate::collision::Role;
use crate::id::Id;
use crate::math::Bounds;
use crate::motion::Field;

/// The seconds for which an island must be slow.
const SLEEP_DELAY: f32 = 0.5;
/// The change in the acceleration of gravity and the frame (m/s²) that wakes everything.
const JOLT: f32 = 1e-3;

/// How long an actor has been slow and has not gained speed, and its top speed since it became slow.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Calm {
    pub seconds: f32,
    pub top_speed: f32,
}

impl Calm {
    /// What gathers speed is not at rest, however weak the force on it.
    fn after(self, dt: f32, speed: f32, sleep_speed: f32) -> Self {
        match speed {
            _ if speed >= sleep_speed => Self::default(),
            _ if speed > 1.01 * self.top_speed + 1e-3 * sleep_speed => {
                Self { seconds: 0.0, top_speed: speed }
            }
            _ => Self { seconds: self.seconds + dt, ..self },
        }
    }
}

impl Solver {
    /// Notes that the host has changed an actor.
    pub(super) fn rouse(&mut self, id: Id) {
        self.actor_mut(id).calm = Calm::default();
        if self.backend.actor(id).member.asleep {
            // It may not be where it slept when the next step looks for its neighbours.
            for index in 0..self.actors[&id].plots.len() {
                let plot = *self.atlas.get(self.actors[&id].plots[index]);
                self.atlas.rouse_around(&plot);
            }
            self.wake(id);
        }
    }

    /// Has an actor take part in steps again, if it is asleep.
    pub(super) fn wake(&mut self, id: Id) {
        if self.backend.actor(id).member.asleep {
            self.backend.actor_mut(id).wake();
            self.atlas.sleepers -= 1;
            self.awake.push(id);
        }
    }

    pub(super) fn rouse_all(&mut self) {
        for index in 0..self.order.len() {
            self.actor_mut(self.order[index]).calm = Calm::default();
            self.wake(self.order[index]);
        }
    }

    /// Wakes the sleepers that the atlas has listed. Those that were `disturbed` start their wait anew.
    pub(super) fn wake_roused(&mut self, disturbed: bool) {
        while let Some(id) = self.atlas.roused.pop() {
            if self.actors.contains_key(&id) && self.backend.actor(id).member.asleep {
                self.wake(id);
                if disturbed {
                    self.actor_mut(id).calm = Calm::default();
                }
            }
        }
    }

    /// Wakes everything if gravity or the frame's forces have changed.
    pub(super) fn feel_jolts(&mut self, field: &Field) {
        if self.settings.sleep_speed > 0.0
            && (field.spin.is_some() || field.uniform.distance(self.steady_field) > JOLT)
        {
            self.steady_field = field.uniform;
            self.rouse_all();
        }
    }

    /// Ends a step of `dt` seconds.
    pub(super) fn drowse(&mut self, dt: f32) {
        let sleep_speed = self.settings.sleep_speed;
        if sleep_speed == 0.0 {
            return;
        }
        self.backend.survey();
        let mut wakeful = std::mem::take(&mut self.islands.wakeful);
        wakeful.clear();
        wakeful.resize(self.awake.len(), false);
        for rank in 0..self.awake.len() {
            let (id, actor) = (self.awake[rank], self.backend.actor(self.awake[rank]));
            if !actor.member.enabled {
                continue;
            }
            let tiles = 0..actor.blueprint().tiling.tile_count();
            let travel = tiles.fold(0.0, |most, tile| actor.survey(tile).travel.max(most));
            let mut calm = self.actors[&id].calm.after(dt, travel / dt, sleep_speed);
            if calm.seconds >= SLEEP_DELAY && self.is_stirred(id) {
                calm.seconds = 0.0;
            }
            self.actor_mut(id).calm = calm;
            wakeful[self.islands.forest.root(rank)] |= calm.seconds < SLEEP_DELAY;
        }
        for rank in 0..self.awake.len() {
            let id = self.awake[rank];
            if !wakeful[self.islands.forest.root(rank)] && self.backend.actor(id).member.enabled {
                self.settle_reactions(id);
                self.plot(id, Bounds::default(), None);
                self.backend.actor_mut(id).put_to_sleep();
                (self.atlas.sleepers, self.untidy) = (self.atlas.sleepers + 1, true);
            }
        }
        self.islands.wakeful = wakeful;
    }

    /// Whether a body that moves holds an actor, or has a collider near it.
    fn is_stirred(&self, id: Id) -> bool {
        let actor = self.backend.actor(id);
        let stirs = |body: Option<Id>| body.is_some_and(|body| self.bodies[&body].stirs());
        let mut stirred = actor.member.rigging.grips.values().any(|grip| stirs(grip.body));
        for tile in 0..actor.blueprint().tiling.tile_count() {
            self.world.query(&self.tile_bounds(id, tile), |_, placed| {
                let moves = stirs(placed.mount.body) || self.deforming.contains(&placed.id);
                stirred |=
                    moves && placed.collider.role != Role::Trigger && actor.member.may_meet(&placed.collider);
            });
        }
        stirred
    }
}
