//! Projects one block of constraints, a vector at a time.

use super::grid::Grid;
use super::group::Group;
use super::layout::Layout;
use super::simd::Isa;
use super::wide::Wide;
use crate::backend::Step;
use crate::constraint::{Constraint, Kind, Particle, Softness, project};
use crate::math::{Real, Vector};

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
    // Two vectors at once pay for gathered pairs and for quads in lanes. Pairs in lanes hardly wait, and
    // gathered quads run out of registers.
    let paired = MODE != GENERAL && (N == 2) == (L::STEP > 1);
    for run in table.runs(block, pass.backward()) {
        let (mut vector, end) = (run.start / L::STEP, run.end.div_ceil(L::STEP));
        // SAFETY: the caller's promises, and the vectors are in one run of the block.
        unsafe {
            while paired && vector + 2 <= end {
                project_vectors::<I, L, C, N, 2>(&operands, vector);
                vector += 2;
            }
            while vector < end {
                project_vectors::<I, L, C, N, 1>(&operands, vector);
                vector += 1;
            }
        }
    }
}

/// Projects `K` vectors of constraints, from number `vector` on.
///
/// # Safety
/// They must lie in one run. A table then pads them to whole vectors, names only slots of its blueprint, and lets
/// no other block of the stage, nor a lane with a different constraint, use a particle that is written.
#[inline(always)]
#[expect(
    clippy::needless_range_loop,
    reason = "constant ranges unroll, which keeps the particles in registers"
)]
unsafe fn project_vectors<I: Isa, L: Layout<I>, C: Constraint<N>, const N: usize, const K: usize>(
    operands: &Operands<I>,
    vector: usize,
) {
    let &Operands { points, corners, shifts, nudges, .. } = operands;
    let entry = vector * L::STEP;
    // SAFETY: the caller's promise.
    unsafe {
        let slots =
            |corner: usize| move |lane: usize| corners.add((entry + lane) * N + corner).read() as usize;
        let mut particles = [L::load::<K>(points, slots(0)); N];
        for corner in 1..N {
            particles[corner] = L::load(points, slots(corner));
        }
        if let Some(nudges) = nudges {
            for corner in 0..N {
                particles[corner].position += L::load(nudges, slots(corner)).position;
            }
        }
        if let Some(shifts) = shifts {
            // Each constraint moves its own share of a particle's mass.
            for corner in C::FIRST_MOVED..N {
                let sharers = L::load(shifts, slots(corner)).inverse_mass;
                particles[corner].inverse_mass = particles[corner].inverse_mass * sharers;
            }
        }

        let rest = L::values(operands.rests.add(entry)) * Wide([operands.rest_scale.0[0]; K]);
        let alpha = L::values(operands.compliances.add(entry)) * Wide::splat(operands.softening);
        let mut softness =
            Softness { alpha, weight_scale: Wide::splat(operands.weight_scale), yielded: Wide::zero() };
        let multipliers = operands.multipliers.map(|sums| sums.add(vector).cast::<Wide<I, K>>());
        let mut sum = Wide::zero();
        if let Some(multipliers) = multipliers.filter(|_| !operands.starts_substep) {
            sum = multipliers.read();
            softness.yielded = alpha * Wide::splat(operands.relaxation) * sum;
        }
        let projection = project::<C, _, N>(&mut particles, rest, softness);
        if let Some(multipliers) = multipliers {
            multipliers.write(sum + projection.multiplier());
        }

        for corner in C::FIRST_MOVED..N {
            if let Some(sums) = shifts.or(nudges) {
                add::<I, L, K>(
                    sums,
                    slots(corner),
                    projection.reaction(corner) * -particles[corner].inverse_mass,
                );
            } else {
                L::store(points, slots(corner), particles[corner]);
            }
        }

        if let Some(sums) = operands.anchor_reactions.filter(|_| C::FIRST_MOVED > 0) {
            let Vector { x, y, z } = projection.reaction(0);
            for k in 0..K {
                let (sum, part) = (sums.add(vector + k), Vector::new(x.part(k), y.part(k), z.part(k)));
                sum.write(if operands.starts_step { part } else { sum.read() + part });
            }
        }
        if let Some(reactions) = operands.reactions {
            let mut lightest = particles[N - 1].inverse_mass;
            for corner in C::FIRST_MOVED..N - 1 {
                lightest = lightest.min(particles[corner].inverse_mass);
            }
            // Only the sums of attached particles are ever read, and the solve sees those as pinned.
            if Wide::<I, K>::any(lightest.lt(Wide::splat(f32::MIN_POSITIVE))) {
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
