//! One number, or one number per SIMD lane.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// The arithmetic that projections may use. Every operation is exactly rounded and none is fused,
/// so each implementation gives the same bits, lane for lane.
///
/// Code over `Real` is `#[inline(always)]`: it must end up inside the function that enables the
/// instruction set.
pub trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    fn splat(value: f32) -> Self;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    /// Unspecified for NaN, and in the sign of a zero.
    fn min(self, other: Self) -> Self;
    /// Unspecified for NaN, and in the sign of a zero.
    fn max(self, other: Self) -> Self;
    fn lt(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, set: Self, clear: Self) -> Self;
    /// Whether any lane is set. Use it only to skip work that would change no lane, because which
    /// lanes share a vector depends on the instruction set.
    fn any(mask: Self::Mask) -> bool;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0.0)
    }

    #[inline(always)]
    fn one() -> Self {
        Self::splat(1.0)
    }

    #[inline(always)]
    fn is_positive(self) -> Self::Mask {
        Self::zero().lt(self)
    }

    /// This where `mask` is set, and otherwise zero.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, Self::zero())
    }

    /// The quotient, or zero where `divisor` is not positive.
    #[inline(always)]
    fn div_or_zero(self, divisor: Self) -> Self {
        (self / divisor).only(divisor.is_positive())
    }

    /// The nearest integer, for sizes under 2²². Adding 1.5 * 2²³ leaves no room for a fraction.
    #[inline(always)]
    fn round(self) -> Self {
        self + Self::splat(12_582_912.0) - Self::splat(12_582_912.0)
    }

    /// The angle of `(x, self)` in [-pi, pi], within 2e-5 rad; zero at the origin.
    /// The polynomial is 4.4.49 of Abramowitz and Stegun.
    #[inline(always)]
    fn atan2(self, x: Self) -> Self {
        let (rise, run) = (self.abs(), x.abs());
        let t = rise.min(run) / (rise.max(run) + Self::splat(f32::MIN_POSITIVE));
        let t2 = t * t;
        let t4 = t2 * t2;
        let high = Self::splat(0.180_141) + t2 * Self::splat(-0.085_133) + t4 * Self::splat(0.020_835_1);
        let mut angle = t * (Self::splat(0.999_866) + t2 * Self::splat(-0.330_299_5) + t4 * high);
        if Self::any(x.lt(rise)) {
            angle = Self::select(run.lt(rise), Self::splat(FRAC_PI_2) - angle, angle);
            angle = Self::select(x.lt(Self::zero()), Self::splat(PI) - angle, angle);
        }
        Self::select(self.lt(Self::zero()), -angle, angle)
    }
}

impl Real for f32 {
    type Mask = bool;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        value
    }
    #[inline(always)]
    fn sqrt(self) -> Self {
        f32::sqrt(self)
    }
    #[inline(always)]
    fn abs(self) -> Self {
        f32::abs(self)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        if self < other { self } else { other }
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        if self > other { self } else { other }
    }
    #[inline(always)]
    fn lt(self, other: Self) -> bool {
        self < other
    }
    #[inline(always)]
    fn select(mask: bool, set: Self, clear: Self) -> Self {
        if mask { set } else { clear }
    }
    #[inline(always)]
    fn any(mask: bool) -> bool {
        mask
    }
}

#[cfg(test)]
mod tests {
    use super::Real;

    #[test]
    fn atan2_matches_libm_all_round_the_circle() {
        for step in -314..=314 {
            let (y, x) = libm::sincosf(step as f32 * 0.01);
            assert!((Real::atan2(3.0 * y, 3.0 * x) - libm::atan2f(y, x)).abs() < 2e-5, "step {step}");
        }
        assert_eq!(Real::atan2(0.0, 0.0), 0.0);
    }
}
