//! One group's step, as the stages that its workers go through together.

use super::advance::{Part, advance};
use super::clock::Clock;
use super::group::Group;
use super::layout::{Gathered, Lanes, Layout};
use super::simd::{InstructionSet, Isa, kernel, with_isa};
use super::solve::{GENERAL, METERED, PLAIN, Pass, apply_nudges, apply_shifts, mode, solve};
use super::team::Worker;
use crate::backend::Step;
use crate::constraint::{Kind, with_kind};

/// # Safety
/// The group must be prepared for `step` and have the width of `instruction_set`. Until this returns
/// it may be used only by the workers of `worker`'s crew, each making this same call.
pub unsafe fn run(
    instruction_set: InstructionSet,
    group: &Group,
    step: &Step,
    worker: &mut Worker,
    clock: &Clock,
) {
    // SAFETY: the caller's promises, and the layout is the group's.
    with_isa!(instruction_set, |I| unsafe {
        match group.in_lanes() {
            true => substeps::<I, Lanes>(group, step, worker, clock),
            false => substeps::<I, Gathered>(group, step, worker, clock),
        }
    });
}

// SAFETY, of every kernel: `Worker::each` gives each tile or block of a stage to one worker, and starts
// no stage before the last has ended.
unsafe fn substeps<I: Isa, L: Layout<I>>(group: &Group, step: &Step, worker: &mut Worker, clock: &Clock) {
    for substep in 0..=step.fields.len() {
        worker.each(0..group.blueprint.tiling.tile_count(), |tile| {
            clock.time(&clock.particles, || unsafe { pass::<I, L>(group, tile, substep, Part::Whole, step) });
        });
        if substep < step.fields.len() {
            unsafe { constrain::<I, L>(group, substep, step, worker, clock) };
        }
    }
}

/// # Safety
/// As for [`advance`].
#[inline(never)]
pub unsafe fn pass<I: Isa, L: Layout<I>>(group: &Group, tile: usize, ended: usize, part: Part, step: &Step) {
    kernel!(I, advance::<I, L>(group, tile, ended, part, step));
}

/// Projects a group's constraints for one substep.
///
/// # Safety
/// As for [`run`], and the group must have layout `L`.
#[inline(never)]
pub unsafe fn constrain<I: Isa, L: Layout<I>>(
    group: &Group,
    substep: usize,
    step: &Step,
    worker: &mut Worker,
    clock: &Clock,
) {
    let tiles = 0..group.blueprint.tiling.tile_count();
    for kind in Kind::SOLVE_ORDER {
        let (table, timer) = (&group.tables()[kind as usize], &clock.constraints[kind as usize]);
        for sweep in 0..group.sweeps(kind, step) {
            let (pass, mode) = (Pass { kind, substep, sweep }, mode(group, kind));
            let solve_block = |block| {
                with_kind!(kind, |C, N| match mode {
                    PLAIN => kernel!(I, solve::<I, L, C, N, PLAIN>(group, block, pass, step)),
                    METERED => kernel!(I, solve::<I, L, C, N, METERED>(group, block, pass, step)),
                    _ => kernel!(I, solve::<I, L, C, N, GENERAL>(group, block, pass, step)),
                })
            };
            for blocks in table.stages(pass.backward()) {
                worker.each(blocks, |block| clock.time(timer, || solve_block(block)));
            }
            if let Some(shifts) = &group.scratch[kind as usize].shifts {
                worker.each(tiles.clone(), |tile| {
                    clock.time(timer, || kernel!(I, apply_shifts::<I, L>(group, tile, shifts)));
                });
            }
        }
    }
    if let Some(nudges) = &group.nudges {
        worker.each(tiles.clone(), |tile| {
            clock.time(&clock.particles, || kernel!(I, apply_nudges::<I, L>(group, tile, nudges, step)));
        });
    }
}
