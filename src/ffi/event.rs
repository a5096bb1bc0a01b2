//! Events.

use bytemuck::{Pod, Zeroable};

use super::arguments::{Out, Output};
use super::guard::guard;
use super::handles::{self, Hosted};
use super::types::*;
use crate::solver::{Event, Happening, Partner, Sink};

/// An actor began to touch a `collider` or an `other_actor`, and one of the two reports its contacts.
pub const SINEW_EVENT_CONTACT_BEGIN: u32 = 0;
/// They no longer touch, or one was disabled or destroyed.
pub const SINEW_EVENT_CONTACT_END: u32 = 1;
/// An actor's first particle entered a trigger, the `collider`, or passed through it.
pub const SINEW_EVENT_TRIGGER_BEGIN: u32 = 2;
/// Its last left, or one of the two was disabled or destroyed.
pub const SINEW_EVENT_TRIGGER_END: u32 = 3;
/// An `attachment` was overloaded, and has been destroyed.
pub const SINEW_EVENT_BREAK: u32 = 4;
/// An actor went non-finite, and has been disabled.
pub const SINEW_EVENT_FAULT: u32 = 5;

/// Something that happened to an actor. A handle that its kind does not name is none, and any may be dead by now.
/// An end and a fault have no particle, point, normal or impulse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewEvent {
    /// A `SINEW_EVENT_*`.
    pub kind: u32,
    /// The actor index of the particle that was hit hardest, entered or was attached; or `SINEW_NO_PARTICLE`.
    pub particle: u32,
    pub actor: SinewActor,
    pub other_actor: SinewActor,
    pub collider: SinewCollider,
    pub attachment: SinewAttachment,
    /// The actor's.
    pub user_id: u64,
    /// That of the other actor, the collider or the attachment.
    pub other_user_id: u64,
    /// m, in the solver's frame.
    pub point: SinewVec3,
    /// Unit length, toward the actor; of a break, along the force.
    pub normal: SinewVec3,
    /// N s: all that the other gave the actor in the step.
    pub impulse: SinewVec3,
    /// 0.
    pub reserved: u32,
}

fn export(hosted: &Hosted, event: &Event) -> SinewEvent {
    let mut out = SinewEvent {
        kind: SINEW_EVENT_FAULT,
        particle: event.particle.unwrap_or(SINEW_NO_PARTICLE),
        actor: hosted.handle(event.actor),
        user_id: event.user_ids[0],
        other_user_id: event.user_ids[1],
        point: event.point.into(),
        normal: event.normal.into(),
        impulse: event.impulse.into(),
        ..SinewEvent::default()
    };
    let (partner, [contact, trigger]) = match event.happening {
        Happening::Begin(partner) => (partner, [SINEW_EVENT_CONTACT_BEGIN, SINEW_EVENT_TRIGGER_BEGIN]),
        Happening::End(partner) => (partner, [SINEW_EVENT_CONTACT_END, SINEW_EVENT_TRIGGER_END]),
        Happening::Break(id) => {
            return SinewEvent { kind: SINEW_EVENT_BREAK, attachment: hosted.handle(id), ..out };
        }
        Happening::Fault => return out,
    };
    match partner {
        Partner::Actor(id) => (out.kind, out.other_actor) = (contact, hosted.handle(id)),
        Partner::Solid(id) => (out.kind, out.collider) = (contact, hosted.handle(id)),
        Partner::Trigger(id) => (out.kind, out.collider) = (trigger, hosted.handle(id)),
    }
    out
}

/// The events of the last call to `sinew_solver_step`, by actor in order of creation. Read them after every step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_read_events(
    solver: SinewSolver,
    out: *mut SinewEvent,
    capacity: u32,
    count: *mut u32,
) -> SinewResult {
    guard("sinew_solver_read_events", || {
        // SAFETY: the module's contract.
        let (out, count) = unsafe { (Output::packed("out", out, capacity)?, Out::new("count", count)?) };
        handles::read("solver", solver, |hosted, _| {
            let events = hosted.solver.events();
            out.deliver(events.len(), count, |out| out.fill(events.iter().map(|event| export(hosted, event))))
        })
    })
}
