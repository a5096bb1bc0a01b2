//! Bodies, and the impulses that they are owed.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::arguments::{Growable, Input, Out, Output};
use super::guard::guard;
use super::handles::{self, Handle};
use super::types::*;
use crate::error::{Nth, Result, bounded, ensure, within};
use crate::id::Id;
use crate::limits;
use crate::math::Pose;
use crate::motion::{Mass, Screw};
use crate::solver::{Sink, Solver};

/// A body. Without mass only the host moves it; with mass, particles push it too.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SinewBodyDef {
    /// Set by `sinew_body_def_init`.
    pub struct_size: u32,
    /// In the solver's frame; default identity.
    pub pose: SinewPose,
    /// kg: 0 (default), or 1e-12 to 1e12.
    pub mass: f32,
    /// kg m^2: principal moments, in the same range. 0 (default) keeps particles from turning it about that axis.
    pub inertia: SinewVec3,
    /// The centre of mass and principal axes, on the body; default identity.
    pub mass_frame: SinewPose,
    /// The share of the solver's gravity that the host gives it, if it has mass; default 1.
    pub gravity_scale: f32,
}

impl Growable for SinewBodyDef {}

impl Default for SinewBodyDef {
    fn default() -> Self {
        let (pose, inertia) = Default::default();
        Self { struct_size: Self::SIZE, pose, mass: 0.0, inertia, mass_frame: pose, gravity_scale: 1.0 }
    }
}

impl SinewBodyDef {
    fn checked(&self) -> Result<(Pose, Mass)> {
        let inverse = |name, value: f32| match value == 0.0 {
            true => Ok(0.0),
            false => within(name, value, 1.0 / limits::COEFFICIENT..=limits::COEFFICIENT)
                .map(|value| 1.0 / f64::from(value)),
        };
        let SinewVec3 { x, y, z } = self.inertia;
        let mass = Mass {
            inverse: inverse("mass", self.mass)?,
            inverse_moments: [inverse("inertia.x", x)?, inverse("inertia.y", y)?, inverse("inertia.z", z)?]
                .into(),
            frame: self.mass_frame.checked("mass_frame")?,
            gravity_scale: within("gravity_scale", self.gravity_scale, -1e3..=1e3)?.into(),
        };
        ensure!(
            self.mass > 0.0 || [x, y, z] == [0.0; 3],
            InvalidArgument,
            "inertia is {:?}, but mass is 0",
            [x, y, z]
        );
        Ok((self.pose.checked("pose")?, mass))
    }
}

/// A rigid body as the host has it, in the solver's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewBodyState {
    pub pose: SinewPose,
    /// m/s, of the centre of mass.
    pub linear_velocity: SinewVec3,
    /// rad/s.
    pub angular_velocity: SinewVec3,
}

/// An impulse on a body, in the solver's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewImpulse {
    /// N s.
    pub linear: SinewVec3,
    /// N m s, about the centre of mass.
    pub angular: SinewVec3,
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
        let (pose, mass) = def.checked()?;
        handles::write("solver", solver, |hosted, _| {
            let id = hosted.solver.add_body(pose, mass);
            out.set(hosted.handle(id))
        })
    })
}

/// Teleports a body to the def's pose, at rest, and gives it that mass or none. It keeps its colliders and attachments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_body_set_def(body: SinewBody, def: *const SinewBodyDef) -> SinewResult {
    guard("sinew_body_set_def", || {
        // SAFETY: the module's contract.
        let (pose, mass) = unsafe { Growable::read("def", def) }?.checked()?;
        handles::apply("body", body, |solver, id| solver.define_body(id, pose, mass))
    })
}

/// Removes a body with its colliders and attachments.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_body_destroy(body: SinewBody) -> SinewResult {
    guard("sinew_body_destroy", || handles::apply("body", body, Solver::remove_body))
}

/// Sets the pose that each body without mass reaches by the next step's end. It sweeps there from its present one, along a
/// line and turning the short way, and then stands still until it is moved again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bodies_move(
    bodies: *const SinewBody,
    poses: *const SinewPose,
    count: u32,
) -> SinewResult {
    guard("sinew_bodies_move", || {
        // SAFETY: the module's contract.
        let poses = unsafe { Input::packed("poses", poses, count) };
        let check = |solver: &Solver, i, id, pose: SinewPose| {
            solver.check_mass(Nth("bodies", i), id, false)?;
            pose.checked(Nth("poses", i))
        };
        // SAFETY: the module's contract.
        unsafe { each_body(bodies, count, poses, check, |solver, _, id, pose| solver.move_body(id, pose)) }
    })
}

/// Puts each body at a pose at once, with no sweep. If nothing that stayed holds an actor that is attached
/// to it, the actor jumps too at the next step, with what is stitched to it, and keeps its motion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bodies_teleport(
    bodies: *const SinewBody,
    poses: *const SinewPose,
    count: u32,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_bodies_teleport", || unsafe {
        let (poses, check) = (Input::packed("poses", poses, count), |_: &Solver, i, _, pose: SinewPose| {
            pose.checked(Nth("poses", i))
        });
        each_body(bodies, count, poses, check, |solver, _, id, pose| solver.teleport_body(id, pose))
    })
}

/// Gives the state of each body with mass at the next step's start, before that step's gravity. It holds until the next
/// call, so a body that the host has put to sleep needs none. During the step a stand-in falls under the solver's gravity,
/// unless the host has been holding it up, and feels the particles. Afterwards the host applies its own gravity and the
/// impulses, and then advances the body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bodies_set_states(
    bodies: *const SinewBody,
    states: *const SinewBodyState,
    count: u32,
) -> SinewResult {
    let check = |solver: &Solver, i, id, state: SinewBodyState| {
        solver.check_mass(Nth("bodies", i), id, true)?;
        let velocity = |name, value: SinewVec3| {
            bounded(format_args!("states[{i}].{name}_velocity"), value.into(), limits::EXTENT)
                .map(|value: Vec3| value.as_dvec3())
        };
        let velocity = Screw {
            linear: velocity("linear", state.linear_velocity)?,
            angular: velocity("angular", state.angular_velocity)?,
        };
        Ok((state.pose.checked(format_args!("states[{i}].pose"))?, velocity))
    };
    // SAFETY: the module's contract.
    guard("sinew_bodies_set_states", || unsafe {
        let states = Input::packed("states", states, count);
        each_body(bodies, count, states, check, |solver, _, id, (pose, velocity)| {
            solver.set_body_state(id, pose, velocity)
        })
    })
}

/// What particles did to each body in the last step, by contacts and attachments; gravity is not in it. Bodies without
/// mass have impulses too. A sleeping actor goes on pressing as it did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bodies_read_impulses(
    bodies: *const SinewBody,
    out: *mut SinewImpulse,
    count: u32,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_bodies_read_impulses", || unsafe {
        let mut out = Output::packed("out", out, count)?;
        each_body(
            bodies,
            count,
            Ok(0..count),
            |_, _, _, _| Ok(()),
            |solver, i, id, ()| {
                let Screw { linear, angular } = solver.body_impulse(id);
                out.put(
                    i,
                    [SinewImpulse { linear: linear.as_vec3().into(), angular: angular.as_vec3().into() }]
                        .into_iter(),
                );
            },
        )
    })
}

/// Applies a value to each body, once all have passed `check`. It locks once for each run of bodies of one solver; with
/// several runs, it first goes through them only to check.
unsafe fn each_body<T, Checked>(
    bodies: *const SinewBody,
    count: u32,
    values: Result<impl Iterator<Item = T> + Clone>,
    check: impl Fn(&Solver, usize, Id, T) -> Result<Checked>,
    mut apply: impl FnMut(&mut Solver, usize, Id, Checked),
) -> Result
where
    T: Copy,
{
    // SAFETY: the module's contract.
    let (bodies, values) = (unsafe { Input::packed("bodies", bodies, count) }?, values?);
    let one_solver = bodies.clone().zip(bodies.clone().skip(1)).all(|(a, b)| a.slot() == b.slot());
    for applying in [false, true].into_iter().skip(usize::from(one_solver)) {
        let mut pairs = bodies.clone().zip(values.clone()).enumerate().peekable();
        while let Some(&(i, (first, _))) = pairs.peek() {
            let in_run = |(_, (body, _)): &(usize, (SinewBody, T))| body.slot() == first.slot();
            handles::write(Nth("bodies", i), first, |hosted, _| {
                for (i, (body, value)) in pairs.clone().take_while(in_run) {
                    check(&hosted.solver, i, hosted.check(Nth("bodies", i), body)?, value)?;
                }
                while let Some((i, (body, value))) = pairs.next_if(in_run) {
                    if applying {
                        let checked = check(&hosted.solver, i, body.id(), value)?;
                        apply(&mut hosted.solver, i, body.id(), checked);
                    }
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}
