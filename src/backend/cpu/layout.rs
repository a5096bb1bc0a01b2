//! The two layouts. A layout decides only how a kernel's operands are loaded and stored.

use std::ops::Range;

use super::simd::Isa;
use super::wide::{Wide, each};
use crate::constraint::Particle;
use crate::math::{Reach, Real, Vector};

/// # Safety
/// For every method, `points` is the start of a grid of particles in this layout, and every slot is in it.
pub trait Layout<I: Isa> {
    /// How many consecutive slots a row holds, and how many constraints a native vector.
    const STEP: usize;

    /// The x, y, z and inverse mass of the particles in slots `slot(0..STEP)`.
    unsafe fn load_one(points: *mut f32, slot: impl Fn(usize) -> usize) -> [I::f32s; 4];
    /// The inverse mass must be the one that was loaded.
    unsafe fn store_one(points: *mut f32, slot: impl Fn(usize) -> usize, particle: [I::f32s; 4]);
    /// The values of `K * STEP` consecutive constraints.
    unsafe fn values<const K: usize>(first: *const f32) -> Wide<I, K>;
    /// The box around the particles in `slots`, for the actor in each lane.
    unsafe fn bounds(points: *mut f32, slots: Range<usize>) -> Reach<Wide<I>>;

    /// The particles in slots `slot(0..K * STEP)`.
    #[inline(always)]
    unsafe fn load<const K: usize>(points: *mut f32, slot: impl Fn(usize) -> usize) -> Particle<Wide<I, K>> {
        let parts = each!(|k| unsafe { Self::load_one(points, |lane| slot(k * Self::STEP + lane)) });
        let position = Vector::new(
            Wide(each!(|k| parts[k][0])),
            Wide(each!(|k| parts[k][1])),
            Wide(each!(|k| parts[k][2])),
        );
        Particle { position, inverse_mass: Wide(each!(|k| parts[k][3])) }
    }

    #[inline(always)]
    unsafe fn store<const K: usize>(
        points: *mut f32,
        slot: impl Fn(usize) -> usize,
        particle: Particle<Wide<I, K>>,
    ) {
        let Particle { position: Vector { x, y, z }, inverse_mass } = particle;
        for k in 0..K {
            let part = [x.0[k], y.0[k], z.0[k], inverse_mass.0[k]];
            unsafe { Self::store_one(points, |lane| slot(k * Self::STEP + lane), part) };
        }
    }
}

/// One actor, its particles as `xyzw` records.
pub struct Gathered;

/// An actor in each lane, so that a row is one slot of them all.
pub struct Lanes;

// SAFETY, of every block in this file: the promise that the trait asks for.
impl<I: Isa> Layout<I> for Gathered {
    const STEP: usize = I::WIDTH;

    #[inline(always)]
    unsafe fn load_one(points: *mut f32, slot: impl Fn(usize) -> usize) -> [I::f32s; 4] {
        unsafe { I::gather(|lane| points.add(4 * slot(lane))) }
    }

    #[inline(always)]
    unsafe fn store_one(points: *mut f32, slot: impl Fn(usize) -> usize, particle: [I::f32s; 4]) {
        unsafe { I::scatter(|lane| points.add(4 * slot(lane)), particle) }
    }

    #[inline(always)]
    unsafe fn values<const K: usize>(first: *const f32) -> Wide<I, K> {
        unsafe { Wide::load(first) }
    }

    #[inline(always)]
    unsafe fn bounds(points: *mut f32, slots: Range<usize>) -> Reach<Wide<I>> {
        // A row is four vectors of whole records, so they are compared as they lie and sorted out at the end.
        let (mut low, mut high) = (Wide::<I, 4>::splat(f32::MAX), Wide::<I, 4>::splat(f32::MIN));
        let whole = slots.end - slots.len() % I::WIDTH;
        for first in (slots.start..whole).step_by(I::WIDTH) {
            let records = unsafe { Wide::load(points.add(4 * first)) };
            (low, high) = (low.min(records), high.max(records));
        }
        let (mut least, mut most) = (Vector::all(f32::MAX), Vector::all(f32::MIN));
        let low = low.part(0).min(low.part(1)).min(low.part(2).min(low.part(3)));
        let high = high.part(0).max(high.part(1)).max(high.part(2).max(high.part(3)));
        for at in (0..I::WIDTH).step_by(4) {
            least = least.min(Vector::new(low.lane(at), low.lane(at + 1), low.lane(at + 2)));
            most = most.max(Vector::new(high.lane(at), high.lane(at + 1), high.lane(at + 2)));
        }
        for slot in whole..slots.end {
            let position = unsafe { points.add(4 * slot).cast::<Vector<f32>>().read() };
            (least, most) = (least.min(position), most.max(position));
        }
        Reach::splat(Reach { low: least, high: most })
    }
}

impl<I: Isa> Layout<I> for Lanes {
    const STEP: usize = 1;

    #[inline(always)]
    unsafe fn load_one(points: *mut f32, slot: impl Fn(usize) -> usize) -> [I::f32s; 4] {
        unsafe { points.cast::<[I::f32s; 4]>().add(slot(0)).read() }
    }

    #[inline(always)]
    unsafe fn store_one(points: *mut f32, slot: impl Fn(usize) -> usize, [x, y, z, _]: [I::f32s; 4]) {
        unsafe { points.cast::<[I::f32s; 4]>().add(slot(0)).cast::<[I::f32s; 3]>().write([x, y, z]) }
    }

    #[inline(always)]
    unsafe fn values<const K: usize>(first: *const f32) -> Wide<I, K> {
        Wide(each!(|k| Wide::<I>::splat(unsafe { first.add(k).read() }).0[0]))
    }

    #[inline(always)]
    unsafe fn bounds(points: *mut f32, slots: Range<usize>) -> Reach<Wide<I>> {
        let (mut low, mut high) = (Vector::all(Wide::splat(f32::MAX)), Vector::all(Wide::splat(f32::MIN)));
        for slot in slots {
            let position = unsafe { <Self as Layout<I>>::load(points, |_| slot) }.position;
            (low, high) = (low.min(position), high.max(position));
        }
        Reach { low, high }
    }
}
