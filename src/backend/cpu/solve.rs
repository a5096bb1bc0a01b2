//! Projects one block of constraints, a vector at a time.

use std::mem::MaybeUninit;

use super::grid::Grid;
use super::group::Group;
use super::layout::Layout;
use super::simd::Isa;
use super::wide::Wide;
use crate::backend::Step;
use crate::constraint::{Constraint, Kind, Particle, Projection, Softness};
use crate::math::{Real, Vector};

/// Vectors that wait between the two halves of their projection.
const CHUNK: usize = 32;

/// One sweep over the constraints of one kind.
#[derive(Clone, Copy)]
pub struct Pass {
    pub kind: Kind,
    pub substep: usize,
    pub sweep: u32,
}

impl Pass {
    /// Every second sweep retraces the one before; `Blueprint::retraced` says why.
    pub fn backward(&self) -> bool {
        self.sweep % 2 == 1
    }
}

/// All that the inner loop reads, copied so that its stores cannot be thought to change any of it.
struct Operands<I: Isa> {
    points: *mut f32,
    corners: *const u32,
    rests: *const f32,
    compliances: *const f32,
    rest_scale: Wide<I>,
    /// Turns a compliance into `Softness::alpha`.
    softening: f32,
    weight_scale: f32,
    relaxation: f32,
    /// Whether this is the first sweep of a substep, and of the step. Sums start again from zero then.
    starts_substep: bool,
    starts_step: bool,
    reactions: Option<*mut f32>,
    anchor_reactions: Option<*mut Vector<Wide<I>>>,
    multipliers: Option<*mut Wide<I>>,
    shifts: Option<*mut f32>,
    nudges: Option<*mut f32>,
}

/// How much of the inner loop a kernel has: the projection alone; the sums of reactions too; or also multipliers,
/// shifts and nudges. Even untaken, those branches cost a tenth of the time.
pub const PLAIN: u8 = 0;
pub const METERED: u8 = 1;
pub const GENERAL: u8 = 2;

/// The least of those that serves a kind of constraint in a prepared group.
pub fn mode(group: &Group, kind: Kind) -> u8 {
    let scratch = &group.scratch[kind as usize];
    match scratch.multipliers.is_some() || scratch.shifts.is_some() || group.nudges.is_some() {
        true => GENERAL,
        false if group.reactions.is_some() => METERED,
        false => PLAIN,
    }
}

/// Projects a block.
///
/// # Safety
/// The group must have layout `L` and be prepared for `step`, `C` must be `pass.kind`, and only blocks
/// of the same stage may be running on the group.
#[inline(always)]
pub unsafe fn solve<I: Isa, L: Layout<I>, C: Constraint<N>, const N: usize, const MODE: u8>(
    group: &Group,
    block: usize,
    pass: Pass,
    step: &Step,
) {
    let kind = pass.kind as usize;
    let (table, scratch) = (&*group.tables()[kind], &group.scratch[kind]);
    let (relaxation, vectors) = (step.evaluations[kind].relaxation, table.rests().len() / L::STEP);
    let operands = Operands::<I> {
        points: group.points.floats(),
        corners: table.corners().as_ptr(),
        rests: table.rests().as_ptr(),
        compliances: table.compliances().as_ptr(),
        rest_scale: group.uniforms.row::<I>(0).rest_scales[kind],
        softening: step.timing.inverse_h * step.timing.inverse_h / relaxation,
        weight_scale: step.restraint / relaxation,
        relaxation,
        starts_substep: pass.sweep == 0,
        starts_step: pass.sweep == 0 && pass.substep == 0,
        reactions: group.reactions.as_ref().filter(|_| MODE != PLAIN).map(Grid::floats),
        nudges: group.nudges.as_ref().filter(|_| MODE == GENERAL).map(Grid::floats),
        anchor_reactions: scratch
            .anchor_reactions
            .as_ref()
            .filter(|_| MODE != PLAIN)
            .map(|sums| sums.rows::<I>(vectors)),
        multipliers: scratch
            .multipliers
            .as_ref()
            .filter(|_| MODE == GENERAL)
            .map(|sums| sums.rows::<I>(vectors)),
        shifts: scratch.shifts.as_ref().filter(|_| MODE == GENERAL).map(Grid::floats),
    };
    // A projection is one chain of dependent operations, longer than a processor looks ahead. What fills the waits
    // best was measured: for gathered pairs, two short loops; for quads in lanes, two vectors at once.
    let (halved, paired) =
        (MODE != GENERAL && N == 2 && L::STEP > 1, MODE != GENERAL && N > 2 && L::STEP == 1);
    for run in table.runs(block, pass.backward()) {
        let (mut vector, end) = (run.start / L::STEP, run.end.div_ceil(L::STEP));
        // SAFETY: the caller's promises; the vectors are in one run of the block; a chunk is written before it is read.
        unsafe {
            while halved && vector < end {
                let (chunk, mut waiting) =
                    (vector..end.min(vector + CHUNK), [const { MaybeUninit::uninit() }; CHUNK]);
                for (vector, slot) in chunk.clone().zip(&mut waiting) {
                    let (particles, projection) = operands.begin::<L, C, N, 1>(vector);
                    slot.write((particles, projection.step));
                }
                for (vector, slot) in chunk.clone().zip(&waiting) {
                    let (particles, step) = slot.assume_init();
                    operands
                        .end::<L, C, N, 1>(vector, (particles, Projection::resume::<C>(&particles, step)));
                }
                vector = chunk.end;
            }
            while paired && vector + 2 <= end {
                operands.end::<L, C, N, 2>(vector, operands.begin::<L, C, N, 2>(vector));
                vector += 2;
            }
            while vector < end {
                operands.end::<L, C, N, 1>(vector, operands.begin::<L, C, N, 1>(vector));
                vector += 1;
            }
        }
    }
}

/// Particles as they were loaded, and what a constraint does to them.
type Begun<R, const N: usize> = ([Particle<R>; N], Projection<R, N>);

/// Each method works on `K` vectors of constraints, from number `vector` on.
///
/// # Safety
/// They must lie in one run. A table then pads them to whole vectors, names only slots of its blueprint, and lets
/// no other block of the stage, nor a lane with a different constraint, use a particle that is written.
#[expect(
    clippy::needless_range_loop,
    reason = "constant ranges unroll, which keeps the particles in registers"
)]
impl<I: Isa> Operands<I> {
    /// For each lane, the slot of its constraint's particle number `corner`.
    #[inline(always)]
    unsafe fn slots<L: Layout<I>, const N: usize>(
        &self,
        vector: usize,
        corner: usize,
    ) -> impl Fn(usize) -> usize + Copy {
        let first = self.corners.wrapping_add(vector * L::STEP * N + corner);
        // SAFETY, here and below: the caller's promise.
        move |lane| unsafe { first.add(lane * N).read() as usize }
    }

    #[inline(always)]
    unsafe fn begin<L: Layout<I>, C: Constraint<N>, const N: usize, const K: usize>(
        &self,
        vector: usize,
    ) -> Begun<Wide<I, K>, N> {
        unsafe {
            let slots = |corner| self.slots::<L, N>(vector, corner);
            let mut particles = [L::load::<K>(self.points, slots(0)); N];
            for corner in 1..N {
                particles[corner] = L::load(self.points, slots(corner));
            }
            if let Some(nudges) = self.nudges {
                for corner in 0..N {
                    particles[corner].position += L::load(nudges, slots(corner)).position;
                }
            }
            if let Some(shifts) = self.shifts {
                // Each constraint moves its own share of a particle's mass.
                for corner in C::FIRST_MOVED..N {
                    let sharers = L::load(shifts, slots(corner)).inverse_mass;
                    particles[corner].inverse_mass = particles[corner].inverse_mass * sharers;
                }
            }

            let rest = L::values(self.rests.add(vector * L::STEP)) * Wide([self.rest_scale.0[0]; K]);
            let alpha = L::values(self.compliances.add(vector * L::STEP)) * Wide::splat(self.softening);
            let mut softness =
                Softness { alpha, weight_scale: Wide::splat(self.weight_scale), yielded: Wide::zero() };
            let multipliers = self.multipliers.map(|sums| sums.add(vector).cast::<Wide<I, K>>());
            let mut sum = Wide::zero();
            if let Some(multipliers) = multipliers.filter(|_| !self.starts_substep) {
                sum = multipliers.read();
                softness.yielded = alpha * Wide::splat(self.relaxation) * sum;
            }
            let projection = Projection::new::<C>(&particles, rest, softness);
            if let Some(multipliers) = multipliers {
                multipliers.write(sum + projection.multiplier());
            }
            (particles, projection)
        }
    }

    #[inline(always)]
    unsafe fn end<L: Layout<I>, C: Constraint<N>, const N: usize, const K: usize>(
        &self,
        vector: usize,
        (particles, projection): Begun<Wide<I, K>, N>,
    ) {
        unsafe {
            let slots = |corner| self.slots::<L, N>(vector, corner);
            let mut lightest = particles[N - 1].inverse_mass;
            for corner in C::FIRST_MOVED..N {
                let Particle { position, inverse_mass } = particles[corner];
                let correction = projection.correction(corner, inverse_mass);
                match self.shifts.or(self.nudges) {
                    Some(sums) => add::<I, L, K>(sums, slots(corner), correction),
                    None => L::store(
                        self.points,
                        slots(corner),
                        Particle { position: position + correction, inverse_mass },
                    ),
                }
                lightest = lightest.min(inverse_mass);
            }

            if let Some(sums) = self.anchor_reactions.filter(|_| C::FIRST_MOVED > 0) {
                let Vector { x, y, z } = projection.reaction(0);
                for k in 0..K {
                    let (sum, part) = (sums.add(vector + k), Vector::new(x.part(k), y.part(k), z.part(k)));
                    sum.write(if self.starts_step { part } else { sum.read() + part });
                }
            }
            // Only the sums of attached particles are ever read, and the solve sees those as pinned.
            if let Some(reactions) = self.reactions
                && Wide::<I, K>::any(lightest.lt(Wide::splat(f32::MIN_POSITIVE)))
            {
                for corner in C::FIRST_MOVED..N {
                    add::<I, L, K>(reactions, slots(corner), projection.reaction(corner));
                }
            }
        }
    }
}

/// Adds to the position part of some records in a grid like the particles'.
#[inline(always)]
unsafe fn add<I: Isa, L: Layout<I>, const K: usize>(
    grid: *mut f32,
    slot: impl Fn(usize) -> usize + Copy,
    term: Vector<Wide<I, K>>,
) {
    // SAFETY: the caller names slots that are its own to write.
    unsafe {
        let record = L::load(grid, slot);
        L::store(grid, slot, Particle { position: record.position + term, ..record });
    }
}

/// Reads such records, and zeroes their position part.
#[inline(always)]
unsafe fn take<I: Isa, L: Layout<I>>(
    grid: *mut f32,
    slot: impl Fn(usize) -> usize + Copy,
) -> Particle<Wide<I>> {
    // SAFETY: as for `add`.
    unsafe {
        let record = L::load(grid, slot);
        L::store(grid, slot, Particle { position: Vector::zero(), ..record });
        record
    }
}

/// Ends an averaged iteration: moves each particle of a tile by the mean of its corrections.
///
/// # Safety
/// The group must have layout `L`, and nothing else may be using the tile.
#[inline(always)]
pub unsafe fn apply_shifts<I: Isa, L: Layout<I>>(group: &Group, tile: usize, shifts: &Grid<Particle<f32>>) {
    let target = group.nudges.as_ref().unwrap_or(&group.points).floats();
    for first in group.slots_of(tile).step_by(L::STEP) {
        // SAFETY: both grids have this row, and it belongs to the tile.
        unsafe {
            let Particle { position: sum, inverse_mass: count } =
                take::<I, L>(shifts.floats(), |lane| first + lane);
            add::<I, L, 1>(target, |lane| first + lane, sum * Wide::one().div_or_zero(count));
        }
    }
}

/// Ends the constraints of a short substep: gives each particle of a tile its nudge, and the velocity of it.
///
/// # Safety
/// As for [`apply_shifts`].
#[inline(always)]
pub unsafe fn apply_nudges<I: Isa, L: Layout<I>>(
    group: &Group,
    tile: usize,
    nudges: &Grid<Particle<f32>>,
    step: &Step,
) {
    let (points, slots) = (group.points.floats(), group.slots_of(tile));
    let motions = group.motions.rows::<I>(slots.end.div_ceil(L::STEP));
    for first in slots.step_by(L::STEP) {
        // SAFETY: every grid has this row, and it belongs to the tile.
        unsafe {
            let nudge = take::<I, L>(nudges.floats(), |lane| first + lane).position;
            add::<I, L, 1>(points, |lane| first + lane, nudge);
            (*motions.add(first / L::STEP)).nudge(nudge, &step.timing);
        }
    }
}
