//! Backends own the particles between steps, in whatever layout steps fastest.

#[allow(unsafe_code, reason = "SIMD loads, and threads that share arrays")]
pub mod cpu;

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

/// The particles that one attachment carries along with a body.
pub struct Grip {
    pub id: Id,
    /// The body's motion over the coming step.
    pub sweep: Sweep,
    /// In rising order of slot.
    pub holds: Vec<Hold>,
    /// The mean force on the particles in the last step. Until the actor's reactions are settled, it
    /// lacks the part that balances the constraints.
    pub force: Vec3,
}

impl Grip {
    /// Which of the holds, if any, is on a slot.
    pub fn find(&self, slot: u32) -> Option<usize> {
        self.holds.binary_search_by_key(&slot, |hold| hold.slot).ok()
    }

    pub fn hold_mut(&mut self, slot: u32) -> Option<&mut Hold> {
        self.find(slot).map(|index| &mut self.holds[index])
    }
}

/// A carried particle. The solve sees it as pinned.
#[derive(Clone, Copy, Debug)]
pub struct Hold {
    pub slot: u32,
    /// On the body.
    pub point: DVec3,
    /// The particle's own, which it gets back when released.
    pub inverse_mass: f32,
    /// Its mean over the coming step, or between steps the last.
    pub velocity: Vec3,
}
