//! What a solver holds, and how its last step went.

use std::time::Duration;

use super::arguments::{Growable, zeroed_by_default};
use super::guard::guard;
use super::handles;
use super::solver::SIMD_WIDTHS;
use super::types::*;
use crate::solver::Object;
use bytemuck::Zeroable;

/// What a solver holds.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct SinewSolverInfo {
    /// Set by `sinew_solver_info_init`.
    pub struct_size: u32,
    /// Disabled ones included.
    pub actor_count: u32,
    /// The particles of enabled actors.
    pub active_particle_count: u32,
    /// The length of the solver's per-particle arrays, gaps included. It never shrinks.
    pub particle_capacity: u32,
    pub body_count: u32,
    pub collider_count: u32,
    /// Stitches included.
    pub attachment_count: u32,
    pub sleeping_actor_count: u32,
    /// The `SINEW_SIMD_*` in use.
    pub simd: u32,
}

zeroed_by_default!(SinewSolverInfo);

/// Timings and counters of the last step.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct SinewStepStats {
    /// Set by `sinew_step_stats_init`.
    pub struct_size: u32,
    /// The threads that were asked to help, the caller included. A small step asks fewer than it may.
    pub worker_count: u32,
    /// Projections of a constraint, over all substeps and iterations.
    pub constraint_solves: u64,
    /// Contacts that acted, over all substeps, among actors and with bodies that have mass.
    pub contact_solves: u64,
    /// Sets of actors that were stepped as one task, or split across threads.
    pub island_count: u32,
    /// Those that were split.
    pub split_island_count: u32,
    /// Actors that shared SIMD lanes with others of their blueprint, which is the fast layout.
    pub lane_actor_count: u32,
    /// Actors that were stepped on their own.
    pub gathered_actor_count: u32,
    /// What the broad phase left: pairs of a collider and a tile of up to 512 particles.
    pub collider_pair_count: u32,
    /// Wall-clock ms: the sum of the next three.
    pub total_ms: f32,
    /// Before the substeps: tethers, the broad phase, islands, attachments and layout.
    pub prepare_ms: f32,
    /// The substeps.
    pub simulate_ms: f32,
    /// After the substeps: events and sleep.
    pub finish_ms: f32,
    /// Integration, colliders and zones, summed over threads. This and the next five are 0 unless `profile` is set.
    pub particle_ms: f32,
    /// Contacts among actors and with bodies that have mass, and attachments that give.
    pub contact_ms: f32,
    /// Distance constraints.
    pub distance_ms: f32,
    /// Tethers.
    pub tether_ms: f32,
    /// Bend constraints.
    pub bend_ms: f32,
    /// Volume constraints.
    pub volume_ms: f32,
    /// 0.
    pub reserved: u32,
}

zeroed_by_default!(SinewStepStats);

/// Zeroes it. `size` is `sizeof(SinewSolverInfo)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_info_init(info: *mut SinewSolverInfo, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_solver_info_init", || unsafe { Growable::init("info", info, size) })
}

/// Fills an initialised info.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_get_info(
    solver: SinewSolver,
    info: *mut SinewSolverInfo,
) -> SinewResult {
    guard("sinew_solver_get_info", || {
        // SAFETY: the module's contract.
        let out = unsafe { Growable::out("info", info) }?;
        handles::read("solver", solver, |hosted, _| {
            let solver = &hosted.solver;
            let width = Some(solver.instruction_set().width());
            out.set(SinewSolverInfo {
                struct_size: SinewSolverInfo::SIZE,
                actor_count: solver.count(Object::Actor) as u32,
                active_particle_count: solver.active_particles() as u32,
                particle_capacity: solver.particle_capacity() as u32,
                body_count: solver.count(Object::Body) as u32,
                collider_count: solver.count(Object::Collider) as u32,
                attachment_count: solver.count(Object::Attachment) as u32,
                sleeping_actor_count: solver.sleeping_actors() as u32,
                simd: SIMD_WIDTHS.partition_point(|&other| other < width) as u32,
            })
        })
    })
}

/// Zeroes it. `size` is `sizeof(SinewStepStats)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_step_stats_init(stats: *mut SinewStepStats, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_step_stats_init", || unsafe { Growable::init("stats", stats, size) })
}

/// Fills initialised stats; they are zero before the first step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_get_stats(
    solver: SinewSolver,
    stats: *mut SinewStepStats,
) -> SinewResult {
    guard("sinew_solver_get_stats", || {
        // SAFETY: the module's contract.
        let out = unsafe { Growable::out("stats", stats) }?;
        handles::read("solver", solver, |hosted, _| {
            let (timings, report) = hosted.solver.report();
            let ms = |time: Duration| time.as_secs_f32() * 1e3;
            let [distance_ms, tether_ms, bend_ms, volume_ms] = report.constraint_times.map(ms);
            out.set(SinewStepStats {
                struct_size: SinewStepStats::SIZE,
                worker_count: report.workers as u32,
                constraint_solves: report.constraint_solves,
                contact_solves: report.contact_solves,
                island_count: report.islands as u32,
                split_island_count: report.split_islands as u32,
                lane_actor_count: report.lane_actors as u32,
                gathered_actor_count: report.gathered_actors as u32,
                collider_pair_count: report.collider_pairs as u32,
                total_ms: ms(timings.prepare + timings.simulate + timings.finish),
                prepare_ms: ms(timings.prepare),
                simulate_ms: ms(timings.simulate),
                finish_ms: ms(timings.finish),
                particle_ms: ms(report.particle_time),
                contact_ms: ms(report.contact_time),
                distance_ms,
                tether_ms,
                bend_ms,
                volume_ms,
                reserved: 0,
            })
        })
    })
}
