//! The solver's frame in the world, and the inertial forces of its motion.
//!
//! The host gives one pose a step. The frame's velocity is taken to change evenly through the step,
//! from the last step's mean to this one's, so that steady acceleration is felt as a steady force.

use glam::{DVec3, Vec3};

use super::{Field, Spin};
use crate::math::{Pose, Sweep};

#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub sweep: Sweep,
    /// The means of the last step, in the world.
    pub linear_velocity: DVec3,
    pub angular_velocity: DVec3,
}

impl Frame {
    /// Jumps to `pose`. Particles keep their place in the frame, and the frame its velocity as they see it.
    pub fn teleport(&mut self, pose: Pose) {
        let turn = pose.rotation * self.sweep.from().rotation.conjugate();
        self.linear_velocity = turn * self.linear_velocity;
        self.angular_velocity = turn * self.angular_velocity;
        self.sweep = Sweep::still(pose);
    }

    /// A world vector as the frame sees it at a share `t` of the step.
    pub fn localise(&self, vector: DVec3, t: f64) -> Vec3 {
        (self.sweep.at(t).rotation.conjugate() * vector).as_vec3()
    }

    /// The inertial field at a share `t` of a step of `dt` seconds, each part scaled.
    pub fn inertia(&self, t: f64, dt: f64, linear_scale: f32, angular_scale: f32) -> Field {
        let linear_gain = self.sweep.travel() / dt - self.linear_velocity;
        let angular_gain = self.sweep.turn() / dt - self.angular_velocity;
        let spins =
            angular_scale > 0.0 && (self.angular_velocity != DVec3::ZERO || angular_gain != DVec3::ZERO);
        Field {
            uniform: self.localise(linear_gain / dt, t) * -linear_scale,
            spin: spins.then(|| Spin {
                velocity: self.localise(self.angular_velocity + angular_gain * t, t),
                acceleration: self.localise(angular_gain / dt, t),
                scale: angular_scale,
            }),
        }
    }

    /// Ends a step of `dt` seconds.
    pub fn arrive(&mut self, dt: f64) {
        self.linear_velocity = self.sweep.travel() / dt;
        self.angular_velocity = self.sweep.turn() / dt;
        self.sweep.arrive();
    }
}
