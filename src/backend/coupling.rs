//! Actors and bodies that may act on each other in the coming step, and so must take its substeps together.

use glam::DVec3;

use crate::id::Id;
use crate::motion::{Screw, StandIn};

#[derive(Clone, Copy, Debug)]
pub struct Party {
    pub actor: Id,
    /// Whether it meets actors with its edges and triangles, and not just its particles.
    pub surface: bool,
    /// Whether it meets colliders with them too. This implies `surface`.
    pub snags: bool,
    /// Afterwards: how far bodies with mass, or far heavier particles, pushed some particle of it in every substep.
    pub dent: f32,
}

/// A tile of one of a coupling's parties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileOf {
    pub party: usize,
    pub tile: usize,
}

/// A collider near a tile: one that particles push back, or any solid that the tile may snag on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Approach {
    pub tile: TileOf,
    pub collider: Id,
    /// In the world.
    pub key: usize,
    /// Its body among the coupling's, if that has mass.
    pub body: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub enum End {
    Particle { party: usize, slot: u32 },
    Body { body: usize, point: DVec3 },
}

/// Pulls a particle and something else together.
#[derive(Clone, Copy, Debug)]
pub struct Tie {
    pub attachment: Id,
    pub party: usize,
    pub slot: u32,
    pub end: End,
    /// m/N, and N.
    pub compliance: f32,
    pub max_force: f32,
    /// On the particle, summed over the step.
    pub impulse: Screw,
}

/// Every list is sorted, by what does not depend on the backend, so that it can decide the solve order.
#[derive(Default)]
pub struct Coupling {
    pub parties: Vec<Party>,
    /// Tiles that may touch, the lower first.
    pub pairs: Vec<[TileOf; 2]>,
    pub approaches: Vec<Approach>,
    pub ties: Vec<Tie>,
    /// None stands for the solver's frame.
    pub bodies: Vec<(Option<Id>, StandIn)>,
}

impl Coupling {
    pub fn clear(&mut self) {
        self.parties.clear();
        self.pairs.clear();
        self.approaches.clear();
        self.ties.clear();
        self.bodies.clear();
    }
}
