//! Adding, removing, enabling and inspecting actors.

use glam::BVec3;

use super::arguments::{Growable, Out, flag, friction, unused, zeroed_by_default};
use super::guard::guard;
use super::handles;
use super::types::*;
use crate::error::within;
use crate::solver::Placement;
use bytemuck::Zeroable;

/// Not in this version.
pub const SINEW_ACTOR_SELF_COLLIDE: u32 = 1;
/// Not in this version.
pub const SINEW_ACTOR_COLLIDE_WITH_ACTORS: u32 = 2;

/// Negates the blueprint's x.
pub const SINEW_MIRROR_X: u32 = 1;
/// Negates the blueprint's y.
pub const SINEW_MIRROR_Y: u32 = 2;
/// Negates the blueprint's z.
pub const SINEW_MIRROR_Z: u32 = 4;

/// An instance of a blueprint, whose shape is mirrored, then scaled, then posed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SinewActorDef {
    /// Set by `sinew_actor_def_init`.
    pub struct_size: u32,
    /// `SINEW_ACTOR_*` bits. 0: in this version actors touch only colliders.
    pub flags: u32,
    pub blueprint: SinewBlueprint,
    /// In the solver's frame; default identity.
    pub pose: SinewPose,
    /// 1e-6 to 1e6; default 1. It scales the shape and the rest values. Material stays as the blueprint gives it:
    /// radius, compliance, a cloth's mass for each m^2 and a custom blueprint's masses.
    pub scale: f32,
    /// `SINEW_MIRROR_*` bits; default 0.
    pub mirror: u32,
    /// The coefficient of sliding friction; default 0.5. A contact takes the mean of its two sides.
    pub friction: f32,
    /// The coefficient at rest, at least `friction`. Negative (default) means the same as `friction`.
    pub static_friction: f32,
    /// 0.
    pub reserved: u32,
}

impl Growable for SinewActorDef {}

impl Default for SinewActorDef {
    fn default() -> Self {
        Self {
            struct_size: Self::SIZE,
            flags: 0,
            blueprint: SinewBlueprint::default(),
            pose: SinewPose::default(),
            scale: 1.0,
            mirror: 0,
            friction: 0.5,
            static_friction: -1.0,
            reserved: 0,
        }
    }
}

/// An actor's size and health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(C)]
pub struct SinewActorInfo {
    /// Set by `sinew_actor_info_init`.
    pub struct_size: u32,
    pub particle_count: u32,
    /// Its source mesh's, or 0.
    pub vertex_count: u32,
    /// 1 or 0.
    pub enabled: u32,
    /// 1 if a step made it non-finite. It was put back where that step found it, at rest, and disabled.
    /// Enabling it clears this.
    pub faulted: u32,
    /// 1 if it is a mirror image, so that the host must reverse its faces' winding to draw it.
    pub mirrored: u32,
}

zeroed_by_default!(SinewActorInfo);

/// Sets the defaults. `size` is `sizeof(SinewActorDef)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actor_def_init(def: *mut SinewActorDef, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_actor_def_init", || unsafe { Growable::init("def", def, size) })
}

/// Adds an actor, at rest. Each of its particles takes the lowest free solver index and keeps it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actor_create(
    solver: SinewSolver,
    def: *const SinewActorDef,
    out: *mut SinewActor,
) -> SinewResult {
    guard("sinew_actor_create", || {
        // SAFETY: the module's contract.
        let (def, out) = unsafe { (Growable::read("def", def)?, Out::new("out", out)?) };
        unused("flags", def.flags, &[0])?;
        unused("reserved", def.reserved, &[0])?;
        let mirror = within("mirror", def.mirror, 0..=SINEW_MIRROR_X | SINEW_MIRROR_Y | SINEW_MIRROR_Z)?;
        let mirror =
            BVec3::from([SINEW_MIRROR_X, SINEW_MIRROR_Y, SINEW_MIRROR_Z].map(|axis| mirror & axis != 0));
        let placement = Placement { pose: def.pose.checked("pose")?, scale: def.scale, mirror };
        let friction = friction(def.friction, def.static_friction)?;
        let blueprint = handles::blueprint("blueprint", def.blueprint)?;
        handles::write("solver", solver, |hosted, _| {
            let id = hosted.solver.add_actor(&blueprint, &placement, friction)?;
            out.set(hosted.handle(id))
        })
    })
}

/// Removes an actor and its attachments. Its solver indices become gaps, which later actors fill.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_actor_destroy(actor: SinewActor) -> SinewResult {
    guard("sinew_actor_destroy", || handles::apply("actor", actor, |solver, id| solver.remove_actor(id)))
}

/// `enabled` is 1 or 0. A disabled actor is not simulated and its particles are not active, but it keeps its
/// state and solver indices, and can be read and written.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_actor_set_enabled(actor: SinewActor, enabled: u32) -> SinewResult {
    guard("sinew_actor_set_enabled", || {
        let enabled = flag("enabled", enabled)?;
        handles::apply("actor", actor, |solver, id| solver.set_enabled(id, enabled))
    })
}

/// Zeroes it. `size` is `sizeof(SinewActorInfo)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actor_info_init(info: *mut SinewActorInfo, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_actor_info_init", || unsafe { Growable::init("info", info, size) })
}

/// Fills an initialised info.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actor_get_info(actor: SinewActor, info: *mut SinewActorInfo) -> SinewResult {
    guard("sinew_actor_get_info", || {
        // SAFETY: the module's contract.
        let out = unsafe { Growable::out("info", info) }?;
        handles::read("actor", actor, |hosted, id| {
            let status = hosted.solver.actor_status(id);
            out.set(SinewActorInfo {
                struct_size: SinewActorInfo::SIZE,
                particle_count: status.blueprint.len() as u32,
                vertex_count: status
                    .blueprint
                    .surface
                    .as_ref()
                    .map_or(0, |surface| surface.vertices.len() as u32),
                enabled: status.enabled.into(),
                faulted: status.faulted.into(),
                mirrored: status.mirrored.into(),
            })
        })
    })
}
