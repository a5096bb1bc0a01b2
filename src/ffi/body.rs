//! Bodies, which the host moves.

use bytemuck::Zeroable;

use super::arguments::{Growable, Input, Out, unused};
use super::guard::guard;
use super::handles::{self, Handle};
use super::types::*;
use crate::error::{Nth, Result};
use crate::id::Id;
use crate::math::Pose;
use crate::solver::Solver;

/// A body. In this version it has no mass: only the host moves it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SinewBodyDef {
    /// Set by `sinew_body_def_init`.
    pub struct_size: u32,
    /// In the solver's frame; default identity.
    pub pose: SinewPose,
    /// kg. 0.
    pub mass: f32,
    /// kg m^2: principal moments. 0.
    pub inertia: SinewVec3,
    /// The centre of mass and principal axes, on the body. Identity.
    pub mass_frame: SinewPose,
    /// 1 (default) or 0; neither moves a body without mass.
    pub gravity_scale: f32,
}

impl Growable for SinewBodyDef {}

impl Default for SinewBodyDef {
    fn default() -> Self {
        let (pose, inertia) = Default::default();
        Self { struct_size: Self::SIZE, pose, mass: 0.0, inertia, mass_frame: pose, gravity_scale: 1.0 }
    }
}

/// Sets the defaults. `size` is `sizeof(SinewBodyDef)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_body_def_init(def: *mut SinewBodyDef, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_body_def_init", || unsafe { Growable::init("def", def, size) })
}

/// Adds a body, standing still.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_body_create(
    solver: SinewSolver,
    def: *const SinewBodyDef,
    out: *mut SinewBody,
) -> SinewResult {
    guard("sinew_body_create", || {
        // SAFETY: the module's contract.
        let (def, out) = unsafe { (Growable::read("def", def)?, Out::new("out", out)?) };
        let pose = def.pose.checked("pose")?;
        unused("mass", def.mass, &[0.0])?;
        unused("inertia", def.inertia, &[SinewVec3::default()])?;
        unused("mass_frame", def.mass_frame, &[SinewPose::default(), SinewPose::zeroed()])?;
        unused("gravity_scale", def.gravity_scale, &[1.0, 0.0])?;
        handles::write("solver", solver, |hosted, _| {
            let id = hosted.solver.add_body(pose);
            out.set(hosted.handle(id))
        })
    })
}

/// Removes a body with its colliders and attachments.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_body_destroy(body: SinewBody) -> SinewResult {
    guard("sinew_body_destroy", || handles::apply("body", body, Solver::remove_body))
}

/// Sets the pose that each body reaches by the next step's end. It sweeps there from its present one, along a
/// line and turning the short way, and then stands still until it is moved again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bodies_move(
    bodies: *const SinewBody,
    poses: *const SinewPose,
    count: u32,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_bodies_move", || unsafe { pose_bodies(bodies, poses, count, Solver::move_body) })
}

/// Puts each body at a pose at once, with no sweep. Its attached particles jump there at the next step. If nothing
/// that stayed holds their actor, all of the actor jumps with them, and keeps its motion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bodies_teleport(
    bodies: *const SinewBody,
    poses: *const SinewPose,
    count: u32,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_bodies_teleport", || unsafe { pose_bodies(bodies, poses, count, Solver::teleport_body) })
}

/// Locks once for each run of bodies of one solver. With several runs, it first goes through them only to check.
unsafe fn pose_bodies(
    bodies: *const SinewBody,
    poses: *const SinewPose,
    count: u32,
    apply: fn(&mut Solver, Id, Pose),
) -> Result {
    // SAFETY: the module's contract.
    let (bodies, poses) =
        unsafe { (Input::packed("bodies", bodies, count)?, Input::packed("poses", poses, count)?) };
    let one_solver = bodies.clone().zip(bodies.clone().skip(1)).all(|(a, b)| a.slot() == b.slot());
    for applying in [false, true].into_iter().skip(usize::from(one_solver)) {
        let mut pairs = bodies.clone().zip(poses.clone()).enumerate().peekable();
        while let Some(&(i, (first, _))) = pairs.peek() {
            let in_run = |(_, (body, _)): &(usize, (SinewBody, SinewPose))| body.slot() == first.slot();
            handles::write(Nth("bodies", i), first, |hosted, _| {
                for (i, (body, pose)) in pairs.clone().take_while(in_run) {
                    hosted.check(Nth("bodies", i), body)?;
                    pose.checked(Nth("poses", i))?;
                }
                while let Some((i, (body, pose))) = pairs.next_if(in_run) {
                    if applying {
                        apply(&mut hosted.solver, body.id(), pose.checked(Nth("poses", i))?);
                    }
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}
