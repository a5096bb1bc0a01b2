//! A digest of everything that decides a solver's future. Handles, threads, the instruction set and the
//! layout decide nothing, and are left out; objects count in order of creation.

use bytemuck::Pod;
use glam::Vec3;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::{Settings, Solver};
use crate::constraint::Kind;
use crate::id::Id;
use crate::math::{Pose, Sweep};

/// Adding zero turns -0 into 0, whose sign may differ between instruction sets and affects nothing else.
struct Digest(Xxh3Default);

impl Digest {
    fn exact<T: Pod>(&mut self, values: &[T]) {
        self.0.update(bytemuck::cast_slice(values));
    }

    fn floats<const N: usize>(&mut self, values: [f32; N]) {
        self.exact(&values.map(|value| value + 0.0));
    }

    fn vectors<const N: usize>(&mut self, values: [Vec3; N]) {
        self.exact(&values.map(|value| value + 0.0));
    }

    fn pose(&mut self, pose: &Pose) {
        self.exact(&[pose.position + 0.0]);
        self.exact(&pose.rotation.to_array().map(|value| value + 0.0));
    }

    fn sweep(&mut self, sweep: &Sweep) {
        self.pose(sweep.from());
        self.pose(sweep.to());
    }
}

fn in_order<T>(objects: &FxHashMap<Id, T>) -> Vec<Id> {
    let mut ids: Vec<Id> = objects.keys().copied().collect();
    ids.sort_unstable();
    ids
}

impl Solver {
    pub fn state_hash(&mut self) -> u64 {
        self.follow_pins();
        let mut digest = Digest(Xxh3Default::new());
        self.hash_parameters(&mut digest);

        let bodies = in_order(&self.bodies);
        let number =
            |body: Option<Id>| body.and_then(|id| bodies.binary_search(&id).ok()).map_or(0, |n| n as u32 + 1);
        bodies.iter().for_each(|id| digest.sweep(&self.bodies[id].sweep));
        for (body, key) in in_order(&self.colliders).iter().map(|id| self.colliders[id]) {
            let collider = &self.world.get(key).collider;
            digest.exact(&[number(body), collider.shape.form as u32]);
            digest.vectors([collider.shape.half_extents]);
            digest.floats([collider.shape.radius, collider.friction.stick, collider.friction.slide]);
            digest.pose(&collider.pose);
        }
        for id in in_order(&self.actors) {
            self.hash_actor(id, &mut digest);
            let rigging = &self.backend.actor(id).member.rigging;
            for grip in rigging.grips.values() {
                digest.exact(&[number(grip.body)]);
                digest.exact(&grip.slots);
                digest.pose(grip.sweep.to());
            }
            for hold in rigging.holds.values() {
                digest.floats([hold.inverse_mass]);
                digest.exact(&[hold.point + 0.0]);
            }
        }
        digest.0.digest()
    }

    fn hash_parameters(&self, digest: &mut Digest) {
        let Settings {
            substeps,
            gravity,
            gravity_in_world,
            damping,
            max_speed,
            escape_speed,
            linear_inertia_scale,
            angular_inertia_scale,
            profile: _,
        } = self.settings;
        digest.exact(&[substeps, gravity_in_world.into(), self.indices.capacity() as u32]);
        digest.vectors([gravity]);
        digest.floats([
            damping,
            max_speed,
            escape_speed,
            linear_inertia_scale,
            angular_inertia_scale,
            self.pace,
        ]);
        for evaluation in self.evaluations {
            digest.exact(&[evaluation.enabled.into(), evaluation.averaged.into(), evaluation.iterations]);
            digest.floats([evaluation.relaxation]);
        }
        digest.sweep(&self.frame.sweep);
        digest.exact(&[self.frame.linear_velocity + 0.0, self.frame.angular_velocity + 0.0]);
    }

    fn hash_actor(&self, id: Id, digest: &mut Digest) {
        let actor = self.backend.actor(id);
        let member = actor.member;
        digest.exact(&self.actors[&id].indices);
        digest.exact(&[member.enabled, actor.blueprint().retraced].map(u32::from));
        digest.vectors([member.origin]);
        digest.floats([member.friction.stick, member.friction.slide]);
        digest.floats(member.rest_scales);
        digest.floats([actor.blueprint().tethering.as_ref().map_or(-1.0, |tethering| tethering.slack)]);
        for &slot in actor.blueprint().tiling.slots() {
            let scalars = Vec3::new(actor.inverse_mass(slot), actor.radius(slot), 0.0);
            digest.vectors([actor.local(slot), actor.velocity(slot), actor.force(slot), scalars]);
        }
        for table in Kind::ALL.map(|kind| actor.table(kind)) {
            digest.exact(table.corners());
            digest.exact(table.rests());
            digest.exact(table.compliances());
        }
    }
}
