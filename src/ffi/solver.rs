//! Creating, configuring and stepping solvers.

use std::ffi::c_void;

use glam::Vec3;

use super::arguments::{Growable, Out, choose, flag, read, unused};
use super::guard::guard;
use super::handles;
use super::types::*;
use crate::backend::cpu::{HostTasks, InstructionSet, Threads};
use crate::error::{Result, at_most, ensure, error, within};
use crate::limits;
use crate::solver::{Settings, Solver};

/// Steps on the processor.
pub const SINEW_BACKEND_CPU: u32 = 0;
/// Not in this version.
pub const SINEW_BACKEND_GPU: u32 = 1;

/// The widest instruction set that the processor has.
pub const SINEW_SIMD_AUTO: u32 = 0;
/// Four lanes, which every processor has: SSE2, NEON or WebAssembly's.
pub const SINEW_SIMD_BASELINE: u32 = 1;
/// Eight lanes.
pub const SINEW_SIMD_AVX2: u32 = 2;
/// Sixteen lanes.
pub const SINEW_SIMD_AVX512: u32 = 3;
/// The lanes of each, in that order.
pub(super) const SIMD_WIDTHS: [Option<usize>; 4] = [None, Some(4), Some(8), Some(16)];

/// A share of a step, for the host to call once with the `context` and `worker` that came with it.
pub type SinewTask = Option<unsafe extern "C" fn(context: *mut c_void, worker: u32)>;
/// Offers a task to the host's scheduler, and returns a ticket for `SinewFinishTask`. The task may run at once,
/// late, or on any thread: the step never waits for it to start.
pub type SinewEnqueueTask = Option<
    unsafe extern "C" fn(
        task: SinewTask,
        context: *mut c_void,
        worker: u32,
        user: *mut c_void,
    ) -> *mut c_void,
>;
/// Returns when the ticket's task has ended, or will never run. It must not call into the same solver.
/// Both hooks are called on the stepping thread, in the default floating-point mode.
pub type SinewFinishTask = Option<unsafe extern "C" fn(ticket: *mut c_void, user: *mut c_void)>;

/// A solver's parameters. All but `backend` and `simd` can be changed while it runs.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SinewSolverDef {
    /// Set by `sinew_solver_def_init`.
    pub struct_size: u32,
    /// `SINEW_BACKEND_CPU`.
    pub backend: u32,
    /// With `finish_task`, runs the workers beyond the first on the host's threads, and the solver starts none.
    /// Default null. A `worker_count` of 1 needs no task, nor does a small step.
    pub enqueue_task: SinewEnqueueTask,
    /// See `enqueue_task`.
    pub finish_task: SinewFinishTask,
    /// Passed to both hooks.
    pub task_user: *mut c_void,
    /// Null.
    pub reserved: *mut c_void,
    /// Threads that step, the caller included; 64 at most. 1 (default) starts no thread; 0 takes one for each
    /// core, up to 8. Results do not depend on it.
    pub worker_count: u32,
    /// A `SINEW_SIMD_*`; default `SINEW_SIMD_AUTO`. Results do not depend on it.
    pub simd: u32,
    /// Slices of a step, 1 to 1000; default 10. Time grows with it, and stretch falls with its square.
    pub substeps: u32,
    /// Actors that bear a body far heavier than their particles take more, up to this; 1 to 1000, default 40. At or under
    /// `substeps`, none do.
    pub max_substeps: u32,
    /// m/s^2; default (0, -9.81, 0).
    pub gravity: SinewVec3,
    /// 1: `gravity` is in the world, so it turns against the solver's pose. 0 (default): in the solver's frame.
    pub gravity_in_world: u32,
    /// 1/s: velocity decays as exp(-damping t). Default 0.1.
    pub damping: f32,
    /// m/s: no free particle is faster. Default 200.
    pub max_speed: f32,
    /// m/s: how fast things that start inside each other are moved apart, and the ends of a stitch together. Default 2.
    pub escape_speed: f32,
    /// m/s: actors that touch sleep when all their particles have been slower than this for half a second. Default
    /// 0.02; 0 turns sleeping off.
    pub sleep_speed: f32,
    /// The share of the frame's linear acceleration that particles feel, 0 to 100. Default 1.
    pub linear_inertia_scale: f32,
    /// The share of its Euler, centrifugal and Coriolis forces that they feel, 0 to 100. Default 1.
    pub angular_inertia_scale: f32,
    /// 1: `SinewStepStats` also times each kind of kernel, which slows small actors. Default 0.
    pub profile: u32,
    /// 0.
    pub reserved2: u32,
}

impl Growable for SinewSolverDef {}

impl Default for SinewSolverDef {
    fn default() -> Self {
        Self {
            struct_size: Self::SIZE,
            backend: SINEW_BACKEND_CPU,
            enqueue_task: None,
            finish_task: None,
            task_user: std::ptr::null_mut(),
            reserved: std::ptr::null_mut(),
            worker_count: 1,
            simd: SINEW_SIMD_AUTO,
            substeps: 10,
            max_substeps: 40,
            gravity: Vec3::new(0.0, -9.81, 0.0).into(),
            gravity_in_world: 0,
            damping: 0.1,
            max_speed: 200.0,
            escape_speed: 2.0,
            sleep_speed: 0.02,
            linear_inertia_scale: 1.0,
            angular_inertia_scale: 1.0,
            profile: 0,
            reserved2: 0,
        }
    }
}

impl SinewSolverDef {
    fn settings(&self) -> Result<Settings> {
        unused("backend", within("backend", self.backend, 0..=SINEW_BACKEND_GPU)?, &[SINEW_BACKEND_CPU])?;
        unused("reserved", self.reserved.addr(), &[0])?;
        unused("reserved2", self.reserved2, &[0])?;
        Settings {
            substeps: self.substeps,
            max_substeps: self.max_substeps,
            gravity: self.gravity.into(),
            gravity_in_world: flag("gravity_in_world", self.gravity_in_world)?,
            damping: self.damping,
            max_speed: self.max_speed,
            escape_speed: self.escape_speed,
            sleep_speed: self.sleep_speed,
            linear_inertia_scale: self.linear_inertia_scale,
            angular_inertia_scale: self.angular_inertia_scale,
            profile: flag("profile", self.profile)?,
        }
        .checked()
    }

    fn instruction_set(&self) -> Result<InstructionSet> {
        let Some(width) = choose("simd", self.simd, &SIMD_WIDTHS)? else {
            return Ok(InstructionSet::widest());
        };
        InstructionSet::with_width(width)
            .ok_or_else(|| error!(Unsupported, "simd is {}, which this processor lacks", self.simd))
    }

    /// Equal for two defs that ask for the same threads.
    fn threading(&self) -> impl PartialEq + use<> {
        let hooks = (self.enqueue_task.map(|hook| hook as usize), self.finish_task.map(|hook| hook as usize));
        (self.worker_count, hooks, self.task_user.addr())
    }

    unsafe fn threads(&self) -> Result<Threads> {
        let count = match at_most("worker_count", self.worker_count as usize, limits::WORKERS)? {
            0 => std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8)),
            count => count,
        };
        match (self.enqueue_task, self.finish_task) {
            (None, None) => Threads::pool(count),
            (Some(enqueue), Some(finish)) => {
                // SAFETY: the hooks' documented contract.
                Ok(unsafe {
                    Threads::host(count, HostTasks { enqueue, finish, user: self.task_user as usize })
                })
            }
            _ => {
                Err(error!(NullPointer, "one of enqueue_task and finish_task is null; give both or neither"))
            }
        }
    }
}

/// Sets the defaults. `size` is `sizeof(SinewSolverDef)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_def_init(def: *mut SinewSolverDef, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_solver_def_init", || unsafe { Growable::init("def", def, size) })
}

/// Creates an empty solver, with its frame at the world's origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_create(
    def: *const SinewSolverDef,
    out: *mut SinewSolver,
) -> SinewResult {
    guard("sinew_solver_create", || {
        // SAFETY: the module's contract.
        let (def, out) = unsafe { (Growable::read("def", def)?, Out::new("out", out)?) };
        // SAFETY: the hooks' documented contract.
        let solver = Solver::new(def.settings()?, def.instruction_set()?, unsafe { def.threads() }?);
        out.set(handles::add_solver(solver, def)?)
    })
}

/// Destroys a solver with its actors, bodies, colliders and attachments, and joins its threads.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_solver_destroy(solver: SinewSolver) -> SinewResult {
    guard("sinew_solver_destroy", || handles::remove_solver(solver))
}

/// Fills an initialised def with the solver's present parameters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_get_def(solver: SinewSolver, def: *mut SinewSolverDef) -> SinewResult {
    guard("sinew_solver_get_def", || {
        // SAFETY: the module's contract.
        let out = unsafe { Growable::out("def", def) }?;
        handles::read("solver", solver, |hosted, _| out.set(hosted.def))
    })
}

/// Changes a solver's parameters, from its next step on. `simd` must stay as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_set_def(
    solver: SinewSolver,
    def: *const SinewSolverDef,
) -> SinewResult {
    guard("sinew_solver_set_def", || {
        // SAFETY: the module's contract.
        let def = unsafe { Growable::read("def", def) }?;
        let settings = def.settings()?;
        handles::write("solver", solver, |hosted, _| {
            let (simd, fixed) = (def.simd, hosted.def.simd);
            ensure!(
                simd == fixed,
                InvalidArgument,
                "simd is {simd}, but the solver was created with {fixed}"
            );
            if def.threading() != hosted.def.threading() {
                // SAFETY: the hooks' documented contract.
                hosted.solver.set_threads(unsafe { def.threads() }?);
            }
            hosted.solver.configure(settings);
            hosted.def = def;
            Ok(())
        })
    })
}

/// Advances the solver by `dt` seconds, 60 at most. Zero, or anything under 1e-9, changes nothing and has no
/// events.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_solver_step(solver: SinewSolver, dt: f32) -> SinewResult {
    guard("sinew_solver_step", || handles::write("solver", solver, |hosted, _| hosted.solver.step(dt)))
}

/// Sets the pose in the world that the solver's frame reaches by the next step's end. Particles stay in that
/// frame, and feel its acceleration and turning as forces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_set_pose(
    solver: SinewSolver,
    world_pose: *const SinewPose,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_solver_set_pose", || unsafe { pose_frame(solver, world_pose, Solver::move_frame) })
}

/// Puts the solver's frame at a pose at once, and particles feel nothing. Use it for the first pose too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_teleport(
    solver: SinewSolver,
    world_pose: *const SinewPose,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_solver_teleport", || unsafe { pose_frame(solver, world_pose, Solver::teleport_frame) })
}

unsafe fn pose_frame(
    solver: SinewSolver,
    pose: *const SinewPose,
    apply: fn(&mut Solver, crate::math::Pose),
) -> Result {
    // SAFETY: the module's contract.
    let pose = unsafe { read("world_pose", pose) }?.checked("world_pose")?;
    handles::apply("solver", solver, |solver, _| apply(solver, pose))
}

/// A hash of everything that decides the solver's future. The same calls give the same hash with any number of
/// threads and any instruction set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_state_hash(solver: SinewSolver, out: *mut u64) -> SinewResult {
    guard("sinew_solver_state_hash", || {
        // SAFETY: the module's contract.
        let out = unsafe { Out::new("out", out) }?;
        handles::write("solver", solver, |hosted, _| out.set(hosted.solver.state_hash()))
    })
}
