//! Contact of a particle with a surface that it cannot move: no bounce, and Coulomb friction.
//!
//! Friction is judged on velocities, which keep their precision where a substep's penetration is
//! only a few units in the last place. Overlap that the particle did not cause by its own approach
//! is undone at a capped speed and gives it no velocity.

use crate::math::{Real, Vector};

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Friction<R> {
    /// The static coefficient.
    pub stick: R,
    /// The dynamic coefficient.
    pub slide: R,
}

impl Friction<f32> {
    pub fn mean(self, other: Self) -> Self {
        Self { stick: 0.5 * (self.stick + other.stick), slide: 0.5 * (self.slide + other.slide) }
    }
}

/// How a particle lies to a surface. Only the lanes in `near` mean anything.
pub struct Touch<R: Real> {
    pub near: R::Mask,
    /// Positive where they overlap.
    pub depth: R,
    /// Unit length, out of the surface.
    pub normal: Vector<R>,
}

/// Resolves a touch at the end of a substep of `h` seconds, undoing at most `escape` metres of old overlap.
#[inline(always)]
pub fn resolve<R: Real>(
    (position, velocity): (&mut Vector<R>, &mut Vector<R>),
    touch: &Touch<R>,
    surface_velocity: Vector<R>,
    friction: Friction<R>,
    (h, escape): (R, R),
) {
    let relative = *velocity - surface_velocity;
    let parting = relative.dot(touch.normal);
    let approach = (-parting).max(R::zero());
    let slip = relative - touch.normal * parting;
    let slip_speed = slip.length();
    let sliding = (friction.stick * approach).lt(slip_speed);
    let drag = slip * R::select(sliding, friction.slide * approach / slip_speed, R::one());
    let touching = touch.near & touch.depth.is_positive();
    let push = touch.depth.min(approach * h + escape);
    *position = Vector::select(touching, *position + (touch.normal * push - drag * h), *position);
    *velocity = Vector::select(touching, *velocity + (touch.normal * approach - drag), *velocity);
}
