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
    /// Starts a substep. The particle's position is relative to `origin`; `force` is in newtons.
    #[inline(always)]
    pub fn predict(
        &mut self,
        particle: &mut Particle<R>,
        origin: Vector<R>,
        force: Option<Vector<R>>,
        field: &Field,
        timing: &Timing,
    ) {
        let h = R::splat(timing.h);
        let mut velocity = self.velocity * R::splat(timing.decay) + Vector::splat(field.uniform * timing.h);
        if let Some(force) = force {
            velocity += force * (particle.inverse_mass * h);
        }
        if let Some(spin) = &field.spin {
            let half_kick = spin.at(origin + particle.position) * R::splat(0.5 * timing.h);
            velocity = spin.deflect(velocity + half_kick, timing.h) + half_kick;
        }
        self.velocity = Vector::select(particle.inverse_mass.is_positive(), velocity, Vector::zero());
        self.limit_speed(timing);
        particle.position += self.velocity * h;
        self.predicted = particle.position;
    }

    /// Ends a substep, turning the constraints' corrections into velocity.
    #[inline(always)]
    pub fn correct(&mut self, position: Vector<R>, timing: &Timing) {
        self.velocity += (position - self.predicted) * R::splat(timing.inverse_h);
    }

    /// Ends a step.
    #[inline(always)]
    pub fn finish(&mut self, timing: &Timing) {
        self.limit_speed(timing);
        let (v, size, still, zero) = (self.velocity, self.velocity.abs(), R::splat(STILL), R::zero());
        self.velocity = Vector::new(
            R::select(size.x.lt(still), zero, v.x),
            R::select(size.y.lt(still), zero, v.y),
            R::select(size.z.lt(still), zero, v.z),
        );
    }

    #[inline(always)]
    fn limit_speed(&mut self, timing: &Timing) {
        let squared = self.velocity.length_squared();
        let fast = R::splat(timing.max_speed * timing.max_speed).lt(squared);
        if R::any(fast) {
            self.velocity =
                self.velocity * R::select(fast, R::splat(timing.max_speed) / squared.sqrt(), R::one());
        }
    }
}
