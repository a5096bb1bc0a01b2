//! The constraints, each written once over [`Real`], and the XPBD projection that they share
//! (Macklin et al. 2016, "XPBD"; Macklin et al. 2019, "Small steps in physics simulation").

mod bend;
pub mod contact;
mod distance;
mod tether;
mod volume;

use std::ops::RangeInclusive;

pub use bend::Bend;
pub use distance::Distance;
use glam::Vec3;
pub use tether::Tether;
pub use volume::Volume;

use crate::error::{Result, within};
use crate::limits;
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

/// The terms of the XPBD update beside the constraint itself.
#[derive(Clone, Copy)]
pub struct Softness<R> {
    /// Compliance / h², over the relaxation factor.
    pub alpha: R,
    /// Scales the particles' share of the denominator; one over the relaxation factor as a rule.
    pub weight_scale: R,
    /// The error that the multiplier of this substep's earlier iterations accounts for.
    pub yielded: R,
}

/// The XPBD update of one constraint.
pub struct Projection<R, const N: usize> {
    gradients: [Vector<R>; N],
    divisor: R,
    /// How far along the gradients the particles go, for each unit of inverse mass.
    pub step: R,
}

#[inline(always)]
fn measure<C: Constraint<N>, R: Real, const N: usize>(
    particles: &[Particle<R>; N],
    rest: R,
) -> Measure<R, N> {
    let mut positions = [particles[0].position; N];
    for i in 1..N {
        positions[i] = particles[i].position;
    }
    C::measure(positions, rest)
}

impl<R: Real, const N: usize> Projection<R, N> {
    #[inline(always)]
    pub fn new<C: Constraint<N>>(particles: &[Particle<R>; N], rest: R, softness: Softness<R>) -> Self {
        let Measure { error, gradients, divisor, gains, caution } = measure::<C, R, N>(particles, rest);
        let mut weight = particles[C::FIRST_MOVED].inverse_mass * gains[C::FIRST_MOVED];
        for i in C::FIRST_MOVED + 1..N {
            weight = weight + particles[i].inverse_mass * gains[i];
        }
        let resistance = (weight * caution * softness.weight_scale + softness.alpha) * divisor;
        Self { gradients, divisor, step: (error - softness.yielded).div_or_zero(resistance) }
    }

    /// The same projection again, from its particles and its `step`.
    #[inline(always)]
    pub fn resume<C: Constraint<N>>(particles: &[Particle<R>; N], step: R) -> Self {
        let Measure { gradients, divisor, .. } = measure::<C, R, N>(particles, R::zero());
        Self { gradients, divisor, step }
    }

    /// How far it moves its particle number `corner`, which must be one that the constraint moves.
    #[inline(always)]
    pub fn correction(&self, corner: usize, inverse_mass: R) -> Vector<R> {
        -(self.gradients[corner] * (self.step * inverse_mass))
    }

    /// The constraint's tension, times h².
    #[inline(always)]
    pub fn multiplier(&self) -> R {
        self.step * self.divisor
    }

    /// The force that would keep a particle still against the constraint, times h².
    #[inline(always)]
    pub fn reaction(&self, corner: usize) -> Vector<R> {
        self.gradients[corner] * self.step
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Distance,
    Tether,
    Bend,
    Volume,
}

/// Evaluates `$body` with `$C` naming the [`Constraint`] of a [`Kind`] and `$N` its particle count.
macro_rules! with_kind {
    ($kind:expr, |$C:ident, $N:ident| $body:expr) => {
        $crate::constraint::with_kind!(@match $kind, $C, $N, $body, Distance 2, Tether 2, Bend 4, Volume 4)
    };
    (@match $kind:expr, $C:ident, $N:ident, $body:expr, $($name:ident $count:literal),+) => {
        match $kind {$(
            $crate::constraint::Kind::$name => {
                type $C = $crate::constraint::$name;
                const $N: usize = $count;
                $body
            }
        )+}
    };
}
pub(crate) use with_kind;

/// One value for each [`Kind`], indexed by `kind as usize`.
pub type PerKind<T> = [T; Kind::ALL.len()];

impl Kind {
    pub const ALL: [Self; 4] = [Self::Distance, Self::Tether, Self::Bend, Self::Volume];
    /// What is solved last holds best, and stretch is what players see.
    pub const SOLVE_ORDER: PerKind<Self> = [Self::Bend, Self::Volume, Self::Distance, Self::Tether];

    /// Which of a constraint's particles it moves; the range ends at their count.
    pub fn moved(self) -> std::ops::Range<usize> {
        with_kind!(self, |C, N| <C as Constraint<N>>::FIRST_MOVED..N)
    }

    pub fn arity(self) -> usize {
        self.moved().end
    }

    pub fn rest_scale(self, scale: f32, mirrored: bool) -> f32 {
        with_kind!(self, |C, N| <C as Constraint<N>>::rest_scale(scale, mirrored))
    }

    /// The rest value at which the particles at `position(0..arity)` feel no force.
    pub fn rest_at(self, position: impl Fn(usize) -> Vec3) -> f32 {
        with_kind!(self, |C, N| C::measure::<f32>(
            std::array::from_fn::<_, N, _>(|i| position(i).into()),
            0.0
        )
        .error)
    }
}

/// A constraint as hosts give and see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Description {
    pub kind: Kind,
    /// The first `kind.arity()` count; the rest are zero.
    pub particles: [u32; 4],
    pub rest: f32,
    pub compliance: f32,
}

impl Description {
    /// A constraint that is at rest at `positions`.
    pub fn resting(kind: Kind, particles: [u32; 4], compliance: f32, positions: &[Vec3]) -> Self {
        Self { kind, particles, compliance, rest: kind.rest_at(|i| positions[particles[i] as usize]) }
    }

    pub fn particles(&self) -> &[u32] {
        &self.particles[..self.kind.arity()]
    }

    /// Checks the rest value and compliance of the host's constraint number `index`.
    pub fn check_values(&self, index: usize) -> Result {
        let range = with_kind!(self.kind, |C, N| <C as Constraint<N>>::REST_RANGE);
        within(format_args!("constraints[{index}].rest"), self.rest, range)?;
        within(format_args!("constraints[{index}].compliance"), self.compliance, 0.0..=limits::COEFFICIENT)?;
        Ok(())
    }
}

/// How a solver treats one kind of constraint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    pub enabled: bool,
    pub iterations: u32,
    /// All constraints see the same positions and their corrections are averaged (Jacobi, with the
    /// mass splitting of Tonge et al. 2012), instead of each seeing the last one's result.
    pub averaged: bool,
    pub relaxation: f32,
}

impl Default for Evaluation {
    fn default() -> Self {
        Self { enabled: true, iterations: 1, averaged: false, relaxation: 1.0 }
    }
}

#[cfg(test)]
mod tests {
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
