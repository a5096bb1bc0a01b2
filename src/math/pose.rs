//! Rigid placements and their motion over a step. They are `f64`, so that they stay exact when a
//! far-away origin is subtracted.

use glam::{DQuat, DVec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: DVec3,
    /// Unit length.
    pub rotation: DQuat,
}

impl Pose {
    #[inline]
    pub fn apply(&self, point: DVec3) -> DVec3 {
        self.position + self.rotation * point
    }

    pub fn unapply(&self, point: DVec3) -> DVec3 {
        self.rotation.conjugate() * (point - self.position)
    }

    /// Where `local`, given on this pose, lies.
    pub fn carry(&self, local: &Self) -> Self {
        Self { position: self.apply(local.position), rotation: self.rotation * local.rotation }
    }
}

/// A motion over one step: a straight line, and a turn the short way round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sweep {
    from: Pose,
    to: Pose,
}

impl Sweep {
    pub fn still(pose: Pose) -> Self {
        Self { from: pose, to: pose }
    }

    pub fn between(from: Pose, to: Pose) -> Self {
        let mut sweep = Self::still(from);
        sweep.aim(to);
        sweep
    }

    pub fn from(&self) -> &Pose {
        &self.from
    }

    pub fn to(&self) -> &Pose {
        &self.to
    }

    pub fn is_still(&self) -> bool {
        self.from == self.to
    }

    pub fn aim(&mut self, mut to: Pose) {
        if to.rotation.dot(self.from.rotation) < 0.0 {
            to.rotation = -to.rotation;
        }
        self.to = to;
    }

    /// Ends the step.
    pub fn arrive(&mut self) {
        self.from = self.to;
    }

    /// The pose at a share `t` of the step.
    pub fn at(&self, t: f64) -> Pose {
        if t == 1.0 || self.is_still() {
            return self.to;
        }
        Pose {
            position: self.from.position.lerp(self.to.position, t),
            rotation: self.from.rotation.lerp(self.to.rotation, t),
        }
    }

    pub fn travel(&self) -> DVec3 {
        self.to.position - self.from.position
    }

    /// The turn, as axis times angle.
    pub fn turn(&self) -> DVec3 {
        if self.from.rotation == self.to.rotation {
            return DVec3::ZERO;
        }
        (self.to.rotation * self.from.rotation.conjugate()).to_scaled_axis()
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub low: DVec3,
    pub high: DVec3,
}

impl Bounds {
    pub const ALL: Self = Self { low: DVec3::splat(-1e30), high: DVec3::splat(1e30) };

    pub fn is_boundless(&self) -> bool {
        self.high.x > 1e29
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.low - other.high).max(other.low - self.high).max_element() <= 0.0
    }

    pub fn around(centre: DVec3, reach: DVec3) -> Self {
        Self { low: centre - reach, high: centre + reach }
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn grown(&self, margin: f64) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// Around all that it covers when moved by any offset within `offsets`.
    pub fn swept(&self, offsets: &Self) -> Self {
        Self { low: self.low + offsets.low, high: self.high + offsets.high }
    }

    pub fn shifted(&self, offset: DVec3) -> Self {
        Self { low: self.low + offset, high: self.high + offset }
    }
}
