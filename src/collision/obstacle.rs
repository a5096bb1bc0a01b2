//! A collider over [`Real`], in an actor's local coordinates, and the tests of particles against it.

use super::Form;
use crate::constraint::contact::{Friction, Touch};
use crate::math::{Quaternion, Real, Vector};

/// A collider's path through one step.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Passage<R> {
    /// The corners of a box that holds it throughout.
    pub low: Vector<R>,
    pub high: Vector<R>,
    /// The point that it turns about, at the start.
    pub pivot: Vector<R>,
    pub travel: Vector<R>,
    /// Axis times angle.
    pub turn: Vector<R>,
    pub from: Quaternion<R>,
    pub to: Quaternion<R>,
    /// From the pivot to its centre, along its own axes.
    pub arm: Vector<R>,
    pub half_extents: Vector<R>,
    pub radius: R,
    /// Combined with the actor's.
    pub friction: Friction<R>,
}

impl<R: Real> Passage<R> {
    /// Where its box meets the one from `low` to `high`.
    #[inline(always)]
    pub fn meets(&self, low: Vector<R>, high: Vector<R>) -> R::Mask {
        (self.low - high).max(low - self.high).max_element().lt(R::zero())
    }

    /// The collider at a share `t` of a step of `1 / rate` seconds. It exists only in the `present` lanes.
    #[inline(always)]
    pub fn at(&self, t: R, rate: R, present: R::Mask) -> Obstacle<R> {
        let axes = self.from.lerp(self.to, t).axes();
        let pivot = self.pivot + self.travel * t;
        let centre = pivot + (axes[0] * self.arm.x + axes[1] * self.arm.y + axes[2] * self.arm.z);
        Obstacle {
            present: R::select(present, R::one(), R::zero()),
            centre,
            axes,
            offset: Vector::new(axes[0].dot(centre), axes[1].dot(centre), axes[2].dot(centre)),
            half_extents: self.half_extents,
            radius: self.radius,
            pivot,
            velocity: self.travel * rate,
            spin: self.turn * rate,
            friction: self.friction,
        }
    }
}

/// A collider at one instant.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Obstacle<R> {
    /// One, or zero in the lanes that have no collider here.
    present: R,
    centre: Vector<R>,
    axes: [Vector<R>; 3],
    /// The centre along the axes. Subtracting it last keeps a wide floor as exact as a small one.
    offset: Vector<R>,
    half_extents: Vector<R>,
    radius: R,
    pivot: Vector<R>,
    velocity: Vector<R>,
    spin: Vector<R>,
    pub friction: Friction<R>,
}

impl<R: Real> Obstacle<R> {
    /// If not, [`Self::velocity_under`] is zero.
    #[inline(always)]
    pub fn may_move(&self) -> bool {
        R::any((self.velocity.abs() + self.spin.abs()).max_element().is_positive())
    }

    /// Its velocity where a particle was half a substep ago. Taken at the substep's end, it would draw what
    /// rests on a turntable toward the middle.
    #[inline(always)]
    pub fn velocity_under(&self, position: Vector<R>, velocity: Vector<R>, half_h: R) -> Vector<R> {
        self.velocity + self.spin.cross(position - self.pivot - (velocity - self.velocity) * half_h)
    }

    /// Tests a ball against the collider. A caller that reads only `near` pays for little else.
    #[inline(always)]
    pub fn touch(&self, form: Form, centre: Vector<R>, radius: R) -> Touch<R> {
        let touch = match form {
            Form::Round => self.touch_round(centre, radius),
            Form::Box => self.touch_box(centre, radius),
            Form::Plane => {
                let depth = radius - (self.axes[1].dot(centre) - self.offset.y);
                Touch { near: depth.is_positive(), depth, normal: self.axes[1] }
            }
        };
        Touch { near: touch.near & self.present.is_positive(), ..touch }
    }

    #[inline(always)]
    fn touch_round(&self, centre: Vector<R>, radius: R) -> Touch<R> {
        let (relative, half_height) = (centre - self.centre, self.half_extents.y);
        let away = relative - self.axes[1] * relative.dot(self.axes[1]).min(half_height).max(-half_height);
        let (squared, reach) = (away.length_squared(), radius + self.radius);
        let distance = squared.sqrt();
        let normal = Vector::select(distance.is_positive(), away * (R::one() / distance), self.axes[0]);
        Touch { near: squared.lt(reach * reach), depth: reach - distance, normal }
    }

    #[inline(always)]
    fn touch_box(&self, centre: Vector<R>, radius: R) -> Touch<R> {
        let [x, y, z] = self.axes;
        let local = Vector::new(x.dot(centre), y.dot(centre), z.dot(centre)) - self.offset;
        let gaps = local.abs() - self.half_extents;
        let widest = gaps.max_element();
        // From outside the way out leads away from the nearest point; from inside, through the nearest face.
        let (zero, one) = (R::zero(), R::one());
        let beyond = gaps.max(Vector::zero());
        let distance = beyond.length();
        let face =
            Vector::select(gaps.y.lt(widest), Vector::new(zero, zero, one), Vector::new(zero, one, zero));
        let face = Vector::select(gaps.x.lt(widest), face, Vector::new(one, zero, zero));
        let out = Vector::select(distance.is_positive(), beyond * (one / distance), face);
        let normal = x * R::select(local.x.lt(zero), -out.x, out.x)
            + y * R::select(local.y.lt(zero), -out.y, out.y)
            + z * R::select(local.z.lt(zero), -out.z, out.z);
        Touch { near: widest.lt(radius), depth: radius - (distance + widest.min(zero)), normal }
    }
}
