//! Backends own the particles between steps, in whatever layout steps fastest.

mod coupling;
#[allow(unsafe_code, reason = "SIMD loads, and threads that share arrays")]
pub mod cpu;
mod rigging;
mod tally;

pub use coupling::{Approach, Coupling, End, Party, Tie, TileOf};
pub use rigging::{Grip, Hold, Pin, Rigging};
pub use tally::Tally;

use crate::collision::World;
use crate::constraint::{Evaluation, PerKind};
use crate::math::Reach;
use crate::motion::{Field, Timing};

/// How a step is divided.
#[derive(Default)]
pub struct Pace {
    pub timing: Timing,
    /// One for each substep.
    pub fields: Vec<Field>,
}

/// All that a backend needs to take one step.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// Counts the solver's steps.
    pub serial: u64,
    pub dt: f32,
    /// A [`Pace`].
    pub timing: Timing,
    pub fields: &'a [Field],
    pub evaluations: PerKind<Evaluation>,
    /// At least one; more holds stiff constraints back while the substep is shrinking fast.
    pub restraint: f32,
    /// The speed at which old overlap is undone.
    pub escape_speed: f32,
    pub world: &'a World,
    /// Whether the solver will ask for every [`Survey`] afterwards.
    pub surveyed: bool,
    /// Whether to time each phase.
    pub profile: bool,
}

impl<'a> Step<'a> {
    pub fn at(&self, pace: &'a Pace) -> Self {
        Self { timing: pace.timing, fields: &pace.fields, ..*self }
    }

    /// The share of the step that has passed after so many substeps.
    #[inline]
    pub fn share(&self, substeps: usize) -> f32 {
        substeps as f32 / self.fields.len() as f32
    }

    /// The old overlap that a substep may undo.
    #[inline]
    pub fn escape(&self) -> f32 {
        self.timing.h * self.escape_speed
    }
}

/// Where a tile's particles are between steps, relative to their actor's origin.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Survey<R> {
    /// Around their centres.
    pub reach: Reach<R>,
    /// Around their velocities, and zero.
    pub velocities: Reach<R>,
    /// The furthest that any moved in the last step.
    pub travel: R,
}
