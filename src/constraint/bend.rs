//! Holds the signed angle between two triangles that share an edge; zero is flat
//! (Bridson et al. 2003, "Simulation of clothing with folds and wrinkles").

use std::f32::consts::{PI, TAU};
use std::ops::RangeInclusive;

use super::{Constraint, Measure};
use crate::math::{Real, Vector};

/// Keeps a collapsed triangle from dividing by zero; its gradient then vanishes.
const TINY: f32 = 1e-30;

/// The most that one projection turns a hinge (rad). It moves the tips in straight lines, which stretches the edges.
const WIDEST_TURN: f32 = 0.1;

pub struct Bend;

impl Constraint<4> for Bend {
    const REST_RANGE: RangeInclusive<f32> = -PI..=PI;

    fn rest_scale(_scale: f32, mirrored: bool) -> f32 {
        if mirrored { -1.0 } else { 1.0 }
    }

    /// `a` and `b` are the shared edge; `c` and `d` are the wing tips.
    #[inline(always)]
    fn measure<R: Real>([a, b, c, d]: [Vector<R>; 4], rest: R) -> Measure<R, 4> {
        let tiny = R::splat(TINY);
        let (edge, wing_c, wing_d) = (b - a, c - a, d - a);
        let (normal_c, normal_d) = (edge.cross(wing_c), wing_d.cross(edge));
        let edge_squared = edge.length_squared() + tiny;
        let length = edge_squared.sqrt();

        let error = (length * normal_c.dot(wing_d)).atan2(normal_c.dot(normal_d)) - rest;
        let laps = (error * R::splat(1.0 / TAU)).round();
        let error = error - laps * R::splat(TAU);

        // A tip turns its wing by one over its height; the edge's ends take the reaction as a lever's do.
        let tip_c = normal_c * (length / (normal_c.length_squared() + tiny));
        let tip_d = normal_d * (length / (normal_d.length_squared() + tiny));
        let per_edge = R::splat(-1.0) / edge_squared;
        let end_b = tip_c * (wing_c.dot(edge) * per_edge) + tip_d * (wing_d.dot(edge) * per_edge);
        let end_a = -(end_b + tip_c + tip_d);
        Measure {
            error,
            gradients: [end_a, end_b, tip_c, tip_d],
            divisor: R::one(),
            caution: (error.abs() * R::splat(1.0 / WIDEST_TURN)).max(R::one()),
            gains: [
                end_a.length_squared(),
                end_b.length_squared(),
                tip_c.length_squared(),
                tip_d.length_squared(),
            ],
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    fn error(angle: f32, rest: f32) -> f32 {
        let (sin, cos) = libm::sincosf(angle);
        Bend::measure([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::new(0.5, -cos, sin)].map(Vector::from), rest).error
    }

    #[test]
    fn the_angle_is_zero_when_flat_and_signed_by_the_side_of_the_fold() {
        for angle in [-3.0, -1.0, 0.0, 0.3, 2.0] {
            assert!((error(angle, 0.0) - angle).abs() < 1e-4, "{angle}");
        }
    }

    #[test]
    fn a_tight_fold_that_closes_is_pulled_back_the_short_way() {
        assert!((error(-3.1, 3.1) - (TAU - 6.2)).abs() < 1e-4);
    }
}
