//! An actor's attachments to bodies, as its backend keeps them.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};

use crate::id::Id;
use crate::math::Sweep;
use crate::motion::Screw;

/// A particle, and its place on a body.
#[derive(Clone, Copy, Debug)]
pub struct Pin {
    pub slot: u32,
    pub point: DVec3,
}

/// An attachment.
pub struct Grip {
    /// None: the solver's frame.
    pub body: Option<Id>,
    /// The body's motion over the actor's coming step, or between steps its last.
    pub sweep: Sweep,
    /// In order of slot.
    pub pins: Vec<Pin>,
    /// Whether each pin is a [`Hold`]. If not, each is a tie.
    pub firm: bool,
    /// The mean force on the particles in the last step. Until the actor's reactions are settled, a firm grip's
    /// lacks the part that balances the constraints.
    pub load: Screw,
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

#[derive(Default)]
pub struct Rigging {
    pub grips: BTreeMap<Id, Grip>,
    /// By slot.
    pub holds: BTreeMap<u32, Hold>,
}
