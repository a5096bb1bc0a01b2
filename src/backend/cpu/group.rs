//! The arrays of one island: a single actor, or one actor in each lane.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use glam::Vec3;
use parking_lot::Mutex;

use super::actor::ActorMut;
use super::grid::{Grid, Record, records};
use super::ledger::Ledger;
use super::member::Member;
use super::nearby::Nearby;
use crate::backend::{Step, Survey};
use crate::blueprint::{Blueprint, TILE, Tables};
use crate::constraint::{Evaluation, Kind, Particle, PerKind};
use crate::id::Id;
use crate::math::Vector;
use crate::motion::Motion;

/// Roughly the nanoseconds that a particle's substep, and a solve of each kind, take when gathered.
const PARTICLE_WORK: f32 = 0.8;
const SOLVE_WORK: PerKind<f32> = [1.2, 0.9, 4.0, 2.5];

/// Substeps under this many seconds use `Group::nudges`.
const SHORT_SUBSTEP: f32 = 6e-4;

/// What kernels need of each lane's actor.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Uniforms<R> {
    pub origin: Vector<R>,
    pub widest_reach: R,
    pub rest_scales: PerKind<R>,
}
records!(Uniforms);

/// What solving one kind of constraint needs beyond the particles; each part exists only while it is needed.
#[derive(Default)]
pub struct Scratch {
    /// Like `Group::reactions`, but by entry, for a first particle that is only read and so may be shared.
    pub anchor_reactions: Option<Grid<Vector<f32>>>,
    /// Each constraint's multipliers summed over a substep's iterations.
    pub multipliers: Option<Grid<f32>>,
    /// For averaged evaluation: each particle's summed corrections and, in place of its inverse mass, their number.
    pub shifts: Option<Grid<Particle<f32>>>,
}

/// A particle's cell, in every grid, is `slot * members.len() + lane`.
pub struct Group {
    pub blueprint: Arc<Blueprint>,
    tables: Tables,
    /// One in the gathered layout; otherwise one for each lane.
    pub members: Vec<Option<Member>>,
    pub width: usize,
    pub uniforms: Grid<Uniforms<f32>>,
    /// Positions are relative to their actor's origin.
    pub points: Grid<Particle<f32>>,
    pub motions: Grid<Motion<f32>>,
    pub radii: Grid<f32>,
    /// The positions at the start of the last step.
    pub starts: Grid<Vector<f32>>,
    /// Within a step, the positions at the start of the substep.
    pub previous: Grid<Vector<f32>>,
    /// A row for each tile, and whether they are up to date.
    pub surveys: Grid<Survey<f32>>,
    pub surveyed: bool,
    /// External forces for the next step; all zero unless `forced`.
    pub forces: Option<Grid<Vector<f32>>>,
    pub forced: bool,
    pub scratch: PerKind<Scratch>,
    /// One for each tile, while the solver has colliders.
    pub nearby: Vec<Mutex<(Nearby, Ledger)>>,
    /// Whether `uniforms` and `nearby` lag behind the members.
    pub stale: bool,
    /// While any member has an attachment: in place of each attached particle's position, the force that kept
    /// it still against its constraints, times h² and summed over the step.
    pub reactions: Option<Grid<Particle<f32>>>,
    /// While substeps are short: each particle's corrections in this one, kept apart from its position. Rounded
    /// into it, they would gain errors in directions that nothing restrains, and error / h heats cloth at rest.
    pub nudges: Option<Grid<Particle<f32>>>,
    /// Whether its members may now belong in another group, or others in this one.
    pub changed: bool,
    /// The steps for which it must yet stay gathered, having been in an island.
    pub apart: u32,
    /// One bit for each lane that went non-finite.
    pub faults: AtomicU32,
    /// Roughly the nanoseconds that the coming step will take.
    pub work: f32,
}

/// Makes or drops a part, so that it exists exactly while it is needed.
fn fit<T>(part: &mut Option<T>, needed: bool, make: impl FnOnce() -> T) {
    if part.is_some() != needed {
        *part = needed.then(make);
    }
}

impl Group {
    /// `lanes` is one or `width`, and `tables` must be over the slots of `blueprint`.
    pub fn new(blueprint: Arc<Blueprint>, tables: Tables, lanes: usize, width: usize) -> Self {
        let cells = (blueprint.len() * lanes).next_multiple_of(width);
        Self {
            surveys: Grid::new(blueprint.tiling.tile_count() * width, width),
            surveyed: false,
            blueprint,
            tables,
            members: (0..lanes).map(|_| None).collect(),
            width,
            uniforms: Grid::new(width, width),
            points: Grid::new(cells, lanes),
            motions: Grid::new(cells, width),
            radii: Grid::new(cells, width),
            starts: Grid::new(cells, width),
            previous: Grid::new(cells, width),
            forces: None,
            forced: false,
            scratch: Default::default(),
            nearby: Vec::new(),
            stale: true,
            reactions: None,
            nudges: None,
            changed: true,
            apart: 0,
            faults: AtomicU32::new(0),
            work: 0.0,
        }
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// For changing the constraints of a group of one.
    pub fn tables_mut(&mut self) -> &mut Tables {
        assert!(!self.in_lanes());
        self.scratch = Default::default();
        &mut self.tables
    }

    pub fn in_lanes(&self) -> bool {
        self.members.len() > 1
    }

    /// The members with their lanes.
    pub fn members(&self) -> impl Iterator<Item = (usize, &Member)> {
        self.members.iter().enumerate().filter_map(|(lane, member)| Some((lane, member.as_ref()?)))
    }

    /// A disabled actor is always alone in its group.
    pub fn is_enabled(&self) -> bool {
        self.members().next().is_some_and(|(_, member)| member.enabled)
    }

    /// Whether the coming step moves any member.
    pub fn is_active(&self) -> bool {
        self.members().any(|(_, member)| member.is_active())
    }

    #[inline(always)]
    pub fn cell(&self, slot: usize, lane: usize) -> usize {
        slot * self.members.len() + lane
    }

    pub fn slots_of(&self, tile: usize) -> Range<usize> {
        tile * TILE..self.blueprint.len().min((tile + 1) * TILE)
    }

    /// The grid of external forces, for writing to.
    pub fn forces_mut(&mut self) -> &mut Grid<Vector<f32>> {
        self.forced = true;
        self.forces.get_or_insert_with(|| Grid::new(self.points.cells(), self.width))
    }

    /// Takes a member out, leaving its lane pinned at the origin.
    pub fn vacate(&mut self, lane: usize) -> Option<Member> {
        if self.in_lanes() {
            for cell in (lane..self.points.cells()).step_by(self.members.len()) {
                self.points.set(cell, Particle { position: Vec3::ZERO.into(), inverse_mass: 0.0 });
                self.forces.iter_mut().for_each(|forces| forces.set(cell, Vec3::ZERO.into()));
            }
        }
        (self.stale, self.changed) = (true, true);
        self.members[lane].take()
    }

    /// Moves a member of `other`, which has the same blueprint, into a free lane.
    pub fn adopt(&mut self, lane: usize, other: &mut Self, other_lane: usize) {
        fn copy<T: Record>(to: &mut Grid<T>, from: &Grid<T>, cells: impl Iterator<Item = (usize, usize)>) {
            cells.for_each(|(to_cell, from_cell)| to.set(to_cell, from.get(from_cell)));
        }
        let (lanes, other_lanes) = (self.members.len(), other.members.len());
        let cells =
            (0..self.blueprint.len()).map(|slot| (slot * lanes + lane, slot * other_lanes + other_lane));
        copy(&mut self.points, &other.points, cells.clone());
        copy(&mut self.motions, &other.motions, cells.clone());
        copy(&mut self.radii, &other.radii, cells.clone());
        copy(&mut self.starts, &other.starts, cells.clone());
        if let Some(forces) = other.forces.as_ref().filter(|_| other.forced) {
            copy(self.forces_mut(), forces, cells);
        }
        self.members[lane] = other.vacate(other_lane);
        (self.stale, self.surveyed) = (true, false);
    }

    /// The constraint solves of one member in a step.
    pub fn solves(&self, step: &Step) -> u64 {
        Kind::ALL.iter().map(|&kind| self.solves_of(kind, step)).sum::<u64>() * step.fields.len() as u64
    }

    fn solves_of(&self, kind: Kind, step: &Step) -> u64 {
        self.tables[kind as usize].len() as u64 * u64::from(self.sweeps(kind, step))
    }

    /// The passes over one kind of constraint in one substep.
    pub fn sweeps(&self, kind: Kind, step: &Step) -> u32 {
        let Evaluation { enabled, iterations, averaged, .. } = step.evaluations[kind as usize];
        match (enabled && self.tables[kind as usize].len() > 0, kind) {
            (false, _) => 0,
            (true, Kind::Distance) if self.blueprint.retraced && !averaged => 2 * iterations,
            (true, _) => iterations,
        }
    }

    /// Brings everything that the kernels read up to date. It allocates only when something has changed.
    pub fn prepare(&mut self, step: &Step) {
        for lane in 0..self.members.len() {
            if self.members[lane].as_ref().is_some_and(Member::is_active) {
                ActorMut::new(self, lane).recentre();
            }
        }
        if std::mem::take(&mut self.stale) {
            self.refresh_uniforms();
            self.nearby.iter_mut().for_each(|nearby| nearby.get_mut().0.invalidate());
        }
        let tiles = if step.world.len() > 0 { self.blueprint.tiling.tile_count() } else { 0 };
        self.nearby.resize_with(tiles, || {
            Mutex::new((
                Nearby::new(self.width, step.world.len()),
                Ledger::new(self.members.len(), self.width),
            ))
        });
        let gripped = self.members().any(|(_, member)| !member.rigging.holds.is_empty());
        let like_points = || Grid::new(self.points.cells(), self.members.len());
        fit(&mut self.reactions, gripped, like_points);
        fit(&mut self.nudges, step.timing.h < SHORT_SUBSTEP, like_points);
        Kind::ALL.into_iter().for_each(|kind| self.fit_scratch(kind, step));

        let solves: f32 =
            Kind::ALL.iter().map(|&kind| self.solves_of(kind, step) as f32 * SOLVE_WORK[kind as usize]).sum();
        let actors = if self.in_lanes() { 0.5 * self.width as f32 } else { 1.0 };
        self.work =
            (self.blueprint.len() as f32 * PARTICLE_WORK + solves) * actors * step.fields.len() as f32;
    }

    fn refresh_uniforms(&mut self) {
        for lane in 0..self.width {
            if let Some(member) = &self.members[lane % self.members.len()] {
                let (Member { origin, rest_scales, .. }, widest_reach) = (member, member.widest_reach());
                self.uniforms.set(
                    lane,
                    Uniforms { origin: (*origin).into(), widest_reach, rest_scales: *rest_scales },
                );
            }
        }
    }

    fn fit_scratch(&mut self, kind: Kind, step: &Step) {
        let (sweeps, averaged) = (self.sweeps(kind, step), step.evaluations[kind as usize].averaged);
        let (table, scratch, lanes) =
            (&self.tables[kind as usize], &mut self.scratch[kind as usize], self.members.len());
        let (entries, anchored) =
            (table.rests().len() * lanes, kind.moved().start > 0 && self.reactions.is_some());
        fit(&mut scratch.anchor_reactions, sweeps > 0 && anchored, || Grid::new(entries, self.width));
        fit(&mut scratch.multipliers, sweeps > 1 && !table.is_rigid(), || Grid::new(entries, self.width));
        fit(&mut scratch.shifts, sweeps > 0 && averaged, || {
            let mut shifts = Grid::<Particle<f32>>::new(self.points.cells(), lanes);
            for &slot in table.constraints().flat_map(|(_, slots)| &slots[kind.moved()]) {
                (0..lanes).for_each(|lane| {
                    shifts.edit(slot as usize * lanes + lane, |shift| shift.inverse_mass += 1.0)
                });
            }
            shifts
        });
    }

    /// Ends a step: adds the members that went non-finite to `faulted`, and returns the number of
    /// pairs of a tile and a collider near it.
    pub fn finish(&mut self, step: &Step, faulted: &mut Vec<Id>) -> usize {
        if std::mem::take(&mut self.forced) {
            self.forces.iter_mut().for_each(Grid::clear);
        }
        self.surveyed = step.surveyed;
        self.changed |= self.apart == 1;
        self.apart = self.apart.saturating_sub(1);
        let (faults, in_lanes) = (std::mem::take(self.faults.get_mut()), self.in_lanes());
        for lane in 0..self.members.len() {
            let Some(member) = &mut self.members[lane] else { continue };
            let tallies =
                self.nearby.iter_mut().flat_map(|nearby| nearby.get_mut().1.tallies[lane].drain(..));
            if member.asleep {
                // Stepping its lane with the others is cheaper than moving it out of the group.
                tallies.for_each(drop);
                ActorMut::new(self, lane).take_back();
                continue;
            }
            member.tallies.clear();
            tallies.for_each(|tally| member.enter(tally, step.dt));
            if faults != 0 && (!in_lanes || faults >> lane & 1 == 1) {
                faulted.push(member.id);
            }
        }
        self.nearby.iter_mut().map(|nearby| nearby.get_mut().0.pairs()).sum()
    }
}
