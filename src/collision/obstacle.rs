//! A collider over [`Real`], in an actor's local coordinates, and the tests of particles against it.

use super::Form;
use crate::constraint::contact::{Law, Touch};
use crate::math::{Quaternion, Reach, Real, Vector};

/// The most Newton steps along a particle's path. Only a grazing one needs more than two.
const SWEEP_STEPS: usize = 4;

/// The fields have the meanings of `Shape`'s.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Size<R> {
    pub half_extents: Vector<R>,
    pub radius: R,
    pub slope: R,
    /// The tangent of the angle whose sine is `slope`.
    pub lean: R,
}

/// A collider's path through one step.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Passage<R> {
    /// Holds it throughout.
    pub reach: Reach<R>,
    /// The point that it turns about, at the start.
    pub pivot: Vector<R>,
    pub travel: Vector<R>,
    /// Axis times angle.
    pub turn: Vector<R>,
    pub from: Quaternion<R>,
    pub to: Quaternion<R>,
    /// From the pivot to its centre, along its own axes.
    pub arm: Vector<R>,
    /// No point of its surface goes further.
    pub furthest: R,
    pub size: Size<R>,
    /// Against the actor's common coat.
    pub law: Law<R>,
}

impl<R: Real> Passage<R> {
    /// Where it is at a share `t` of the step.
    #[inline(always)]
    pub fn frame(&self, t: R) -> Frame<R> {
        let axes = self.from.lerp(self.to, t).axes();
        let centre = self.pivot + self.travel * t + along(&axes, self.arm);
        Frame {
            centre,
            axes,
            offset: Vector::new(axes[0].dot(centre), axes[1].dot(centre), axes[2].dot(centre)),
        }
    }

    /// The collider at a share `t` of a step of `1 / rate` seconds. It exists only in the `present` lanes.
    #[inline(always)]
    pub fn at(&self, t: R, rate: R, present: R::Mask) -> Obstacle<R> {
        Obstacle {
            present: R::select(present, R::one(), R::zero()),
            frame: self.frame(t),
            size: self.size,
            pivot: self.pivot + self.travel * t,
            velocity: self.travel * rate,
            spin: self.turn * rate,
            top_speed: self.furthest * rate,
            law: self.law,
        }
    }
}

#[inline(always)]
fn along<R: Real>(axes: &[Vector<R>; 3], vector: Vector<R>) -> Vector<R> {
    axes[0] * vector.x + axes[1] * vector.y + axes[2] * vector.z
}

/// A collider's own coordinates.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Frame<R> {
    centre: Vector<R>,
    axes: [Vector<R>; 3],
    /// The centre along the axes. Subtracting it last keeps a wide floor as exact as a small one.
    offset: Vector<R>,
}

impl<R: Real> Frame<R> {
    #[inline(always)]
    pub fn turn_in(&self, vector: Vector<R>) -> Vector<R> {
        Vector::new(self.axes[0].dot(vector), self.axes[1].dot(vector), self.axes[2].dot(vector))
    }

    #[inline(always)]
    pub fn turn_out(&self, vector: Vector<R>) -> Vector<R> {
        along(&self.axes, vector)
    }

    #[inline(always)]
    pub fn localise(&self, point: Vector<R>) -> Vector<R> {
        self.turn_in(point) - self.offset
    }
}

/// A collider at one instant.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Obstacle<R> {
    /// One, or zero in the lanes that have no collider here.
    present: R,
    pub frame: Frame<R>,
    pub size: Size<R>,
    pivot: Vector<R>,
    velocity: Vector<R>,
    spin: Vector<R>,
    top_speed: R,
    pub law: Law<R>,
}

/// How much further than its radius a particle may have gone, with this `travel`.
#[inline(always)]
pub fn haste<R: Real>(travel: Vector<R>, radius: R) -> R {
    travel.abs().max_element() * R::splat(1.75) - radius
}

impl<R: Real> Obstacle<R> {
    #[inline(always)]
    pub fn present(&self) -> R::Mask {
        self.present.is_positive()
    }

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

    /// Where a point would now be, that it had carried along since it was at `before`.
    #[inline(always)]
    pub fn carry(&self, before: &Frame<R>, point: Vector<R>) -> Vector<R> {
        point + self.frame.turn_out(before.localise(point) - self.frame.localise(point))
    }

    /// Where a particle of this [`haste`] may, in `h` seconds, have gone too deep for the nearest way out to be the
    /// way that it came.
    #[inline(always)]
    pub fn needs_sweep(&self, form: Form, haste: R, h: R) -> R::Mask {
        let Size { half_extents, radius, slope, .. } = self.size;
        let depth = match form {
            Form::Round | Form::Taper | Form::Box => (radius - slope.abs() * half_extents.y) * R::splat(0.5),
            _ => R::splat(f32::MAX),
        };
        depth.lt(haste + self.top_speed * h) & self.present()
    }

    /// Tests a ball that went `from` one place `to` another, as the collider now lies. In the `swept` lanes, one that
    /// met it on the way is tested against the tangent plane there. Also returns the depth that the path added.
    #[inline(always)]
    pub fn sweep(&self, form: Form, [from, to]: [Vector<R>; 2], radius: R, swept: R::Mask) -> (Touch<R>, R) {
        let end = self.touch(form, to, radius);
        if !R::any(swept) {
            return (end, R::zero());
        }
        // A convex solid lies behind the tangent plane of any point, so the path is free as far as that plane.
        let (mut at, mut hit, mut depth, mut normal) = (from, swept, end.depth, end.normal);
        for _ in 0..SWEEP_STEPS {
            let touch = self.touch(form, at, radius);
            let closing = (at - to).dot(touch.normal);
            (depth, normal) = (touch.depth + closing, touch.normal);
            hit = hit & depth.is_positive();
            let advancing = hit & touch.depth.lt(R::zero());
            if !R::any(advancing) {
                break;
            }
            at += (at - to) * (touch.depth / closing).only(advancing);
        }
        let (depth, normal) = (R::select(hit, depth, end.depth), Vector::select(hit, normal, end.normal));
        (
            Touch { near: depth.is_positive() & self.present(), depth, normal },
            (from - to).dot(normal).only(hit),
        )
    }

    /// Tests a ball against any form but `Geometry`. A caller that reads only `near` pays for little else.
    #[inline(always)]
    pub fn touch(&self, form: Form, centre: Vector<R>, radius: R) -> Touch<R> {
        let touch = match form {
            Form::Round => self.touch_round(centre, radius, false),
            Form::Taper => self.touch_round(centre, radius, true),
            Form::Box => self.touch_box(centre, radius + self.size.radius),
            Form::HollowRound => {
                let Touch { depth, normal, .. } = self.touch_round(centre, -radius, true);
                Touch { near: depth.lt(R::zero()), depth: -depth, normal: -normal }
            }
            Form::HollowBox => self.touch_hollow_box(centre, radius + self.size.radius),
            Form::Plane | Form::Geometry => {
                let Frame { axes: [_, up, _], offset, .. } = self.frame;
                let depth = radius + self.size.radius - (up.dot(centre) - offset.y);
                Touch { near: depth.is_positive(), depth, normal: up }
            }
        };
        Touch { near: touch.near & self.present(), ..touch }
    }

    #[inline(always)]
    fn touch_round(&self, centre: Vector<R>, radius: R, tapers: bool) -> Touch<R> {
        let (relative, [side, up, _]) = (centre - self.frame.centre, self.frame.axes);
        let (mut height, mut reach) = (relative.dot(up), radius + self.size.radius);
        if tapers {
            height = height + (relative - up * height).length() * self.size.lean;
        }
        height = height.min(self.size.half_extents.y).max(-self.size.half_extents.y);
        if tapers {
            reach = reach + height * self.size.slope;
        }
        let away = relative - up * height;
        let squared = away.length_squared();
        let distance = squared.sqrt();
        let normal = Vector::select(distance.is_positive(), away * (R::one() / distance), side);
        Touch { near: squared.lt(reach * reach), depth: reach - distance, normal }
    }

    #[inline(always)]
    fn touch_box(&self, centre: Vector<R>, radius: R) -> Touch<R> {
        let (distance, widest, normal) = self.away_from_box(centre, self.size.half_extents);
        Touch { near: widest.lt(radius), depth: radius - distance, normal }
    }

    #[inline(always)]
    fn touch_hollow_box(&self, centre: Vector<R>, radius: R) -> Touch<R> {
        let room = (self.size.half_extents - Vector::all(radius)).max(Vector::zero());
        let (distance, widest, normal) = self.away_from_box(centre, room);
        Touch { near: widest.is_positive(), depth: distance, normal: -normal }
    }

    /// A point's signed distance from a box, its widest gap along any axis, and the way out.
    #[inline(always)]
    fn away_from_box(&self, point: Vector<R>, half_extents: Vector<R>) -> (R, R, Vector<R>) {
        let local = self.frame.localise(point);
        let gaps = local.abs() - half_extents;
        let widest = gaps.max_element();
        // From outside the way out leads away from the nearest point; from inside, through the nearest face.
        let (zero, one) = (R::zero(), R::one());
        let beyond = gaps.max(Vector::zero());
        let distance = beyond.length();
        let face =
            Vector::select(gaps.y.lt(widest), Vector::new(zero, zero, one), Vector::new(zero, one, zero));
        let face = Vector::select(gaps.x.lt(widest), face, Vector::new(one, zero, zero));
        let out = Vector::select(distance.is_positive(), beyond * (one / distance), face);
        let out = Vector::new(
            R::select(local.x.lt(zero), -out.x, out.x),
            R::select(local.y.lt(zero), -out.y, out.y),
            R::select(local.z.lt(zero), -out.z, out.z),
        );
        (distance + widest.min(zero), widest, self.frame.turn_out(out))
    }
}
