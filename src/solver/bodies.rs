//! Bodies, which stand for the host's transforms, and the colliders on them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Solver;
use crate::collision::Collider;
use crate::id::Id;
use crate::math::{Pose, Sweep};

#[derive(Default)]
pub(super) struct Body {
    pub sweep: Sweep,
    /// Keys in the solver's world.
    colliders: BTreeSet<usize>,
    pub attachments: BTreeSet<Id>,
    /// Whether it is listed in `Solver::restless`.
    restless: bool,
}

/// A body's motion over the coming step; with no body, that of the solver's frame in itself.
pub(super) fn sweep_of(bodies: &FxHashMap<Id, Body>, body: Option<Id>) -> Sweep {
    body.map_or_else(Sweep::default, |id| bodies[&id].sweep)
}

impl Solver {
    pub fn add_body(&mut self, pose: Pose) -> Id {
        let id = Id::fresh();
        self.bodies.insert(id, Body { sweep: Sweep::still(pose), ..Body::default() });
        id
    }

    /// Removes a body with its colliders and attachments.
    pub fn remove_body(&mut self, id: Id) {
        std::mem::take(&mut self.body_mut(id).attachments)
            .into_iter()
            .for_each(|attachment| self.detach(attachment));
        for key in self.bodies.remove(&id).into_iter().flat_map(|body| body.colliders) {
            self.colliders.remove(&self.world.remove(key).id);
        }
    }

    /// Sets the pose that a body sweeps to by the next step's end.
    pub fn move_body(&mut self, id: Id, pose: Pose) {
        self.stir(id, |sweep| sweep.aim(pose));
    }

    pub fn teleport_body(&mut self, id: Id, pose: Pose) {
        self.stir(id, |sweep| *sweep = Sweep::still(pose));
    }

    fn stir(&mut self, id: Id, change: impl FnOnce(&mut Sweep)) {
        let body = self.body_mut(id);
        let before = body.sweep;
        change(&mut body.sweep);
        if body.sweep != before && !std::mem::replace(&mut body.restless, true) {
            self.restless.push(id);
        }
    }

    /// With no body, the collider is fixed in the solver's frame.
    pub fn add_collider(&mut self, body: Option<Id>, collider: Collider) -> Id {
        let id = Id::fresh();
        let key = self.world.insert(id, collider, &sweep_of(&self.bodies, body));
        self.colliders.insert(id, (body, key));
        if let Some(body) = body {
            self.body_mut(body).colliders.insert(key);
        }
        id
    }

    pub fn remove_collider(&mut self, id: Id) {
        if let Some((body, key)) = self.colliders.remove(&id) {
            self.world.remove(key);
            if let Some(body) = body {
                self.body_mut(body).colliders.remove(&key);
            }
        }
    }

    /// Gives colliders their bodies' motion over the coming step.
    pub(super) fn sweep_colliders(&mut self) {
        for body in self.restless.iter().filter_map(|id| self.bodies.get(id)) {
            body.colliders.iter().for_each(|&key| self.world.sweep(key, &body.sweep));
        }
    }

    /// Ends a step. A body that moved in it stays listed for one more, in which its colliders stop.
    pub(super) fn land_bodies(&mut self) {
        self.restless.retain(|id| {
            self.bodies.get_mut(id).is_some_and(|body| {
                body.restless = !body.sweep.is_still();
                body.sweep.arrive();
                body.restless
            })
        });
    }

    pub(super) fn body_mut(&mut self, id: Id) -> &mut Body {
        self.bodies.get_mut(&id).expect("the body is live")
    }
}
