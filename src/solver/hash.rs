//! A digest of everything that decides a solver's future. Handles, threads, the instruction set and the
//! layout decide nothing, and are left out; objects count in order of creation.

use bytemuck::Pod;
use glam::Vec3;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::dynamics::Dynamics;
use super::{Flags, Settings, Solver};
use crate::collision::{Placed, Role};
use crate::constraint::Kind;
use crate::constraint::material::{Coat, MaterialWords};
use crate::id::Id;
use crate::math::{Pose, Sweep};
use crate::motion::{Screw, Zone};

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

    fn screw(&mut self, screw: &Screw) {
        self.exact(&[screw.linear + 0.0, screw.angular + 0.0]);
    }

    fn coat(&mut self, coat: &Coat) {
        self.exact(&[coat.filter]);
        self.exact(&[MaterialWords::from(coat.material)]);
    }

    fn dynamics(&mut self, dynamics: &Dynamics) {
        let Dynamics { pose, velocity, fresh, felt, began, falls, rest, stirs: _, stand_in: _ } = dynamics;
        [pose, &rest.0].into_iter().chain(felt).for_each(|pose| self.pose(pose));
        [velocity, &rest.1].into_iter().chain(began).for_each(|velocity| self.screw(velocity));
        self.exact(&[u32::from(*fresh)]);
        self.exact(&falls.map(|share| share + 0.0));
    }

    fn collider(&mut self, Placed { collider, .. }: &Placed) {
        let shape = &collider.shape;
        self.exact(&[shape.form as u32, u32::from(collider.role == Role::Trigger)]);
        self.vectors([shape.half_extents]);
        self.floats([shape.radius, shape.slope]);
        self.pose(&collider.pose);
        self.coat(&collider.coat);
        if let Some((geometry, fit)) = &shape.geometry {
            self.exact(&[geometry.digest(), fit.inverted.into()]);
            self.vectors([fit.scale]);
        }
        if let Role::Zone(Zone { acceleration, radial, vortex, wind, drag, falloff }) = collider.role {
            self.vectors([acceleration.into(), wind.into()]);
            self.floats([radial, vortex, drag, falloff]);
        }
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
        self.settle_loads();
        let mut digest = Digest(Xxh3Default::new());
        self.hash_parameters(&mut digest);

        let bodies = in_order(&self.bodies);
        let number =
            |body: Option<Id>| body.and_then(|id| bodies.binary_search(&id).ok()).map_or(0, |n| n as u32 + 1);
        for body in bodies.iter().map(|id| &self.bodies[id]) {
            digest.sweep(&body.sweep);
            digest.pose(&body.mass.frame);
            digest.exact(&[body.mass.inverse, body.mass.gravity_scale + 0.0]);
            digest.exact(&[body.mass.inverse_moments]);
            if let Some(dynamics) = &body.dynamics {
                digest.dynamics(dynamics);
                digest.screw(&body.load);
            }
        }
        for placed in in_order(&self.colliders).iter().map(|id| self.world.get(self.colliders[id])) {
            digest.exact(&[number(placed.mount.body)]);
            digest.collider(placed);
        }
        for &id in &self.order {
            self.hash_actor(id, &mut digest);
            let rigging = &self.backend.actor(id).member.rigging;
            for grip in rigging.grips.values() {
                digest.exact(&[number(grip.body), grip.pins.len() as u32]);
                digest.pose(grip.sweep.to());
                for pin in &grip.pins {
                    digest.exact(&[pin.slot]);
                    digest.exact(&[pin.point + 0.0]);
                }
            }
            rigging.holds.values().for_each(|hold| digest.floats([hold.inverse_mass]));
        }
        let place = |actor: Id| self.order.partition_point(|&other| other < actor) as u32;
        for attachment in in_order(&self.attachments).iter().map(|id| &self.attachments[id]) {
            digest.floats([
                attachment.strength.compliance,
                attachment.strength.max_force,
                attachment.strength.break_force,
            ]);
            digest.exact(&[place(attachment.actor)]);
            if let Some(stitch) = &attachment.stitch {
                digest.exact(&[place(stitch.other)]);
                digest.exact(&stitch.pairs);
            }
        }
        digest.0.digest()
    }

    fn hash_parameters(&self, digest: &mut Digest) {
        let Settings {
            substeps,
            max_substeps,
            gravity,
            gravity_in_world,
            damping,
            max_speed,
            escape_speed,
            sleep_speed,
            linear_inertia_scale,
            angular_inertia_scale,
            profile: _,
        } = self.settings;
        digest.exact(&[substeps, max_substeps, gravity_in_world.into(), self.indices.capacity() as u32]);
        digest.vectors([gravity, self.steady_field]);
        digest.floats([
            damping,
            max_speed,
            escape_speed,
            sleep_speed,
            linear_inertia_scale,
            angular_inertia_scale,
            self.recent_h,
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
        let (Flags { self_collides, mingles, surface, particles_only, reports: _ }, calm) =
            (self.actors[&id].flags, self.actors[&id].calm);
        let switches = [member.enabled, member.asleep, self_collides, mingles, surface, particles_only];
        digest.exact(&switches.map(u32::from));
        let refinement = self.actors[&id].refinement;
        digest.exact(&[
            u32::from(actor.blueprint().retraced),
            refinement.substeps,
            refinement.spared.to_bits(),
            refinement.strained.to_bits(),
        ]);
        digest.vectors([member.origin]);
        digest.floats([member.scale, member.widest_radius, calm.seconds, calm.top_speed]);
        let coats = if member.coats.differ() { actor.blueprint().len() } else { 1 };
        (0..coats as u32).for_each(|slot| digest.coat(member.coats.of(slot)));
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
