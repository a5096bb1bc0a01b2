//! Axis-aligned boxes over [`Real`].

use super::{Bounds, Real, Vector};

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Reach<R> {
    pub low: Vector<R>,
    pub high: Vector<R>,
}

impl<R: Real> Reach<R> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self { low: Vector::all(R::splat(f32::MAX)), high: Vector::all(R::splat(f32::MIN)) }
    }

    #[inline(always)]
    pub fn between(a: Vector<R>, b: Vector<R>) -> Self {
        Self { low: a.min(b), high: a.max(b) }
    }

    /// The same box in every lane.
    #[inline(always)]
    pub fn splat(reach: Reach<f32>) -> Self {
        Self { low: Vector::splat(reach.low.into()), high: Vector::splat(reach.high.into()) }
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    #[inline(always)]
    pub fn grown(self, margin: R) -> Self {
        Self { low: self.low - Vector::all(margin), high: self.high + Vector::all(margin) }
    }

    #[inline(always)]
    pub fn shifted(self, offset: Vector<R>) -> Self {
        Self { low: self.low + offset, high: self.high + offset }
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> R::Mask {
        (self.low - other.high).max(other.low - self.high).max_element().lt(R::zero())
    }
}

impl From<Reach<f32>> for Bounds {
    fn from(Reach { low, high }: Reach<f32>) -> Self {
        Self { low: glam::Vec3::from(low).as_dvec3(), high: glam::Vec3::from(high).as_dvec3() }
    }
}
