//! [`Real`] over the four lanes that every processor has, for one point against four boxes or triangles.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use glam::Vec3;
use wide::f32x4;

use crate::math::{Real, Vector};

/// It is also its own mask.
#[derive(Clone, Copy, Default)]
pub struct Quad(f32x4);

impl Quad {
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> f32 {
        self.0.as_array()[lane]
    }

    #[inline(always)]
    pub fn least(self) -> f32 {
        let [a, b, c, d] = self.0.to_array();
        Real::min(Real::min(a, b), Real::min(c, d))
    }

    /// The lanes in which this is less than `limit`.
    #[inline(always)]
    pub fn under(self, limit: f32) -> Lanes {
        Lanes(self.lt(Self::splat(limit)).0.to_bitmask())
    }
}

/// A set of lanes, one bit for each.
#[derive(Clone, Copy)]
pub struct Lanes(pub u32);

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = self.0.trailing_zeros() as usize & 3;
        (self.0 != 0).then(|| {
            self.0 &= self.0 - 1;
            lane
        })
    }
}

impl Vector<Quad> {
    #[inline(always)]
    pub fn from_lanes([a, b, c, d]: [Vec3; 4]) -> Self {
        let axis = |axis: usize| Quad(f32x4::from_array([a[axis], b[axis], c[axis], d[axis]]));
        Self::new(axis(0), axis(1), axis(2))
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.lane(lane), self.y.lane(lane), self.z.lane(lane))
    }

    #[inline(always)]
    pub fn stretched(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y, self.z * by.z)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Quad {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}
operators!(Add add, Sub sub, Mul mul, Div div, BitAnd bitand, BitOr bitor);

impl Not for Quad {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Neg for Quad {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Real for Quad {
    type Mask = Self;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(f32x4::splat(value))
    }
    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }
    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.fast_min(other.0))
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.fast_max(other.0))
    }
    #[inline(always)]
    fn lt(self, other: Self) -> Self {
        Self(self.0.simd_lt(other.0))
    }
    #[inline(always)]
    fn select(mask: Self, set: Self, clear: Self) -> Self {
        Self(mask.0.select(set.0, clear.0))
    }
    #[inline(always)]
    fn any(mask: Self) -> bool {
        mask.0.any()
    }
}
