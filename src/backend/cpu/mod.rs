//! The CPU backend.
//!
//! Actors live in *groups*. A group is one actor in the *gathered* layout, where a vector holds several constraints of
//! one run, or several actors that share their constraints in the *lane* layout, where a vector holds one constraint
//! of each. Both do the same arithmetic in the same order, so an actor's motion does not depend on its layout, the
//! instruction set or the number of threads. Groups are independent within a step, but for those of an *island*.

mod actor;
mod advance;
mod clock;
mod encounter;
pub mod float_mode;
mod grid;
mod group;
mod island;
mod layout;
mod ledger;
mod member;
mod nearby;
mod regroup;
mod rows;
mod schedule;
mod simd;
mod solve;
mod substeps;
mod team;
mod threads;
mod wide;

use std::sync::Arc;

pub use actor::{ActorMut, ActorRef};
use group::Group;
use island::Island;
use layout::{Gathered, Lanes};
pub use member::Member;
use rows::Rows;
use rustc_hash::FxHashMap;
pub use schedule::Report;
use schedule::Task;
pub use simd::InstructionSet;
use simd::{Isa, kernel, with_isa};
use team::Crew;
pub use threads::{HostTasks, Threads};

use super::{Coupling, Pace};
use crate::blueprint::Blueprint;
use crate::id::Id;

/// A group with fewer tiles has too few blocks in a stage to share out.
const TILES_TO_SPLIT: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Place {
    group: usize,
    lane: usize,
}

pub struct WorkingSet {
    instruction_set: InstructionSet,
    threads: Threads,
    crew: Crew,
    groups: Vec<Group>,
    places: FxHashMap<Id, Place>,
    /// The first `island_count` are this step's; the rest keep their memory.
    islands: Vec<Island>,
    island_count: usize,
    /// What one thread takes whole in this step, and what all threads share.
    whole: Vec<Task>,
    split: Vec<Task>,
    report: Report,
}

impl WorkingSet {
    pub fn new(instruction_set: InstructionSet, threads: Threads) -> Self {
        Self {
            instruction_set,
            crew: Crew::new(threads.count()),
            threads,
            groups: Vec::new(),
            places: FxHashMap::default(),
            islands: Vec::new(),
            island_count: 0,
            whole: Vec::new(),
            split: Vec::new(),
            report: Report::default(),
        }
    }

    pub fn instruction_set(&self) -> InstructionSet {
        self.instruction_set
    }

    pub fn set_threads(&mut self, threads: Threads) {
        self.crew = Crew::new(threads.count());
        self.threads = threads;
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Adds an actor whose particles are all zero, for the caller to fill.
    pub fn insert(&mut self, blueprint: Arc<Blueprint>, member: Member) -> ActorMut<'_> {
        let (id, tables) = (member.id, blueprint.tables.clone());
        let mut group = Group::new(blueprint, tables, 1, self.instruction_set.width());
        group.members[0] = Some(member);
        self.places.insert(id, Place { group: self.groups.len(), lane: 0 });
        self.groups.push(group);
        self.actor_mut(id)
    }

    pub fn remove(&mut self, id: Id) {
        if let Some(place) = self.places.remove(&id) {
            self.groups[place.group].vacate(place.lane);
            self.drop_if_empty(place.group);
        }
    }

    #[inline]
    pub fn actor(&self, id: Id) -> ActorRef<'_> {
        let Place { group, lane } = self.places[&id];
        ActorRef::new(&self.groups[group], lane)
    }

    pub fn actor_mut(&mut self, id: Id) -> ActorMut<'_> {
        let Place { group, lane } = self.places[&id];
        ActorMut::new(&mut self.groups[group], lane)
    }

    /// Makes `count` empty couplings for the coming step.
    pub fn reset_couplings(&mut self, count: usize) {
        let width = self.instruction_set.width();
        self.islands.resize_with(self.islands.len().max(count), || Island::new(width));
        self.island_count = count;
        self.islands[..count].iter_mut().for_each(|island| island.coupling.get_mut().clear());
    }

    pub fn coupling(&mut self, index: usize) -> &mut Coupling {
        self.islands[index].coupling.get_mut()
    }

    /// That of a coupling.
    pub fn pace(&mut self, index: usize) -> &mut Pace {
        &mut self.islands[index].pace
    }

    /// Brings the surveys of all actors that are awake up to date.
    pub fn survey(&mut self) {
        for group in self.groups.iter_mut().filter(|group| !group.surveyed && group.is_active()) {
            group.surveyed = true;
            // SAFETY: the layout is the group's, the borrow is exclusive, and it has a row of surveys for each tile.
            with_isa!(self.instruction_set, |I| for tile in 0..group.blueprint.tiling.tile_count() {
                kernel!(I, {
                    group.surveys.rows::<I>(tile + 1).add(tile).write(match group.in_lanes() {
                        true => Rows::<I, Lanes>::new(group, tile).survey(),
                        false => Rows::<I, Gathered>::new(group, tile).survey(),
                    })
                });
            });
        }
    }
}
