//! Caps a particle's distance from an anchor, which it does not move
//! (Kim et al. 2012, "Long range attachments").

use std::ops::RangeInclusive;

use super::{Constraint, Distance, Measure};
use crate::math::{Real, Vector};

pub struct Tether;

impl Constraint<2> for Tether {
    const FIRST_MOVED: usize = 1;
    const REST_RANGE: RangeInclusive<f32> = Distance::REST_RANGE;

    fn rest_scale(scale: f32, mirrored: bool) -> f32 {
        Distance::rest_scale(scale, mirrored)
    }

    #[inline(always)]
    fn measure<R: Real>(ends: [Vector<R>; 2], rest: R) -> Measure<R, 2> {
        let distance = Distance::measure(ends, rest);
        Measure { error: distance.error.max(R::zero()), ..distance }
    }
}
