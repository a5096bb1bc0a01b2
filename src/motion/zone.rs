//! The forces of a zone.

use crate::math::{Real, Vector};

/// The fields have the meanings of `SinewZone`'s. Vectors are along the zone's own axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Zone<R> {
    pub acceleration: Vector<R>,
    pub radial: R,
    pub vortex: R,
    pub wind: Vector<R>,
    pub drag: R,
    pub falloff: R,
}

impl<R: Real> Zone<R> {
    /// The velocity that a particle gains in `h` seconds at `place`, which is `depth` inside. Drag is implicit, so it
    /// never carries a particle past the wind's speed.
    #[inline(always)]
    pub fn kick(&self, place: Vector<R>, depth: R, velocity: Vector<R>, h: R) -> Vector<R> {
        let time = R::select(depth.lt(self.falloff), depth / self.falloff, R::one()) * h;
        let around = Vector::new(place.z, R::zero(), -place.x);
        let push = self.acceleration
            + place * self.radial.div_or_zero(place.length())
            + around * self.vortex.div_or_zero(around.length());
        (push + (self.wind - velocity) * self.drag) * (time / (R::one() + self.drag * time))
    }
}

impl Zone<f32> {
    /// No particle at rest gains more speed in `dt` seconds.
    pub fn top_gain(&self, dt: f32) -> f32 {
        (self.acceleration.length() + self.radial.abs() + self.vortex.abs()) * dt
            + self.wind.length() * (self.drag * dt).min(1.0)
    }
}
