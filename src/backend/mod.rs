//! Backends own the particles between steps, in whatever layout steps fastest.

#[allow(unsafe_code, reason = "SIMD loads, and threads that share arrays")]
pub mod cpu;

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};

use crate::collision::World;
use crate::constraint::{Evaluation, PerKind};
use crate::id::Id;
use crate::math::Sweep;
use crate::motion::{Field, Timing};

/// All that a backend needs to take one step.
pub struct Step<'a> {
    pub dt: f32,
    pub timing: Timing,
    /// One for each substep.
    pub fields: &'a [Field],
    pub evaluations: PerKind<Evaluation>,
    /// At least one; more holds stiff constraints back while the substep is shrinking fast.
    pub restraint: f32,
    /// The speed at which old overlap with a collider is undone.
    pub escape_speed: f32,
    pub world: &'a World,
    /// Whether to time each phase.
    pub profile: bool,
}

/// An attachment, as its actor keeps it.
pub struct Grip {
    /// None: the solver's frame.
    pub body: Option<Id>,
    /// The body's motion over the actor's coming step, or between steps its last.
    pub sweep: Sweep,
    /// Those of its holds.
    pub slots: Vec<u32>,
    /// The mean force on the particles in the last step. Until the actor's reactions are settled, it
    /// lacks the part that balances the constraints.
    pub force: Vec3,
}

/// A particle that an attachment carries. The solve sees it as pinned.
#[derive(Clone, Copy, Debug)]
pub struct Hold {
    pub grip: Id,
    /// On the body.
    pub point: DVec3,
    /// The particle's own, which it gets back when released.
    pub inverse_mass: f32,
    /// Its mean over the coming step, or between steps the last.
    pub velocity: Vec3,
}

/// An actor's attachments.
#[derive(Default)]
pub struct Rigging {
    pub grips: BTreeMap<Id, Grip>,
    /// By slot.
    pub holds: BTreeMap<u32, Hold>,
}
