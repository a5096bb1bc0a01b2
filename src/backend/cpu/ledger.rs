//! What a tile's contacts with colliders leave behind them.

use glam::Vec3;

use super::grid::{Grid, records};
use super::simd::Isa;
use super::wide::{Bits, Mask, Wide};
use crate::backend::Tally;
use crate::collision::Placed;
use crate::collision::cage::Cage;
use crate::constraint::contact::Law;
use crate::id::Id;
use crate::math::{Real, Vector};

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

/// The numbers of a [`Note`].
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Noted<R> {
    pub gap: R,
    pub normal: Vector<R>,
    pub velocity: Vector<R>,
    pub law: Law<R>,
}
records!(Noted);

/// The notes of a row of particles against one collider.
#[derive(Clone, Copy)]
pub struct NotedRow {
    pub first_slot: usize,
    /// One bit for each that has a note.
    pub lanes: u32,
    pub key: usize,
    pub body: Option<usize>,
}

/// They stay in rows, since few are ever read.
pub struct Notes {
    rows: Vec<NotedRow>,
    numbers: Grid<Noted<f32>>,
    width: usize,
}

impl Notes {
    pub fn clear(&mut self) {
        self.rows.clear();
    }

    #[inline(always)]
    pub fn push<I: Isa>(&mut self, row: NotedRow, numbers: Noted<Wide<I>>) {
        self.numbers.fit((self.rows.len() + 1) * I::WIDTH);
        *self.numbers.row_mut::<I>(self.rows.len()) = numbers;
        self.rows.push(row);
    }

    /// Visits those of bodies that yield, or else the others. `wanted` takes a row's first slot, and gives lanes.
    #[inline]
    pub fn read(&self, yielding: bool, wanted: impl Fn(usize) -> u32, mut visit: impl FnMut(&Note)) {
        let mut first = 0;
        // A particle's walls come together, so that the order is the same at any width.
        for walls in self.rows.chunk_by(|a, b| (a.first_slot, a.key) == (b.first_slot, b.key)) {
            let NotedRow { first_slot, key, body, .. } = walls[0];
            let lanes = if body.is_some() == yielding { wanted(first_slot) } else { 0 };
            for lane in Bits(lanes & walls.iter().fold(0, |all, wall| all | wall.lanes)) {
                for (index, _) in (first..).zip(walls).filter(|(_, wall)| wall.lanes >> lane & 1 == 1) {
                    let Noted { gap, normal, velocity, law } = self.numbers.get(index * self.width + lane);
                    let (slot, normal, velocity) =
                        ((first_slot + lane) as u32, normal.into(), velocity.into());
                    visit(&Note { slot, key, body, gap, normal, velocity, law });
                }
            }
            first += walls.len();
        }
    }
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
    #[inline(always)]
    pub fn of<I: Isa>(&mut self, placed: &Placed, rows: usize, serial: u64) -> &mut Cages {
        let own = self.0.iter().position(|cages| cages.collider == placed.id);
        let index =
            own.or_else(|| self.0.iter().position(|cages| cages.serial + 1 < serial)).unwrap_or_else(|| {
                self.0.push(Cages {
                    collider: placed.id,
                    revision: 0,
                    serial,
                    grid: Grid::new(rows * I::WIDTH, I::WIDTH),
                });
                self.0.len() - 1
            });
        let cages = &mut self.0[index];
        let reshaped = (cages.collider, cages.revision) != (placed.id, placed.revision);
        if reshaped || cages.serial != serial {
            for row in 0..rows {
                let cage = cages.grid.row_mut::<I>(row);
                let void = cage.walls[0].is_used() | Mask::first(if reshaped { I::WIDTH } else { 0 });
                cage.leash = Wide::select(void, -Wide::one(), cage.leash);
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
    pub notes: Notes,
    pub cages: Kennel,
}

impl Ledger {
    pub fn new(members: usize, width: usize) -> Self {
        let notes = Notes { rows: Vec::new(), numbers: Grid::new(0, width), width };
        Self { tallies: (0..members).map(|_| Tally::list()).collect(), notes, cages: Kennel::default() }
    }
}
