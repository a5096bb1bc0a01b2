//! Adding, removing, enabling and inspecting actors.

use bytemuck::Zeroable;
use glam::BVec3;

use super::arguments::{Growable, Out, bits, flag, unused, zeroed_by_default};
use super::guard::guard;
use super::handles;
use super::material::has_material;
use super::types::*;
use crate::error::{Result, ensure};
use crate::solver::{Flags, Placement};

/// It collides with itself, but for parts that overlap in its blueprint.
pub const SINEW_ACTOR_SELF_COLLIDE: u32 = 1;
/// It collides with the other actors that have this bit.
pub const SINEW_ACTOR_COLLIDE_WITH_ACTORS: u32 = 2;
/// Its edges and triangles collide too, with actors and colliders. Without it, a cloth uses them only against actors
/// that could otherwise pass between its particles.
pub const SINEW_ACTOR_SURFACE_CONTACT: u32 = 4;
/// Only its particles ever collide, which is cheaper. Not with `SINEW_ACTOR_SURFACE_CONTACT`.
pub const SINEW_ACTOR_PARTICLE_CONTACT: u32 = 8;
/// Its contacts with colliders and other actors make events.
pub const SINEW_ACTOR_REPORT_CONTACTS: u32 = 16;

fn flags(value: u32) -> Result<Flags> {
    let [self_collides, mingles, surface, particles_only, reports] = bits("flags", value)?;
    ensure!(
        !(surface && particles_only),
        InvalidArgument,
        "flags has both SINEW_ACTOR_SURFACE_CONTACT and SINEW_ACTOR_PARTICLE_CONTACT"
    );
    Ok(Flags { self_collides, mingles, surface, particles_only, reports })
}

/// Negates the blueprint's x.
pub const SINEW_MIRROR_X: u32 = 1;
/// Negates the blueprint's y.
pub const SINEW_MIRROR_Y: u32 = 2;
/// Negates the blueprint's z.
pub const SINEW_MIRROR_Z: u32 = 4;

/// An instance of a blueprint, whose shape is mirrored, then scaled, then posed.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct SinewActorDef {
    /// Set by `sinew_actor_def_init`.
    pub struct_size: u32,
    /// `SINEW_ACTOR_*` bits; default `SINEW_ACTOR_COLLIDE_WITH_ACTORS`.
    pub flags: u32,
    pub blueprint: SinewBlueprint,
    /// The host's own; events and queries carry it.
    pub user_id: u64,
    /// In the solver's frame; default identity.
    pub pose: SinewPose,
    /// 1e-6 to 1e6; default 1. It scales the shape and the rest values. Material stays as the blueprint gives it:
    /// radius, compliance, a cloth's mass for each m^2 and a custom blueprint's masses.
    pub scale: f32,
    /// `SINEW_MIRROR_*` bits; default 0.
    pub mirror: u32,
    /// Every particle's, until it is written.
    pub filter: SinewFilter,
    /// This and the next seven are the fields of `SinewMaterial`, with its defaults.
    pub friction: f32,
    pub static_friction: f32,
    pub restitution: f32,
    pub stickiness: f32,
    pub stick_distance: f32,
    /// A `SINEW_COMBINE_*`.
    pub friction_combine: u32,
    /// A `SINEW_COMBINE_*`.
    pub restitution_combine: u32,
    /// A `SINEW_COMBINE_*`.
    pub stickiness_combine: u32,
    /// 0.
    pub reserved: u32,
}

impl Growable for SinewActorDef {}
has_material!(SinewActorDef);

impl Default for SinewActorDef {
    fn default() -> Self {
        Self {
            struct_size: Self::SIZE,
            flags: SINEW_ACTOR_COLLIDE_WITH_ACTORS,
            pose: SinewPose::default(),
            scale: 1.0,
            ..Self::zeroed().with_default_material()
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
    /// 1 if it has come to rest, so that steps pass it over.
    pub asleep: u32,
    /// `SINEW_ACTOR_*` bits.
    pub flags: u32,
    pub user_id: u64,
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
        unused("reserved", def.reserved, &[0])?;
        let mirror = BVec3::from(bits("mirror", def.mirror)?);
        let placement = Placement { pose: def.pose.checked("pose")?, scale: def.scale, mirror };
        let (coat, flags) = (def.coat()?, flags(def.flags)?);
        let blueprint = handles::blueprint("blueprint", def.blueprint)?;
        handles::write("solver", solver, |hosted, _| {
            let id = hosted.solver.add_actor(&blueprint, &placement, coat, flags, def.user_id)?;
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

/// `flags` are `SINEW_ACTOR_*` bits.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_actor_set_flags(actor: SinewActor, flags: u32) -> SinewResult {
    guard("sinew_actor_set_flags", || {
        let flags = self::flags(flags)?;
        handles::apply("actor", actor, |solver, id| solver.set_flags(id, flags))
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
            let Flags { self_collides, mingles, surface, particles_only, reports } = status.flags;
            let flags = [self_collides, mingles, surface, particles_only, reports];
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
                asleep: status.asleep.into(),
                flags: flags.iter().rfold(0, |bits, &set| bits << 1 | u32::from(set)),
                user_id: status.user_id,
            })
        })
    })
}
