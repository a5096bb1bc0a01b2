//! What a contact does to the relative motion of its two sides: it stops or reverses their approach, with Coulomb
//! friction.
//!
//! Friction is judged on velocities, which keep their precision where a substep's penetration is
//! only a few units in the last place. Overlap that their own approach did not cause is undone at a capped speed,
//! and gives little or no velocity.

use crate::math::{Real, Vector};

/// Nothing that hits more slowly than this (m/s) bounces, so that things come to rest.
const LEAST_BOUNCE: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Friction<R> {
    /// The static coefficient.
    pub stick: R,
    /// The dynamic coefficient.
    pub slide: R,
}

/// The two sides' materials, combined.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Law<R> {
    pub friction: Friction<R>,
    pub restitution: R,
    /// The acceleration that draws them together across a gap of up to `reach`.
    pub stickiness: R,
    pub reach: R,
}

impl<R: Real> Law<R> {
    /// The speed at which two sides part, that were parting at `before` when the substep began.
    #[inline(always)]
    pub fn rebound(&self, before: R) -> R {
        (-before * self.restitution).only(before.lt(R::splat(-LEAST_BOUNCE)))
    }

    /// The speed toward each other that sides which overlap by `depth` gain in `h` seconds.
    #[inline(always)]
    pub fn pull(&self, depth: R, h: R) -> R {
        (self.stickiness * h).only((depth + self.reach).is_positive())
    }
}

/// How one side lies to the other. Only the lanes in `near` mean anything.
#[derive(Clone, Copy)]
pub struct Touch<R: Real> {
    pub near: R::Mask,
    /// Positive where they overlap.
    pub depth: R,
    /// Unit length, out of the other side.
    pub normal: Vector<R>,
}

/// What a contact may do at the end of a substep of `h` seconds. None stands for zero, and costs nothing.
#[derive(Clone, Copy)]
pub struct Terms<R> {
    pub h: R,
    /// The overlap that it may undo beyond what the sides' velocities account for.
    pub escape: R,
    /// The depth that this substep is known to have added, which it may also undo.
    pub closing: Option<R>,
    /// See [`Law::rebound`].
    pub rebound: Option<R>,
    /// Without it, their approach ends at once. With it, all of the push becomes velocity, until they part at this
    /// speed. That lets a pile, whose contacts one sweep cannot all satisfy, rest on its overlaps as on springs.
    pub give: Option<R>,
}

/// Changes to the first side's position and velocity, relative to the second's.
pub struct Response<R> {
    pub shift: Vector<R>,
    pub kick: Vector<R>,
}

/// `velocity` is the first side's, relative to the second's.
#[inline(always)]
pub fn respond<R: Real>(
    touch: &Touch<R>,
    velocity: Vector<R>,
    friction: Friction<R>,
    terms: Terms<R>,
) -> Response<R> {
    let parting = velocity.dot(touch.normal);
    let mut gain = match terms.give {
        Some(give) => (touch.depth / terms.h).min(give - parting).max(R::zero()),
        None => (-parting).max(R::zero()),
    };
    if let Some(rebound) = terms.rebound {
        gain = gain.max((rebound - parting).only(rebound.is_positive()));
    }
    let mut caused = gain * terms.h;
    if let Some(closing) = terms.closing {
        caused = caused.max(closing);
    }
    let slip = velocity - touch.normal * parting;
    let slip_speed = slip.length();
    let sliding = (friction.stick * gain).lt(slip_speed);
    let drag = slip * R::select(sliding, friction.slide * gain / slip_speed, R::one());
    let touching = touch.near & touch.depth.is_positive();
    Response {
        shift: (touch.normal * touch.depth.min(caused + terms.escape) - drag * terms.h).only(touching),
        kick: (touch.normal * gain - drag).only(touching),
    }
}
