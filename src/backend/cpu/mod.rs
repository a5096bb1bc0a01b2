//! The CPU backend.
//!
//! Actors live in *groups*, which are independent within a step. A group is one actor in the
//! *gathered* layout, where a vector holds several constraints of one run, or several actors that
//! share their constraints in the *lane* layout, where a vector holds one constraint of each. Both
//! do the same arithmetic in the same order, so an actor's motion does not depend on its layout,
//! the instruction set or the number of threads.

mod actor;
mod advance;
pub mod float_mode;
mod grid;
mod group;
mod layout;
mod nearby;
mod regroup;
mod simd;
mod solve;
mod substeps;
mod team;
mod threads;
mod wide;

use std::sync::Arc;
use std::time::Duration;

pub use actor::{ActorMut, ActorRef, Member};
use group::Group;
use rustc_hash::FxHashMap;
pub use simd::InstructionSet;
use substeps::Clock;
use team::Crew;
pub use threads::{HostTasks, Threads};

use super::Step;
use crate::blueprint::Blueprint;
use crate::constraint::PerKind;
use crate::id::Id;

/// Roughly the nanoseconds of work that pay for waking a thread.
const WORK_PER_THREAD: f32 = 60_000.0;
/// A group with fewer tiles has too few blocks in a stage to share out.
const TILES_TO_SPLIT: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Place {
    group: usize,
    lane: usize,
}

/// How the last step was carried out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    pub workers: usize,
    pub islands: usize,
    pub split_islands: usize,
    pub lane_actors: usize,
    pub gathered_actors: usize,
    pub constraint_solves: u64,
    pub collider_pairs: usize,
    /// Summed over threads; zero unless the step was profiled.
    pub particle_time: Duration,
    pub constraint_times: PerKind<Duration>,
}

pub struct WorkingSet {
    instruction_set: InstructionSet,
    threads: Threads,
    crew: Crew,
    groups: Vec<Group>,
    places: FxHashMap<Id, Place>,
    /// The groups of this step that one thread takes whole, and those that all threads share.
    whole: Vec<usize>,
    split: Vec<usize>,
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

    /// Gets the groups ready for `step`, and decides how threads will share them.
    pub fn prepare(&mut self, step: &Step) {
        self.regroup();
        let mut report = Report::default();
        let mut work = 0.0;
        for group in self.groups.iter_mut().filter(|group| group.is_enabled()) {
            group.prepare(step);
            let actors = group.members().count();
            *if group.in_lanes() { &mut report.lane_actors } else { &mut report.gathered_actors } += actors;
            report.constraint_solves += group.solves(step) * (actors * step.fields.len()) as u64;
            work += group.work;
        }
        report.workers = self.threads.count().min(1 + (work / WORK_PER_THREAD) as usize);
        self.whole.clear();
        self.split.clear();
        for (index, group) in self.groups.iter().enumerate().filter(|(_, group)| group.is_enabled()) {
            let outweighs = report.workers > 1 && group.work * (2 * report.workers) as f32 > work;
            let splits = outweighs && group.blueprint.tiling.tile_count() >= TILES_TO_SPLIT;
            if splits { &mut self.split } else { &mut self.whole }.push(index);
        }
        if self.split.is_empty() {
            report.workers = report.workers.min(self.whole.len()).max(1);
        }
        self.report = Report {
            islands: self.whole.len() + self.split.len(),
            split_islands: self.split.len(),
            ..report
        };
    }

    /// Runs every substep of the prepared groups, forking once.
    pub fn simulate(&mut self, step: &Step) {
        let Self { instruction_set, threads, crew, groups, whole, split, report, .. } = self;
        let clock = Clock::new(step.profile);
        // SAFETY, of both calls: the groups were prepared for this step, `&mut self` keeps everyone else out,
        // and a group is given either to one worker alone or to all the workers of one crew.
        crew.run(threads, report.workers, |worker| {
            for &index in split.iter() {
                unsafe { substeps::run(*instruction_set, &groups[index], step, worker, &clock) };
            }
            worker.each(0..whole.len(), |task| unsafe {
                substeps::run(
                    *instruction_set,
                    &groups[whole[task]],
                    step,
                    &mut team::Worker::alone(),
                    &clock,
                );
            });
        });
        (report.particle_time, report.constraint_times) = clock.read();
    }

    /// Ends the step, and adds to `faulted` each actor that went non-finite in it.
    pub fn finish(&mut self, faulted: &mut Vec<Id>) {
        for &index in self.whole.iter().chain(&self.split) {
            self.report.collider_pairs += self.groups[index].finish(faulted);
        }
    }
}
