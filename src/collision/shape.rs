//! What a collider is shaped like.

use glam::{DMat3, DVec3, Vec3};

use crate::math::{Bounds, Pose};

/// Which test a shape needs. A particle meets colliders in this order, and then in order of creation,
/// so the ground has the last word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// The points within a radius of a segment along y: a sphere or a capsule.
    Round,
    Box,
    /// Everything below y = 0.
    Plane,
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub form: Form,
    pub half_extents: Vec3,
    /// Rounds the shape off beyond `half_extents`.
    pub radius: f32,
}

impl Shape {
    pub const PLANE: Self = Self { form: Form::Plane, half_extents: Vec3::ZERO, radius: 0.0 };

    /// A sphere where `half_height` is zero.
    pub fn capsule(radius: f32, half_height: f32) -> Self {
        Self { form: Form::Round, half_extents: Vec3::Y * half_height, radius }
    }

    pub fn cuboid(half_extents: Vec3) -> Self {
        Self { form: Form::Box, half_extents, radius: 0.0 }
    }

    pub fn bounds(&self, pose: &Pose) -> Bounds {
        let reach = match self.form {
            Form::Plane => DVec3::splat(1e30),
            _ => {
                DMat3::from_quat(pose.rotation).abs() * self.half_extents.as_dvec3() + f64::from(self.radius)
            }
        };
        Bounds::around(pose.position, reach)
    }
}
