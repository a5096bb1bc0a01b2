//! A tile's particles as vectors, and their integration.

use std::marker::PhantomData;
use std::ops::Range;

use super::group::Group;
use super::layout::Layout;
use super::simd::Isa;
use super::wide::{Mask, Wide};
use crate::backend::Survey;
use crate::constraint::Particle;
use crate::math::{Reach, Real, Vector};
use crate::motion::{self, Field, Motion, Timing};

/// Where a particle's state is: as the last step left it; as the constraints did; or, after contacts, with its
/// position in `Motion::predicted`, where every layout has it as vectors.
pub const START: u8 = 0;
pub const SOLVED: u8 = 1;
pub const COLLIDED: u8 = 2;

/// The most rows in a chunk.
pub const CHUNK: usize = 64;

/// Every unsafe method must be given rows of the tile, which nothing else may be using.
pub struct Rows<'a, I: Isa, L> {
    pub group: &'a Group,
    pub slots: Range<usize>,
    points: *mut f32,
    motions: *mut Motion<Wide<I>>,
    radii: *mut Wide<I>,
    starts: *mut Vector<Wide<I>>,
    previous: *mut Vector<Wide<I>>,
    forces: Option<*mut Vector<Wide<I>>>,
    origin: &'a Vector<Wide<I>>,
    layout: PhantomData<L>,
}

// SAFETY, of every block: that promise.
impl<'a, I: Isa, L: Layout<I>> Rows<'a, I, L> {
    /// # Safety
    /// The group must have layout `L`.
    #[inline(always)]
    pub unsafe fn new(group: &'a Group, tile: usize) -> Self {
        let slots = group.slots_of(tile);
        let end = slots.end.div_ceil(L::STEP);
        Self {
            group,
            slots,
            points: group.points.floats(),
            motions: group.motions.rows::<I>(end),
            radii: group.radii.rows::<I>(end),
            starts: group.starts.rows::<I>(end),
            previous: group.previous.rows::<I>(end),
            forces: group.forces.as_ref().filter(|_| group.forced).map(|forces| forces.rows::<I>(end)),
            origin: &group.uniforms.row::<I>(0).origin,
            layout: PhantomData,
        }
    }

    #[inline(always)]
    pub fn all(&self) -> Range<usize> {
        self.slots.start / L::STEP..self.slots.end.div_ceil(L::STEP)
    }

    /// Rows that go through their contacts together: enough to pay for setting up each collider, and few enough to
    /// stay in the first-level cache. Gathered, they are the same slots at any width, which an island's order of
    /// contacts relies on.
    #[inline(always)]
    pub fn chunks(&self) -> impl Iterator<Item = Range<usize>> + use<I, L> {
        let (all, size) = (self.all(), if L::STEP == 1 { CHUNK / 2 } else { 4 * CHUNK / L::STEP });
        all.clone().step_by(size).map(move |first| first..all.end.min(first + size))
    }

    /// The member and the slot in a lane of a row.
    #[inline(always)]
    pub fn locate(row: usize, lane: usize) -> (usize, u32) {
        if L::STEP == 1 { (lane, row as u32) } else { (0, (row * L::STEP + lane) as u32) }
    }

    /// The lanes of a row that are not past the last slot.
    #[inline(always)]
    pub fn filled(&self, row: usize) -> Mask<I> {
        Mask::first(if L::STEP == 1 { I::WIDTH } else { self.slots.end - row * L::STEP })
    }

    #[inline(always)]
    pub unsafe fn particle(&self, row: usize) -> Particle<Wide<I>> {
        unsafe { L::load(self.points, |lane| row * L::STEP + lane) }
    }

    #[expect(clippy::mut_from_ref, reason = "the caller has the row to itself")]
    #[inline(always)]
    pub unsafe fn motion(&self, row: usize) -> &mut Motion<Wide<I>> {
        unsafe { &mut *self.motions.add(row) }
    }

    #[inline(always)]
    pub unsafe fn radius(&self, row: usize) -> Wide<I> {
        unsafe { self.radii.add(row).read() }
    }

    /// Where the particles were when the substep began.
    #[inline(always)]
    pub unsafe fn previous(&self, row: usize) -> Vector<Wide<I>> {
        unsafe { self.previous.add(row).read() }
    }

    /// A row's particles and velocities.
    #[inline(always)]
    pub unsafe fn state<const FROM: u8>(
        &self,
        row: usize,
        timing: &Timing,
    ) -> (Particle<Wide<I>>, Vector<Wide<I>>) {
        let (particle, motion) = unsafe { (self.particle(row), *self.motion(row)) };
        match FROM {
            START => {
                unsafe { self.starts.add(row).write(particle.position) };
                (particle, motion.velocity)
            }
            SOLVED => (particle, motion.corrected(particle.position, timing)),
            _ => (Particle { position: motion.predicted, ..particle }, motion.velocity),
        }
    }

    #[inline(always)]
    pub unsafe fn put(&self, row: usize, particle: Particle<Wide<I>>, velocity: Vector<Wide<I>>) {
        unsafe {
            L::store(self.points, |lane| row * L::STEP + lane, particle);
            *self.motion(row) = Motion { velocity, predicted: particle.position };
        }
    }

    /// Starts a substep in `field`, or without one ends the step and adds the rows to `checksum`.
    #[inline(always)]
    pub unsafe fn proceed<const FROM: u8>(
        &self,
        rows: Range<usize>,
        (field, timing): (Option<&Field>, Timing),
        checksum: &mut Wide<I>,
    ) {
        unsafe {
            match (field, self.forces) {
                // The usual case, spelt out so that its loop has no branches.
                (Some(&Field { uniform, spin: None }), None) => {
                    self.predict::<FROM>(rows, Field { uniform, spin: None }, None, timing)
                }
                (Some(&field), forces) => self.predict::<FROM>(rows, field, forces, timing),
                (None, _) => {
                    for row in rows {
                        let (particle, velocity) = self.state::<FROM>(row, &timing);
                        let velocity = motion::finish(velocity, &timing);
                        self.put(row, particle, velocity);
                        let Vector { x, y, z } = particle.position + velocity;
                        *checksum = *checksum + (x + y + z);
                    }
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn predict<const FROM: u8>(
        &self,
        rows: Range<usize>,
        field: Field,
        forces: Option<*mut Vector<Wide<I>>>,
        timing: Timing,
    ) {
        for row in rows {
            unsafe {
                let (mut particle, mut velocity) = self.state::<FROM>(row, &timing);
                self.previous.add(row).write(particle.position);
                let force = forces.map(|forces| &*forces.add(row));
                motion::predict((&mut particle, &mut velocity), self.origin, force, &field, &timing);
                self.put(row, particle, velocity);
            }
        }
    }

    /// Around the particles' centres, for the actor in each lane; if `swept`, also where the substep began.
    #[inline(always)]
    pub unsafe fn reach(&self, swept: bool) -> Reach<Wide<I>> {
        let now = unsafe { L::bounds(self.points, self.slots.clone()) };
        if !swept {
            return now;
        }
        let last = self.all().end - 1;
        let tail = Vector::select(self.filled(last), unsafe { self.previous(last) }, now.low);
        let mut before = Reach::between(tail, tail);
        for row in self.all().start..last {
            before = before
                .union(Reach { low: unsafe { self.previous(row) }, high: unsafe { self.previous(row) } });
        }
        now.union(if L::STEP == 1 { before } else { Reach::splat(before.across()) })
    }

    /// Between steps.
    #[inline(always)]
    pub unsafe fn survey(&self) -> Survey<Wide<I>> {
        let (mut velocities, mut travel) = (Reach::between(Vector::zero(), Vector::zero()), Wide::zero());
        for row in self.all() {
            unsafe {
                let velocity = self.motion(row).velocity;
                velocities = velocities.union(Reach { low: velocity, high: velocity });
                travel =
                    travel.max((self.particle(row).position - self.starts.add(row).read()).length_squared());
            }
        }
        if L::STEP > 1 {
            (velocities, travel) = (Reach::splat(velocities.across()), Wide::splat(travel.most()));
        }
        Survey { reach: unsafe { self.reach(false) }, velocities, travel: travel.sqrt() }
    }
}
