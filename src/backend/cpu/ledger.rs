//! What a tile's contacts with colliders leave behind them.

use glam::Vec3;

use super::grid::Grid;
use crate::backend::Tally;
use crate::collision::Placed;
use crate::collision::cage::Cage;
use crate::constraint::contact::Law;
use crate::id::Id;

/// A particle near a collider. They are apart by `gap + normal . travel`, for its travel in the substep.
#[derive(Clone, Copy)]
pub struct Note {
    pub slot: u32,
    /// In the world.
    pub key: usize,
    /// Its body in the island, if it yields.
    pub body: Option<usize>,
    pub gap: f32,
    pub normal: Vec3,
    /// The surface's.
    pub velocity: Vec3,
    pub law: Law<f32>,
}

/// A tile's cages against one collider.
pub struct Cages {
    collider: Id,
    revision: u64,
    /// The step in which they were last used.
    serial: u64,
    pub grid: Grid<Cage<f32>>,
}

#[derive(Default)]
pub struct Kennel(Vec<Cages>);

impl Kennel {
    /// Walls last for one step, so that they are no part of a solver's state. Cages without walls change no result,
    /// and last as long as the geometry.
    pub fn of(&mut self, placed: &Placed, (rows, width): (usize, usize), serial: u64) -> &mut Cages {
        let own = self.0.iter().position(|cages| cages.collider == placed.id);
        let index =
            own.or_else(|| self.0.iter().position(|cages| cages.serial + 1 < serial)).unwrap_or_else(|| {
                self.0.push(Cages {
                    collider: placed.id,
                    revision: 0,
                    serial,
                    grid: Grid::new(rows * width, width),
                });
                self.0.len() - 1
            });
        let cages = &mut self.0[index];
        let reshaped = (cages.collider, cages.revision) != (placed.id, placed.revision);
        if reshaped || cages.serial != serial {
            for cell in 0..cages.grid.cells() {
                if reshaped || cages.grid.get(cell).walls[0].is_used() {
                    cages.grid.edit(cell, |cage| cage.leash = -1.0);
                }
            }
        }
        (cages.collider, cages.revision, cages.serial) = (placed.id, placed.revision, serial);
        cages
    }
}

pub struct Ledger {
    /// This step's, for each member.
    pub tallies: Vec<Vec<Tally>>,
    /// This substep's.
    pub notes: Vec<Note>,
    pub cages: Kennel,
}

impl Ledger {
    pub fn new(members: usize) -> Self {
        Self { tallies: vec![Vec::new(); members], notes: Vec::new(), cages: Kennel::default() }
    }
}
