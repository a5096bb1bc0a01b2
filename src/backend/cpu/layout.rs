//! The two layouts. A layout decides only how a kernel's operands are loaded and stored.

use super::simd::{Isa, Wide};
use crate::constraint::Particle;
use crate::math::{Real, Vector};

/// `points` is the start of a grid of particles in this layout, with every slot and row in range.
pub trait Layout<I: Isa> {
    /// How many consecutive slots a row holds, and how many constraints a vector.
    const STEP: usize;

    /// The particles in slots `slot(0..STEP)`.
    unsafe fn load(points: *mut f32, slot: impl Fn(usize) -> usize) -> Particle<Wide<I>>;
    /// The inverse mass must be the one that was loaded.
    unsafe fn store(points: *mut f32, slot: impl Fn(usize) -> usize, particle: Particle<Wide<I>>);
    /// The values of `STEP` consecutive constraints.
    unsafe fn values(first: *const f32) -> Wide<I>;
    /// The corners of the box around the particles in `slots`, for the actor in each lane.
    unsafe fn bounds(points: *mut f32, slots: std::ops::Range<usize>) -> [Vector<Wide<I>>; 2];
}

/// One actor, its particles as `xyzw` records.
pub struct Gathered;

/// An actor in each lane, so that a row is one slot of them all.
pub struct Lanes;

// SAFETY, of every block in this file: the promises that the trait asks for.
impl<I: Isa> Layout<I> for Gathered {
    const STEP: usize = I::WIDTH;

    #[inline(always)]
    unsafe fn load(points: *mut f32, slot: impl Fn(usize) -> usize) -> Particle<Wide<I>> {
        let [x, y, z, w] = unsafe { I::gather(|lane| points.add(4 * slot(lane))) };
        Particle { position: Vector::new(Wide(x), Wide(y), Wide(z)), inverse_mass: Wide(w) }
    }

    #[inline(always)]
    unsafe fn store(points: *mut f32, slot: impl Fn(usize) -> usize, particle: Particle<Wide<I>>) {
        let Particle { position: Vector { x, y, z }, inverse_mass } = particle;
        unsafe { I::scatter(|lane| points.add(4 * slot(lane)), [x.0, y.0, z.0, inverse_mass.0]) }
    }

    #[inline(always)]
    unsafe fn values(first: *const f32) -> Wide<I> {
        unsafe { Wide::load(first) }
    }

    #[inline(always)]
    unsafe fn bounds(points: *mut f32, slots: std::ops::Range<usize>) -> [Vector<Wide<I>>; 2] {
        // A row is four vectors of whole records, so they are compared as they lie and sorted out at the end.
        let (mut low, mut high) = ([Wide::<I>::splat(f32::MAX); 4], [Wide::<I>::splat(f32::MIN); 4]);
        let whole = slots.end - slots.len() % I::WIDTH;
        for first in (slots.start..whole).step_by(I::WIDTH) {
            for part in 0..4 {
                let records = unsafe { Wide::load(points.add(4 * first + part * I::WIDTH)) };
                (low[part], high[part]) = (low[part].min(records), high[part].max(records));
            }
        }
        let (low, high) =
            (low[0].min(low[1]).min(low[2].min(low[3])), high[0].max(high[1]).max(high[2].max(high[3])));
        let record =
            |floats: Wide<I>, at: usize| Vector::new(floats.0[at], floats.0[at + 1], floats.0[at + 2]);
        let (mut least, mut most) = (record(low, 0), record(high, 0));
        for at in (4..I::WIDTH).step_by(4) {
            (least, most) = (least.min(record(low, at)), most.max(record(high, at)));
        }
        for slot in whole..slots.end {
            let position = unsafe { points.add(4 * slot).cast::<Vector<f32>>().read() };
            (least, most) = (least.min(position), most.max(position));
        }
        [Vector::splat(least.into()), Vector::splat(most.into())]
    }
}

impl<I: Isa> Layout<I> for Lanes {
    const STEP: usize = 1;

    #[inline(always)]
    unsafe fn load(points: *mut f32, slot: impl Fn(usize) -> usize) -> Particle<Wide<I>> {
        unsafe { points.cast::<Particle<Wide<I>>>().add(slot(0)).read() }
    }

    #[inline(always)]
    unsafe fn store(points: *mut f32, slot: impl Fn(usize) -> usize, particle: Particle<Wide<I>>) {
        unsafe { (*points.cast::<Particle<Wide<I>>>().add(slot(0))).position = particle.position }
    }

    #[inline(always)]
    unsafe fn values(first: *const f32) -> Wide<I> {
        Wide::splat(unsafe { first.read() })
    }

    #[inline(always)]
    unsafe fn bounds(points: *mut f32, slots: std::ops::Range<usize>) -> [Vector<Wide<I>>; 2] {
        let (mut low, mut high) = (Vector::all(Wide::splat(f32::MAX)), Vector::all(Wide::splat(f32::MIN)));
        for slot in slots {
            let position = unsafe { <Self as Layout<I>>::load(points, |_| slot) }.position;
            (low, high) = (low.min(position), high.max(position));
        }
        [low, high]
    }
}
