//! [`Real`] over SIMD vectors.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use fearless_simd::prelude::*;

use super::simd::Isa;
use crate::math::{Reach, Real, Vector};

/// `K` native vectors, worked in step. A projection is one long chain of dependent operations, longer than
/// a processor looks ahead; interleaving independent chains fills the waits.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Wide<I: Isa, const K: usize = 1>(pub [I::f32s; K]);

#[derive(Clone, Copy)]
pub(super) struct Mask<I: Isa, const K: usize = 1>([I::mask32s; K]);

/// The array of `$value` for each `$k` below `K`. It is not `array::from_fn`, whose closure could end up
/// outside the function that enables the instruction set.
macro_rules! each {
    (|$k:ident| $value:expr) => {{
        let $k = 0;
        let mut parts = [$value; K];
        let mut $k = 1;
        while $k < K {
            parts[$k] = $value;
            $k += 1;
        }
        parts
    }};
}
pub(super) use each;

impl<I: Isa, const K: usize> Wide<I, K> {
    /// # Safety
    /// `K * I::WIDTH` floats must be readable at `from`.
    #[inline(always)]
    pub unsafe fn load(from: *const f32) -> Self {
        // SAFETY: the caller's promise, and a vector is its floats.
        unsafe { from.cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    pub fn part(self, k: usize) -> Wide<I> {
        Wide([self.0[k]])
    }
}

impl<I: Isa> Wide<I> {
    #[inline(always)]
    pub fn lane(self, lane: usize) -> f32 {
        self.0[0][lane]
    }

    #[inline(always)]
    pub fn least(self) -> f32 {
        self.0[0].reduce_min()
    }

    #[inline(always)]
    pub fn most(self) -> f32 {
        self.0[0].reduce_max()
    }

    /// One bit for each lane that is NaN or infinite.
    #[inline(always)]
    pub fn non_finite_lanes(self) -> u32 {
        (!self.0[0].is_finite()).to_bitmask() as u32
    }
}

impl<I: Isa> Reach<Wide<I>> {
    /// The box around those of all lanes.
    #[inline(always)]
    pub(super) fn across(self) -> Reach<f32> {
        let Self { low, high } = self;
        Reach {
            low: Vector::new(low.x.least(), low.y.least(), low.z.least()),
            high: Vector::new(high.x.most(), high.y.most(), high.z.most()),
        }
    }
}

impl<I: Isa> Mask<I> {
    #[inline(always)]
    pub fn from_bits(bits: u32) -> Self {
        Self([I::mask32s::from_bitmask(I::get(), bits.into())])
    }

    /// The first `count` lanes, or all.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        Self::from_bits((1 << count.min(I::WIDTH)) - 1)
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0[0].to_bitmask() as u32
    }

    /// Those that are set, in rising order.
    #[inline(always)]
    pub fn lanes(self) -> Bits {
        Bits(self.bits())
    }
}

/// The places of a number's set bits.
pub(super) struct Bits(pub u32);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then_some(self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

macro_rules! operators {
    ($($type:ident $operator:ident $method:ident),+) => {$(
        impl<I: Isa, const K: usize> $operator for $type<I, K> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(each!(|k| self.0[k].$method(other.0[k])))
            }
        }
    )+};
}
operators!(Wide Add add, Wide Sub sub, Wide Mul mul, Wide Div div, Mask BitAnd bitand, Mask BitOr bitor);

impl<I: Isa, const K: usize> Not for Mask<I, K> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(each!(|k| !self.0[k]))
    }
}

impl<I: Isa, const K: usize> Neg for Wide<I, K> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(each!(|k| -self.0[k]))
    }
}

impl<I: Isa, const K: usize> Real for Wide<I, K> {
    type Mask = Mask<I, K>;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self([I::f32s::splat(I::get(), value); K])
    }
    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(each!(|k| self.0[k].sqrt()))
    }
    #[inline(always)]
    fn abs(self) -> Self {
        Self(each!(|k| self.0[k].abs()))
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(each!(|k| self.0[k].min(other.0[k])))
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(each!(|k| self.0[k].max(other.0[k])))
    }
    #[inline(always)]
    fn lt(self, other: Self) -> Self::Mask {
        Mask(each!(|k| self.0[k].simd_lt(other.0[k])))
    }
    #[inline(always)]
    fn select(mask: Self::Mask, set: Self, clear: Self) -> Self {
        Self(each!(|k| mask.0[k].select(set.0[k], clear.0[k])))
    }
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self(each!(|k| I::f32s::from_bits(self.0[k].to_bits() & mask.0[k].to_vector().bitcast::<I::u32s>())))
    }
    #[inline(always)]
    fn any(mask: Self::Mask) -> bool {
        each!(|k| mask.0[k].any_true()).contains(&true)
    }
}
