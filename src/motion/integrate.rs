//! Symplectic Euler around the constraint solve.
//!
//! Velocity is kept, and gains only what the constraints moved. Rebuilding it from two positions
//! would round gravity and damping away whenever a substep's travel is small beside a coordinate.

use glam::Vec3;

use crate::constraint::Particle;
use crate::math::{Real, Vector};

/// Speeds under this (m/s) become zero, so that decay never reaches the slow denormal numbers.
const STILL: f32 = 1e-9;

/// What is the same in every substep of a step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    /// The substep's length in seconds.
    pub h: f32,
    pub inverse_h: f32,
    /// The share of velocity that damping leaves.
    pub decay: f32,
    pub max_speed: f32,
}

/// The acceleration that every particle feels during one substep.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub uniform: Vec3,
    pub spin: Option<Spin>,
}

/// The turning of the solver's frame, in that frame.
#[derive(Clone, Copy, Debug)]
pub struct Spin {
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// The share of the resulting forces that particles feel.
    pub scale: f32,
}

impl Spin {
    /// The Euler and centrifugal acceleration at a position in the solver's frame.
    #[inline(always)]
    fn at<R: Real>(&self, position: Vector<R>) -> Vector<R> {
        let omega = Vector::splat(self.velocity);
        (Vector::splat(self.acceleration).cross(position) + omega.cross(omega.cross(position)))
            * R::splat(-self.scale)
    }

    /// Applies the Coriolis force as a rotation, which cannot add energy (Boris 1970).
    #[inline(always)]
    fn deflect<R: Real>(&self, velocity: Vector<R>, h: f32) -> Vector<R> {
        let half = self.velocity * (-self.scale * h);
        let full = half * (2.0 / (1.0 + half.length_squared()));
        velocity + Vector::splat(full).cross(velocity + Vector::splat(half).cross(velocity))
    }
}

impl Field {
    /// The acceleration of a free particle at a position and velocity in the solver's frame.
    pub fn at(&self, position: Vec3, velocity: Vec3) -> Vec3 {
        self.spin.map_or(self.uniform, |spin| {
            self.uniform + Vec3::from(spin.at(position.into()))
                - spin.velocity.cross(velocity) * (2.0 * spin.scale)
        })
    }
}

/// The state of a particle that constraints never read.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Motion<R> {
    pub velocity: Vector<R>,
    /// The position before this substep's constraints.
    pub predicted: Vector<R>,
}

impl<R: Real> Motion<R> {
    /// Takes in a correction that was summed apart from the position, and so is not rounded to it.
    #[inline(always)]
    pub fn nudge(&mut self, correction: Vector<R>, timing: &Timing) {
        self.velocity += correction * R::splat(timing.inverse_h);
        self.predicted += correction;
    }

    /// Ends a substep: the velocity, with what the constraints moved the particle to reach `position`.
    #[inline(always)]
    pub fn corrected(&self, position: Vector<R>, timing: &Timing) -> Vector<R> {
        self.velocity + (position - self.predicted) * R::splat(timing.inverse_h)
    }
}

/// Starts a substep. The particle's position is relative to `origin`; `force` is in newtons.
#[inline(always)]
pub fn predict<R: Real>(
    (particle, velocity): (&mut Particle<R>, &mut Vector<R>),
    origin: &Vector<R>,
    force: Option<&Vector<R>>,
    field: &Field,
    timing: &Timing,
) {
    let h = R::splat(timing.h);
    let mut free = *velocity * R::splat(timing.decay) + Vector::splat(field.uniform * timing.h);
    if let Some(&force) = force {
        free += force * (particle.inverse_mass * h);
    }
    if let Some(spin) = &field.spin {
        let half_kick = spin.at(*origin + particle.position) * R::splat(0.5 * timing.h);
        free = spin.deflect(free + half_kick, timing.h) + half_kick;
    }
    *velocity = limited(free.only(particle.inverse_mass.is_positive()), timing);
    particle.position += *velocity * h;
}

/// Ends a step: the velocity that the host sees.
#[inline(always)]
pub fn finish<R: Real>(velocity: Vector<R>, timing: &Timing) -> Vector<R> {
    let velocity = limited(velocity, timing);
    let (size, still, zero) = (velocity.abs(), R::splat(STILL), R::zero());
    Vector::new(
        R::select(size.x.lt(still), zero, velocity.x),
        R::select(size.y.lt(still), zero, velocity.y),
        R::select(size.z.lt(still), zero, velocity.z),
    )
}

#[inline(always)]
fn limited<R: Real>(velocity: Vector<R>, timing: &Timing) -> Vector<R> {
    let squared = velocity.length_squared();
    let fast = R::splat(timing.max_speed * timing.max_speed).lt(squared);
    if !R::any(fast) {
        return velocity;
    }
    velocity * R::select(fast, R::splat(timing.max_speed) / squared.sqrt(), R::one())
}
