//! A collider, and its course through a step.

use glam::{DVec3, Vec3};

use super::obstacle::Size;
use super::{Passage, Shape};
use crate::constraint::contact::Law;
use crate::constraint::material::Coat;
use crate::math::{Bounds, Pose, Reach, Sweep};
use crate::motion::Zone;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Solid,
    Trigger,
    Zone(Zone<f32>),
}

#[derive(Clone)]
pub struct Collider {
    pub shape: Shape,
    /// On its body.
    pub pose: Pose,
    pub role: Role,
    pub coat: Coat,
    /// Whether its contacts make events.
    pub reports: bool,
    pub user_id: u64,
}

/// A collider's motion on a body that sweeps.
#[derive(Clone, Copy)]
pub struct Course {
    /// Where the body starts; the collider turns about it.
    pivot: DVec3,
    /// Holds all that the collider acts on, throughout.
    pub bounds: Bounds,
    /// All but the fields that depend on the actor.
    passage: Passage<f32>,
}

impl Course {
    pub fn new(collider: &Collider, body: &Sweep) -> Self {
        let Collider { shape, pose, .. } = collider;
        let (from, to) = (body.from().carry(pose), body.to().carry(pose));
        let (turn, (centre, half_extents, rounding)) = (body.turn(), shape.core());
        let lever = pose.position.length() + f64::from(centre.length() + half_extents.length());
        // An arc leaves its chord by less than radius * angle² / 8; an uneven pace adds less than as much again.
        let bulge = lever * turn.length_squared() / 4.0;
        let bounds = shape.bounds(&from).union(&shape.bounds(&to));
        let sine = shape.slope.clamp(-0.999_999, 0.999_999);
        // A collider that stands still is its own pivot, which keeps a far-away one exact.
        let (pivot, arm) = match body.is_still() {
            true => (to.position, Vec3::ZERO),
            false => (body.from().position, (pose.rotation.conjugate() * pose.position).as_vec3()),
        };
        let passage = Passage {
            travel: body.travel().as_vec3().into(),
            turn: turn.as_vec3().into(),
            from: from.rotation.as_quat().into(),
            to: to.rotation.as_quat().into(),
            arm: arm.into(),
            furthest: (body.travel().length() + turn.length() * (lever + f64::from(rounding))) as f32,
            size: Size {
                half_extents: shape.half_extents.into(),
                radius: shape.radius,
                slope: shape.slope,
                lean: sine / (1.0 - sine * sine).sqrt(),
            },
            ..Passage::default()
        };
        Self { pivot, bounds: bounds.grown(bulge + f64::from(collider.coat.material.reach())), passage }
    }

    /// No point of the collider's surface goes further.
    pub fn furthest(&self) -> f32 {
        self.passage.furthest
    }

    /// Nor does a point within `bounds` that moves with it.
    pub fn furthest_within(&self, bounds: &Bounds) -> f32 {
        let lever = (bounds.low - self.pivot).abs().max((bounds.high - self.pivot).abs()).length() as f32;
        Vec3::from(self.passage.travel).length() + Vec3::from(self.passage.turn).length() * lever
    }

    /// The collider as an actor with the given origin sees it.
    pub fn passage(&self, origin: DVec3, law: Law<f32>) -> Passage<f32> {
        let bounds = self.bounds.shifted(-origin);
        Passage {
            reach: Reach { low: bounds.low.as_vec3().into(), high: bounds.high.as_vec3().into() },
            pivot: (self.pivot - origin).as_vec3().into(),
            law,
            ..self.passage
        }
    }
}
