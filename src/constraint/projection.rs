//! The XPBD update that every constraint shares (Macklin et al. 2016, "XPBD"; Macklin et al. 2019, "Small steps
//! in physics simulation").

use super::{Constraint, Measure, Particle};
use crate::math::{Real, Vector};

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
