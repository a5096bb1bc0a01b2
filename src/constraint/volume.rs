//! Holds a tetrahedron's signed volume, `(b - a) x (c - a) . (d - a) / 6`
//! (Bender et al. 2017, "A survey on position based dynamics").

use std::ops::RangeInclusive;

use super::{Constraint, Measure};
use crate::math::{Real, Vector};

pub struct Volume;

impl Constraint<4> for Volume {
    const REST_RANGE: RangeInclusive<f32> = -1e28..=1e28;

    fn rest_scale(scale: f32, mirrored: bool) -> f32 {
        scale * scale * if mirrored { -scale } else { scale }
    }

    #[inline(always)]
    fn measure<R: Real>([a, b, c, d]: [Vector<R>; 4], rest: R) -> Measure<R, 4> {
        let sixth = R::splat(1.0 / 6.0);
        let (ab, ac, ad) = (b - a, c - a, d - a);
        let (by_b, by_c, by_d) = (ac.cross(ad) * sixth, ad.cross(ab) * sixth, ab.cross(ac) * sixth);
        let by_a = -(by_b + by_c + by_d);
        Measure {
            error: by_d.dot(ad) - rest,
            gradients: [by_a, by_b, by_c, by_d],
            divisor: R::one(),
            caution: R::one(),
            gains: [
                by_a.length_squared(),
                by_b.length_squared(),
                by_c.length_squared(),
                by_d.length_squared(),
            ],
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_unit_corner_holds_a_sixth() {
        let corner = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(Vector::from);
        assert_eq!(Volume::measure(corner, 0.0).error, 1.0 / 6.0);
    }
}
