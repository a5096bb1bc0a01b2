//! Constraints as hosts see them, and how a solver treats each kind.

use bytemuck::{Pod, Zeroable};

use super::arguments::{Growable, Input, Out, Output, choose, flag, unused};
use super::guard::guard;
use super::handles;
use super::types::*;
use crate::constraint::{Description, Evaluation, Kind};
use crate::error::{Result, at_most};
use crate::limits;
use crate::solver::Sink;

/// Two particles; holds their distance. Rest in m, compliance in m/N.
pub const SINEW_CONSTRAINT_DISTANCE: u32 = 0;
/// An anchor and a particle; caps their distance, moving only the second. Rest in m, compliance in m/N.
pub const SINEW_CONSTRAINT_TETHER: u32 = 1;
/// The two particles of an edge, then the two opposite it; holds the angle between the triangles. Rest in rad
/// from -pi to pi: 0 is flat, and positive folds toward (p1 - p0) x (p2 - p0). Compliance in rad/(N m).
pub const SINEW_CONSTRAINT_BEND: u32 = 2;
/// A tetrahedron's four; holds its volume, (p1 - p0) x (p2 - p0) . (p3 - p0) / 6. Rest in m^3, compliance in m^3/Pa.
pub const SINEW_CONSTRAINT_VOLUME: u32 = 3;

/// Each constraint sees the result of the one before. It converges fastest.
pub const SINEW_EVALUATION_SEQUENTIAL: u32 = 0;
/// All see the same positions and their corrections are averaged. It is softer, and has no bias from their order.
pub const SINEW_EVALUATION_AVERAGED: u32 = 1;

/// One constraint. It crosses in packed arrays, so its size is frozen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewConstraint {
    /// A `SINEW_CONSTRAINT_*`.
    pub kind: u32,
    /// As many as the kind has, all different. The others mean nothing, and are read back as 0.
    pub particles: [u32; 4],
    /// The inverse of stiffness; 0 is rigid.
    pub compliance: f32,
    /// When a blueprint is created, 0 is taken from the positions.
    pub rest: f32,
    /// 0.
    pub reserved: u32,
}

impl From<Description> for SinewConstraint {
    fn from(Description { kind, particles, rest, compliance }: Description) -> Self {
        Self { kind: kind as u32, particles, compliance, rest, reserved: 0 }
    }
}

/// Copies an array of constraints.
pub(super) unsafe fn read_constraints(
    constraints: *const SinewConstraint,
    count: u32,
) -> Result<Vec<Description>> {
    at_most("the number of constraints", count as usize, limits::BLUEPRINT_CONSTRAINTS)?;
    let describe = |(i, SinewConstraint { kind, mut particles, compliance, rest, reserved })| {
        let kind = choose(format_args!("constraints[{i}].kind"), kind, &Kind::ALL)?;
        unused(format_args!("constraints[{i}].reserved"), reserved, &[0])?;
        particles[kind.arity()..].fill(0);
        Ok(Description { kind, particles, rest, compliance })
    };
    // SAFETY: the module's contract.
    unsafe { Input::packed("constraints", constraints, count) }?.enumerate().map(describe).collect()
}

/// How a solver treats one kind of constraint.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct SinewConstraintSettings {
    /// Set by `sinew_constraint_settings_init`.
    pub struct_size: u32,
    /// 1 (default) or 0.
    pub enabled: u32,
    /// Passes in each substep, 1 (default) to 1000; every second one runs backward. More substeps are usually the
    /// better buy. Distance constraints get twice this many, unless they form only strands or one flat sheet.
    pub iterations: u32,
    /// A `SINEW_EVALUATION_*`; default `SINEW_EVALUATION_SEQUENTIAL`.
    pub evaluation: u32,
    /// Scales each correction, 0.01 to 1.99; default 1. Above 1 stiffens; above 4/3, rigid constraints shake.
    pub relaxation: f32,
}

impl Growable for SinewConstraintSettings {}

impl Default for SinewConstraintSettings {
    fn default() -> Self {
        Evaluation::default().into()
    }
}

impl From<Evaluation> for SinewConstraintSettings {
    fn from(Evaluation { enabled, iterations, averaged, relaxation }: Evaluation) -> Self {
        Self {
            struct_size: Self::SIZE,
            enabled: enabled.into(),
            iterations,
            evaluation: averaged.into(),
            relaxation,
        }
    }
}

/// Sets the defaults. `size` is `sizeof(SinewConstraintSettings)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_constraint_settings_init(
    settings: *mut SinewConstraintSettings,
    size: u32,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_constraint_settings_init", || unsafe { Growable::init("settings", settings, size) })
}

/// Fills initialised settings with the solver's, for a `SINEW_CONSTRAINT_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_get_constraint_settings(
    solver: SinewSolver,
    kind: u32,
    settings: *mut SinewConstraintSettings,
) -> SinewResult {
    guard("sinew_solver_get_constraint_settings", || {
        // SAFETY: the module's contract.
        let (kind, out) =
            (choose("kind", kind, &Kind::ALL)?, unsafe { Growable::out("settings", settings) }?);
        handles::read("solver", solver, |hosted, _| out.set(hosted.solver.evaluation(kind).into()))
    })
}

/// Changes how the solver treats a `SINEW_CONSTRAINT_*`, from its next step on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_set_constraint_settings(
    solver: SinewSolver,
    kind: u32,
    settings: *const SinewConstraintSettings,
) -> SinewResult {
    guard("sinew_solver_set_constraint_settings", || {
        // SAFETY: the module's contract.
        let (kind, settings) =
            (choose("kind", kind, &Kind::ALL)?, unsafe { Growable::read("settings", settings) }?);
        let evaluation = Evaluation {
            enabled: flag("enabled", settings.enabled)?,
            iterations: settings.iterations,
            averaged: flag("evaluation", settings.evaluation)?,
            relaxation: settings.relaxation,
        };
        handles::write("solver", solver, |hosted, _| hosted.solver.set_evaluation(kind, evaluation))
    })
}

/// The actor's own constraints of one kind, in the blueprint's order, their particles given as solver indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actor_read_constraints(
    actor: SinewActor,
    kind: u32,
    out: *mut SinewConstraint,
    capacity: u32,
    count: *mut u32,
) -> SinewResult {
    guard("sinew_actor_read_constraints", || {
        let kind = choose("kind", kind, &Kind::ALL)?;
        // SAFETY: the module's contract.
        let (out, count) = unsafe { (Output::packed("out", out, capacity)?, Out::new("count", count)?) };
        handles::write("actor", actor, |hosted, id| {
            let constraints = hosted.solver.constraints(id, kind);
            out.deliver(constraints.len(), count, |out| out.fill(constraints.map(SinewConstraint::from)))
        })
    })
}

/// Writes back constraints that were read, from number `first` on, with a new `rest` or `compliance`; here a rest
/// of 0 is 0. Neither the blueprint nor a sibling changes. The actor no longer shares SIMD lanes. A cloth's
/// tethers are made anew whenever its pins or distance constraints change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actor_write_constraints(
    actor: SinewActor,
    kind: u32,
    first: u32,
    constraints: *const SinewConstraint,
    count: u32,
) -> SinewResult {
    guard("sinew_actor_write_constraints", || {
        // SAFETY: the module's contract.
        let (kind, edits) =
            (choose("kind", kind, &Kind::ALL)?, unsafe { read_constraints(constraints, count) }?);
        handles::write("actor", actor, |hosted, id| {
            hosted.solver.edit_constraints(id, kind, first as usize, &edits)
        })
    })
}
