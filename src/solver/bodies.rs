//! Bodies, which stand for the host's transforms and rigid bodies.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Solver;
use super::dynamics::Dynamics;
use crate::collision::Mount;
use crate::error::{Result, ensure};
use crate::id::Id;
use crate::math::{Pose, Sweep};
use crate::motion::{Mass, Screw};

#[derive(Default)]
pub(super) struct Body {
    /// With mass, it is the stand-in's.
    pub sweep: Sweep,
    pub mass: Mass,
    /// Present exactly if it has mass.
    pub dynamics: Option<Dynamics>,
    /// Keys in the solver's world.
    pub colliders: BTreeSet<usize>,
    pub attachments: BTreeSet<Id>,
    /// The mean force that it put on particles in the last step, by all but its present firm grips. It is summed on demand.
    pub load: Screw,
    /// Whether it is listed in `Solver::restless`.
    restless: bool,
}

impl Body {
    /// Whether it keeps what it touches awake in this step.
    pub fn stirs(&self) -> bool {
        self.dynamics.as_ref().map_or(self.restless, |dynamics| dynamics.stirs)
    }
}

/// With no body, that of the solver's frame in itself.
pub(super) fn mount_of(bodies: &FxHashMap<Id, Body>, body: Option<Id>) -> Mount {
    body.map_or_else(Mount::default, |id| {
        let Body { sweep, mass, dynamics, .. } = &bodies[&id];
        Mount { body, sweep: *sweep, centre: mass.frame.position, has_mass: dynamics.is_some() }
    })
}

impl Solver {
    pub fn add_body(&mut self, pose: Pose, mass: Mass) -> Id {
        let id = Id::fresh();
        self.bodies.insert(id, Body::default());
        self.define_body(id, pose, mass);
        id
    }

    /// Teleports a body, at rest, and gives it another mass or none.
    pub fn define_body(&mut self, id: Id, pose: Pose, mass: Mass) {
        self.settle_loads();
        let body = self.body_mut(id);
        (body.mass, body.dynamics) = (mass, (mass.inverse > 0.0).then(|| Dynamics::new(pose)));
        let (colliders, attachments) = (body.colliders.clone(), body.attachments.clone());
        match mass.inverse > 0.0 {
            true => self.massive.insert(id),
            false => self.massive.remove(&id),
        };
        self.teleport_body(id, pose);
        for key in colliders {
            let placed = self.world.get(key);
            self.define_collider(placed.id, Some(id), placed.collider.clone());
        }
        attachments.into_iter().for_each(|attachment| self.regrip(attachment));
    }

    /// Removes a body with its colliders and attachments.
    pub fn remove_body(&mut self, id: Id) {
        while let Some(&attachment) = self.bodies[&id].attachments.first() {
            self.detach(attachment);
        }
        while let Some(&key) = self.bodies[&id].colliders.first() {
            self.remove_collider(self.world.get(key).id);
        }
        self.bodies.remove(&id);
        self.massive.remove(&id);
    }

    /// Refuses a body that has mass, or one that has none.
    pub fn check_mass(&self, name: impl std::fmt::Display, id: Id, wanted: bool) -> Result {
        let (has, call) = if wanted { ("no mass", "move") } else { ("mass", "set_states") };
        let fits = self.bodies[&id].dynamics.is_some() == wanted;
        ensure!(fits, InvalidArgument, "{name} has {has}; use sinew_bodies_{call}");
        Ok(())
    }

    /// Sets the pose that a body without mass sweeps to by the next step's end.
    pub fn move_body(&mut self, id: Id, pose: Pose) {
        self.stir(id, |sweep| sweep.aim(pose));
    }

    pub fn teleport_body(&mut self, id: Id, pose: Pose) {
        self.body_mut(id).dynamics.iter_mut().for_each(|dynamics| dynamics.teleport(pose));
        self.stir(id, |sweep| *sweep = Sweep::still(pose));
    }

    pub(super) fn stir(&mut self, id: Id, change: impl FnOnce(&mut Sweep)) {
        let body = self.body_mut(id);
        let before = body.sweep;
        change(&mut body.sweep);
        if body.sweep != before && !std::mem::replace(&mut body.restless, true) {
            self.restless.push(id);
        }
    }

    /// Gives colliders their bodies' motion over the coming step, and wakes what that disturbs.
    pub(super) fn sweep_bodies(&mut self) {
        for body in self.restless.iter().filter_map(|id| self.bodies.get(id)) {
            for &key in &body.colliders {
                if body.stirs() {
                    self.atlas.disturb(self.world.get(key));
                }
                self.world.sweep(key, body.sweep);
                if body.stirs() {
                    self.atlas.disturb(self.world.get(key));
                }
            }
            if body.stirs() {
                body.attachments
                    .iter()
                    .for_each(|attachment| self.atlas.rouse(self.attachments[attachment].actor));
            }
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
