//! Keeps two particles at their rest distance (Müller et al. 2007, "Position based dynamics").

use std::ops::RangeInclusive;

use super::{Constraint, Measure};
use crate::limits;
use crate::math::{Real, Vector};

pub struct Distance;

impl Constraint<2> for Distance {
    const REST_RANGE: RangeInclusive<f32> = 0.0..=4.0 * limits::EXTENT;

    fn rest_scale(scale: f32, _mirrored: bool) -> f32 {
        scale
    }

    #[inline(always)]
    fn measure<R: Real>([a, b]: [Vector<R>; 2], rest: R) -> Measure<R, 2> {
        let span = b - a;
        let length = span.length();
        Measure {
            error: length - rest,
            gradients: [-span, span],
            divisor: length,
            gains: [R::one(); 2],
            caution: R::one(),
        }
    }
}
