//! A step's tasks, and how threads share them.

use std::time::Duration;

use super::clock::Clock;
use super::simd::with_isa;
use super::team::Worker;
use super::{TILES_TO_SPLIT, WorkingSet, substeps};
use crate::backend::Step;
use crate::constraint::PerKind;
use crate::id::Id;

/// Roughly the nanoseconds of work that pay for waking a thread.
const WORK_PER_THREAD: f32 = 60_000.0;
/// The steps for which an actor that has left an island stays out of the lanes, in case it comes back.
const STEPS_APART: u32 = 30;

#[derive(Clone, Copy)]
pub enum Task {
    Group(usize),
    Island(usize),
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
    pub contact_solves: u64,
    pub collider_pairs: usize,
    /// Summed over threads; zero unless the step was profiled.
    pub particle_time: Duration,
    pub contact_time: Duration,
    pub constraint_times: PerKind<Duration>,
}

impl WorkingSet {
    /// Gets the groups and the couplings ready for `step`, and decides how threads will share them.
    pub fn prepare(&mut self, step: &Step) {
        for island in 0..self.island_count {
            for party in 0..self.coupling(island).parties.len() {
                let id = self.coupling(island).parties[party].actor;
                if self.groups[self.places[&id].group].in_lanes() {
                    self.isolate(id);
                }
                self.groups[self.places[&id].group].apart = STEPS_APART;
            }
        }
        self.regroup();
        let mut report = Report::default();
        self.whole.clear();
        for (index, group) in self.groups.iter_mut().enumerate().filter(|(_, group)| group.is_active()) {
            let actors = group.members().filter(|(_, member)| member.is_active()).count();
            *if group.in_lanes() { &mut report.lane_actors } else { &mut report.gathered_actors } += actors;
            if group.apart != STEPS_APART {
                group.prepare(step);
                report.constraint_solves += group.solves(step) * actors as u64;
                self.whole.push(Task::Group(index));
            }
        }
        for (index, island) in self.islands[..self.island_count].iter_mut().enumerate() {
            report.constraint_solves += island.prepare(&mut self.groups, |id| self.places[&id].group, step);
            self.whole.push(Task::Island(index));
        }

        // A task's work, and whether it has enough jobs in a stage to share out.
        let size = |task: &Task| match *task {
            Task::Group(index) => {
                (self.groups[index].work, self.groups[index].blueprint.tiling.tile_count() >= TILES_TO_SPLIT)
            }
            Task::Island(index) => (self.islands[index].work, self.islands[index].tile_count() > 1),
        };
        let work: f32 = self.whole.iter().map(|task| size(task).0).sum();
        report.workers = self.threads.count().min(1 + (work / WORK_PER_THREAD) as usize);
        let splits =
            |(own, divides)| divides && report.workers > 1 && own * (2 * report.workers) as f32 > work;
        self.split.clear();
        self.split.extend(self.whole.extract_if(.., |task| splits(size(task))));
        if self.split.is_empty() {
            report.workers = report.workers.min(self.whole.len()).max(1);
        }
        self.report = Report {
            islands: self.whole.len() + self.split.len(),
            split_islands: self.split.len(),
            ..report
        };
    }

    /// Runs every substep of the prepared tasks, forking once.
    pub fn simulate(&mut self, step: &Step) {
        let Self { instruction_set, threads, crew, groups, islands, whole, split, report, .. } = self;
        let clock = Clock::new(step.profile);
        // SAFETY: the tasks were prepared for this step and share no group, `&mut self` keeps everyone else out, and a
        // task is given either to one worker alone or to all the workers of one crew.
        let run = |task: Task, worker: &mut Worker| match task {
            Task::Group(index) => unsafe {
                substeps::run(*instruction_set, &groups[index], step, worker, &clock)
            },
            Task::Island(index) => {
                with_isa!(*instruction_set, |I| unsafe {
                    islands[index].run::<I>(groups, step, worker, &clock)
                })
            }
        };
        crew.run(threads, report.workers, |worker| {
            split.iter().for_each(|&task| run(task, worker));
            worker.each(0..whole.len(), |task| run(whole[task], &mut Worker::alone()));
        });
        (report.particle_time, report.contact_time, report.constraint_times) = clock.read();
    }

    /// Ends the step, and adds to `faulted` each actor that went non-finite in it.
    pub fn finish(&mut self, step: &Step, faulted: &mut Vec<Id>) {
        for group in self.groups.iter_mut().filter(|group| group.is_active()) {
            self.report.collider_pairs += group.finish(step, faulted);
        }
        for island in &mut self.islands[..self.island_count] {
            self.report.contact_solves += island.finish(&mut self.groups, step);
        }
    }
}
