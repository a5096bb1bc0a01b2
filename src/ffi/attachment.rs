//! Attachments and stitches.

use std::ffi::c_void;

use bytemuck::Zeroable;

use super::arguments::{Growable, Input, Out, flag, unused, zeroed_by_default};
use super::guard::guard;
use super::handles;
use super::types::*;
use crate::error::{Result, at_most};
use crate::limits;
use crate::solver::{Solver, Strength};

/// Holds particles where they now are, relative to a body. At the defaults, and if the body has no mass, they
/// follow it exactly and ignore colliders. Otherwise they pull on each other, and a particle ignores only its own body's
/// colliders, if it is held inside one.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct SinewAttachmentDef {
    /// Set by `sinew_attachment_def_init`.
    pub struct_size: u32,
    /// At least 1.
    pub particle_count: u32,
    pub actor: SinewActor,
    /// In the actor's solver. None (default): the solver's frame.
    pub body: SinewBody,
    /// The host's own; a break event carries it.
    pub user_id: u64,
    /// Actor indices, which may repeat. A particle can have only one attachment with no compliance and no `max_force`.
    pub particles: *const u32,
    /// Null.
    pub reserved: *const c_void,
    /// m/N, of all the particles together; default 0.
    pub compliance: f32,
    /// N, shared evenly among the particles: it pulls no harder, and lets them lag. 0 (default) is no limit.
    pub max_force: f32,
    /// N: it is destroyed when its force over a step is more. 0 (default) is never.
    pub break_force: f32,
    /// 1: it also holds the particles that an edge joins to these, so that the actor keeps its direction and can twist
    /// the body. Default 0.
    pub hold_orientation: u32,
}

zeroed_by_default!(SinewAttachmentDef);

/// Pulls pairs of particles together. They do not collide with the actor that they are stitched to.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct SinewStitchDef {
    /// Set by `sinew_stitch_def_init`.
    pub struct_size: u32,
    /// At least 1.
    pub pair_count: u32,
    pub actor: SinewActor,
    /// In the same solver; it may be the same actor.
    pub other_actor: SinewActor,
    /// The host's own; a break event carries it.
    pub user_id: u64,
    /// An actor index of `actor` for each pair.
    pub particles: *const u32,
    /// An actor index of `other_actor` for each pair.
    pub other_particles: *const u32,
    /// This and the next two are as in `SinewAttachmentDef`.
    pub compliance: f32,
    pub max_force: f32,
    pub break_force: f32,
    /// 0.
    pub reserved: u32,
}

zeroed_by_default!(SinewStitchDef);

unsafe fn read_particles(
    name: &str,
    particles: *const u32,
    (count_name, count): (&str, u32),
) -> Result<Vec<u32>> {
    at_most(count_name, count as usize, limits::MESH_VERTICES)?;
    // SAFETY: the module's contract.
    Ok(unsafe { Input::packed(name, particles, count) }?.collect())
}

/// Sets the defaults. `size` is `sizeof(SinewAttachmentDef)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_attachment_def_init(def: *mut SinewAttachmentDef, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_attachment_def_init", || unsafe { Growable::init("def", def, size) })
}

/// Attaches particles. The attachment goes when its actor or its body does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_attachment_create(
    def: *const SinewAttachmentDef,
    out: *mut SinewAttachment,
) -> SinewResult {
    guard("sinew_attachment_create", || {
        // SAFETY: the module's contract.
        let (def, out) = unsafe { (Growable::read("def", def)?, Out::new("out", out)?) };
        unused("reserved", def.reserved.addr(), &[0])?;
        let strength = Strength::new(def.compliance, def.max_force, def.break_force)?;
        let oriented = flag("hold_orientation", def.hold_orientation)?;
        // SAFETY: the module's contract.
        let particles =
            unsafe { read_particles("particles", def.particles, ("particle_count", def.particle_count)) }?;
        handles::write("actor", def.actor, |hosted, actor| {
            let body = hosted.check_optional("body", def.body)?;
            let id = hosted.solver.attach((actor, &particles), body, oriented, strength, def.user_id)?;
            out.set(hosted.handle(id))
        })
    })
}

/// Sets the defaults. `size` is `sizeof(SinewStitchDef)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_stitch_def_init(def: *mut SinewStitchDef, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_stitch_def_init", || unsafe { Growable::init("def", def, size) })
}

/// Stitches particles. A stitch is an attachment of `actor`; it goes when either actor does, and rests while either is
/// disabled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_stitch_create(
    def: *const SinewStitchDef,
    out: *mut SinewAttachment,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_stitch_create", || unsafe {
        let (def, out) = (Growable::read("def", def)?, Out::new("out", out)?);
        unused("reserved", def.reserved, &[0])?;
        let (strength, count) =
            (Strength::new(def.compliance, def.max_force, def.break_force)?, ("pair_count", def.pair_count));
        let (own, others) = (
            read_particles("particles", def.particles, count)?,
            read_particles("other_particles", def.other_particles, count)?,
        );
        let pairs: Vec<[u32; 2]> = own.into_iter().zip(others).map(Into::into).collect();
        handles::write("actor", def.actor, |hosted, actor| {
            let other = hosted.check("other_actor", def.other_actor)?;
            let id = hosted.solver.stitch([actor, other], &pairs, strength, def.user_id)?;
            out.set(hosted.handle(id))
        })
    })
}

/// Releases the particles, which keep their velocity.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_attachment_destroy(attachment: SinewAttachment) -> SinewResult {
    guard("sinew_attachment_destroy", || handles::apply("attachment", attachment, Solver::detach))
}

/// The force on the particles, as the mean of the last step: what carries their weight, accelerates them and
/// balances their constraints, tethers included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_attachment_get_force(
    attachment: SinewAttachment,
    newtons: *mut SinewVec3,
) -> SinewResult {
    guard("sinew_attachment_get_force", || {
        // SAFETY: the module's contract.
        let out = unsafe { Out::new("newtons", newtons) }?;
        handles::write("attachment", attachment, |hosted, id| {
            out.set(hosted.solver.attachment_force(id).into())
        })
    })
}
