//! Projects one block of constraints, a vector at a time.

use super::group::Group;
use super::layout::Layout;
use super::simd::{Isa, Wide};
use crate::backend::Step;
use crate::constraint::{Constraint, Kind, Particle, Softness, project};
use crate::math::{Real, Vector};

/// One iteration over the constraints of one kind.
#[derive(Clone, Copy)]
pub struct Pass {
    pub kind: Kind,
    pub substep: usize,
    pub iteration: u32,
}

/// A sum for each constraint, which starts again from zero in a `fresh` pass.
#[derive(Clone, Copy)]
struct Tally<I: Isa> {
    sums: *mut Wide<I>,
    fresh: bool,
}

impl<I: Isa> Tally<I> {
    #[inline(always)]
    unsafe fn get(self, vector: usize) -> Wide<I> {
        // SAFETY: the caller names a vector of the table.
        if self.fresh { Wide::zero() } else { unsafe { self.sums.add(vector).read() } }
    }

    #[inline(always)]
    unsafe fn add(self, vector: usize, multiplier: Wide<I>) {
        // SAFETY: the caller names a vector of its own block.
        unsafe { self.sums.add(vector).write(self.get(vector) + multiplier) }
    }
}

/// `PLAIN` promises one sequential iteration, and leaves the other cases out of the loop.
///
/// # Safety
/// The group must have layout `L` and be prepared for `step`, `C` must be `pass.kind`, and only blocks
/// of the same stage may be running on the group.
#[inline(always)]
#[expect(
    clippy::needless_range_loop,
    reason = "constant ranges unroll, which keeps the particles in registers"
)]
pub unsafe fn solve<I: Isa, L: Layout<I>, C: Constraint<N>, const N: usize, const PLAIN: bool>(
    group: &Group,
    block: usize,
    pass: Pass,
    step: &Step,
) {
    let kind = pass.kind as usize;
    let (table, scratch, relaxation) =
        (&*group.tables()[kind], &group.scratch[kind], step.evaluations[kind].relaxation);
    let (corners, rests, compliances) =
        (table.corners().as_ptr(), table.rests().as_ptr(), table.compliances().as_ptr());
    let points = group.points.floats();
    let rest_scale = group.uniforms.row::<I>(0).rest_scales[kind];
    let softening = Wide::splat(step.timing.inverse_h * step.timing.inverse_h / relaxation);
    let weight_scale = Wide::splat(step.restraint / relaxation);

    let tally = |sums: &Option<super::grid::Grid<f32>>, fresh| {
        sums.as_ref().map(|sums| Tally::<I> { sums: sums.rows::<I>(table.rests().len() / L::STEP), fresh })
    };
    let totals = tally(&scratch.totals, pass.substep == 0 && pass.iteration == 0);
    let multipliers = if PLAIN { None } else { tally(&scratch.multipliers, pass.iteration == 0) };
    let shifts = scratch.shifts.as_ref().filter(|_| !PLAIN).map(|shifts| shifts.floats());

    for run in table.runs(block) {
        for vector in run.start / L::STEP..run.end.div_ceil(L::STEP) {
            // SAFETY: a table pads its runs to whole vectors, names only slots of this group's blueprint, and
            // lets no other block of this stage, nor another lane with a different constraint, use what is written.
            unsafe {
                let entry = vector * L::STEP;
                let slots = |corner: usize| {
                    move |lane: usize| corners.add((entry + lane) * N + corner).read() as usize
                };
                let mut particles = [L::load(points, slots(0)); N];
                for corner in 1..N {
                    particles[corner] = L::load(points, slots(corner));
                }
                let before = particles;
                if let Some(shifts) = shifts {
                    // Each constraint moves its own share of a particle's mass.
                    for corner in C::FIRST_MOVED..N {
                        let sharers = L::load(shifts, slots(corner)).inverse_mass;
                        particles[corner].inverse_mass = particles[corner].inverse_mass * sharers;
                    }
                }

                let alpha = L::values(compliances.add(entry)) * softening;
                let mut softness = Softness { alpha, weight_scale, yielded: Wide::zero() };
                if let Some(multipliers) = multipliers {
                    softness.yielded = alpha * Wide::splat(relaxation) * multipliers.get(vector);
                }
                let multiplier =
                    project::<C, _, N>(&mut particles, L::values(rests.add(entry)) * rest_scale, softness);
                if let Some(multipliers) = multipliers {
                    multipliers.add(vector, multiplier);
                }
                if let Some(totals) = totals {
                    totals.add(vector, multiplier);
                }

                for corner in C::FIRST_MOVED..N {
                    if let Some(shifts) = shifts {
                        let mut shift = L::load(shifts, slots(corner));
                        shift.position += particles[corner].position - before[corner].position;
                        L::store(shifts, slots(corner), shift);
                    } else {
                        L::store(points, slots(corner), particles[corner]);
                    }
                }
            }
        }
    }
}

/// Ends an averaged iteration: moves each particle of a tile by the mean of its corrections.
///
/// # Safety
/// The group must have layout `L`, and nothing else may be using the tile.
#[inline(always)]
pub unsafe fn apply_shifts<I: Isa, L: Layout<I>>(group: &Group, tile: usize, kind: Kind) {
    let Some(shifts) = &group.scratch[kind as usize].shifts else { return };
    let (points, shifts) = (group.points.floats(), shifts.floats());
    for first in group.slots_of(tile).step_by(L::STEP) {
        // SAFETY: both grids have this row, and it belongs to the tile.
        unsafe {
            let slot = |lane| first + lane;
            let (mut particle, shift) = (L::load(points, slot), L::load(shifts, slot));
            particle.position += shift.position * Wide::one().div_or_zero(shift.inverse_mass);
            L::store(points, slot, particle);
            L::store(shifts, slot, Particle { position: Vector::zero(), ..shift });
        }
    }
}
