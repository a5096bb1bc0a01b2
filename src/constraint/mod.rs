//! The constraints, each written once over [`Real`].

mod bend;
pub mod contact;
mod distance;
mod kind;
pub mod material;
mod projection;
mod tether;
mod volume;

use std::ops::RangeInclusive;

pub use bend::Bend;
pub use distance::Distance;
pub(crate) use kind::with_kind;
pub use kind::{Description, Kind, PerKind};
pub use projection::{Evaluation, Projection, Softness};
pub use tether::Tether;
pub use volume::Volume;

use crate::math::{Real, Vector};

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Particle<R> {
    pub position: Vector<R>,
    /// Zero for a particle that constraints cannot move.
    pub inverse_mass: R,
}

/// A constraint's error and how it changes with each of its `N` particles.
pub struct Measure<R, const N: usize> {
    pub error: R,
    /// The gradients of the error, each times `divisor`, which spares a division.
    pub gradients: [Vector<R>; N],
    pub divisor: R,
    /// The squared lengths of the true gradients.
    pub gains: [R; N],
    /// At least one. More shortens a rigid step, where the gradients hold only near the present positions; the
    /// state that iterations converge on is the same.
    pub caution: R,
}

/// A constraint on `N` particles with one rest value.
pub trait Constraint<const N: usize> {
    /// The particles before this one are only read.
    const FIRST_MOVED: usize = 0;
    const REST_RANGE: RangeInclusive<f32>;

    /// What the rest value is multiplied by when the particles are scaled, and perhaps mirrored.
    fn rest_scale(scale: f32, mirrored: bool) -> f32;
    fn measure<R: Real>(positions: [Vector<R>; N], rest: R) -> Measure<R, N>;
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    const SKEW: [Vec3; 4] = [
        Vec3::new(0.1, 0.0, 0.2),
        Vec3::new(1.0, 0.2, 0.1),
        Vec3::new(0.3, 0.9, -0.2),
        Vec3::new(0.8, -0.5, 0.7),
    ];

    fn gradient(kind: Kind, corner: usize) -> Vec3 {
        with_kind!(kind, |C, N| {
            let measure = C::measure::<f32>(std::array::from_fn::<_, N, _>(|i| SKEW[i].into()), 0.0);
            Vec3::from(measure.gradients[corner]) / measure.divisor
        })
    }

    #[test]
    fn every_gradient_matches_finite_differences() {
        for kind in Kind::ALL {
            for (corner, axis) in (0..kind.arity()).flat_map(|c| Vec3::AXES.map(|a| (c, a))) {
                let nudged =
                    |by: f32| kind.rest_at(|i| SKEW[i] + if i == corner { axis * by } else { Vec3::ZERO });
                let slope = (nudged(0.01) - nudged(-0.01)) / 0.02;
                let gradient = gradient(kind, corner).dot(axis);
                assert!(
                    (slope - gradient).abs() < 2e-3,
                    "{kind:?} corner {corner}: {slope} against {gradient}"
                );
            }
        }
    }

    #[test]
    fn rest_values_follow_scale_and_mirroring() {
        for kind in Kind::ALL {
            let mirrored = kind.rest_at(|i| SKEW[i] * Vec3::new(-2.0, 2.0, 2.0));
            assert_eq!(mirrored, kind.rest_at(|i| SKEW[i]) * kind.rest_scale(2.0, true), "{kind:?}");
        }
    }

    #[test]
    fn coincident_or_pinned_particles_stay_where_they_are() {
        let rigid = Softness { alpha: 0.0, weight_scale: 1.0, yielded: 0.0 };
        for kind in Kind::ALL {
            with_kind!(kind, |C, N| {
                for (spread, inverse_mass) in [(0.0, 1.0), (1.0, 0.0)] {
                    let particles: [_; N] = std::array::from_fn(|i| Particle {
                        position: (SKEW[i] * spread).into(),
                        inverse_mass,
                    });
                    let projection = Projection::<f32, N>::new::<C>(&particles, 0.5, rigid);
                    assert_eq!(projection.multiplier(), 0.0, "{kind:?}");
                    assert!(
                        (0..N).all(|i| Vec3::from(projection.correction(i, inverse_mass)) == Vec3::ZERO),
                        "{kind:?}"
                    );
                }
            });
        }
    }
}
