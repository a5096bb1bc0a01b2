//! Attachments.

use std::ffi::c_void;

use super::arguments::{Growable, Input, Out, unused, zeroed_by_default};
use super::guard::guard;
use super::handles;
use super::types::*;
use crate::error::at_most;
use crate::limits;
use crate::solver::Solver;
use bytemuck::Zeroable;

/// Holds particles where they now are, relative to a body. They follow it exactly, and ignore colliders.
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
    /// Actor indices. They may repeat, but none may be held by another attachment.
    pub particles: *const u32,
    /// Null.
    pub reserved: *const c_void,
}

zeroed_by_default!(SinewAttachmentDef);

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
        at_most("particle_count", def.particle_count as usize, limits::MESH_VERTICES)?;
        // SAFETY: the module's contract.
        let particles: Vec<u32> =
            unsafe { Input::packed("particles", def.particles, def.particle_count) }?.collect();
        handles::write("actor", def.actor, |hosted, actor| {
            let body = hosted.check_optional("body", def.body)?;
            let id = hosted.solver.attach(actor, &particles, body)?;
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
