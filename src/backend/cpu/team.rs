//! Shares the stages of a step among workers that are started once.
//!
//! Every worker runs the same program, a series of calls to [`Worker::each`]. A stage ends when its
//! jobs are done, whoever did them. So one worker can finish alone, and one that starts late passes
//! over the stages that it missed.

use std::any::Any;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};

use parking_lot::Mutex;

use super::{Threads, float_mode};

/// The low bits of a cursor count the jobs claimed; the rest name the stage.
const JOB_BITS: u32 = 28;
/// A waiting worker spins this often before it starts to yield its core.
const SPINS: u32 = 2000;

/// Keeps a counter out of its neighbours' cache lines.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicU64);

#[derive(Default)]
pub struct Crew {
    /// Each worker's progress through its own share of a stage. It keeps to the same tiles from stage to
    /// stage, so they stay in its cache, and then helps the others.
    cursors: Vec<Counter>,
    /// Jobs done in all stages so far.
    done: Counter,
    abandoned: AtomicBool,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Crew {
    pub fn new(workers: usize) -> Self {
        Self { cursors: (0..workers).map(|_| Counter::default()).collect(), ..Self::default() }
    }

    /// Runs `program` on the caller and up to `workers - 1` other threads. A panic in one stops them all and
    /// is raised again here.
    pub fn run(&mut self, threads: &Threads, workers: usize, program: impl Fn(&mut Worker) + Sync) {
        if workers == 1 {
            return program(&mut Worker::alone());
        }
        self.cursors.iter_mut().chain([&mut self.done]).for_each(|counter| *counter.0.get_mut() = 0);
        *self.abandoned.get_mut() = false;
        let crew = &*self;
        threads.fork(workers, &|index| {
            let mut worker = Worker { crew: Some(crew), index, workers, stage: 0, due: 0 };
            if let Err(panic) =
                catch_unwind(AssertUnwindSafe(|| float_mode::with_default(|| program(&mut worker))))
            {
                *crew.panic.lock() = Some(panic);
                crew.abandoned.store(true, Relaxed);
            }
        });
        if let Some(panic) = self.panic.get_mut().take() {
            resume_unwind(panic);
        }
    }
}

pub struct Worker<'a> {
    crew: Option<&'a Crew>,
    index: usize,
    workers: usize,
    /// The stages that this worker has reached, and the jobs in them.
    stage: u64,
    due: u64,
}

impl Worker<'_> {
    pub fn alone() -> Self {
        Self { crew: None, index: 0, workers: 1, stage: 0, due: 0 }
    }

    /// One stage: some worker calls `job` for each of `jobs`, and this returns when all are done.
    #[inline]
    pub fn each(&mut self, jobs: Range<usize>, mut job: impl FnMut(usize)) {
        match self.crew {
            None => jobs.for_each(job),
            Some(crew) => self.share(crew, jobs, &mut job),
        }
    }

    fn share(&mut self, crew: &Crew, jobs: Range<usize>, job: &mut dyn FnMut(usize)) {
        self.stage += 1;
        self.due += jobs.len() as u64;
        let over = || crew.done.0.load(Acquire) >= self.due || crew.abandoned.load(Relaxed);
        if over() {
            return;
        }
        let (unstarted, mut done) = (self.stage << JOB_BITS, 0);
        for owner in (self.index..self.workers).chain(0..self.index) {
            let [first, end] = [owner, owner + 1].map(|n| jobs.len() as u64 * n as u64 / self.workers as u64);
            let claim = |cursor: u64| {
                Some(cursor.max(unstarted) + 1).filter(|&next| next <= unstarted + (end - first))
            };
            while let Ok(cursor) = crew.cursors[owner].0.fetch_update(Relaxed, Relaxed, claim) {
                job(jobs.start + (first + cursor.saturating_sub(unstarted)) as usize);
                done += 1;
            }
        }
        if done > 0 {
            crew.done.0.fetch_add(done, Release);
        }
        let mut spins = 0..SPINS;
        while !over() {
            spins.next().map_or_else(std::thread::yield_now, |_| std::hint::spin_loop());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_job_runs_once_and_after_the_whole_stage_before() {
        let (threads, mut crew) = (Threads::pool(4).unwrap(), Crew::new(4));
        let counts: Vec<_> = (0..37).map(|_| AtomicU64::new(0)).collect();
        crew.run(&threads, 4, |worker| {
            for stage in 0..500 {
                worker.each(0..counts.len(), |job| {
                    assert!(counts.iter().all(|count| count.load(Relaxed) >= stage));
                    assert_eq!(counts[job].fetch_add(1, Relaxed), stage);
                });
            }
        });
        assert!(counts.iter().all(|count| count.load(Relaxed) == 500));
    }

    #[test]
    fn a_panic_in_one_job_releases_the_others_and_reaches_the_caller() {
        let (threads, mut crew) = (Threads::pool(3).unwrap(), Crew::new(3));
        let program = |worker: &mut Worker| {
            (0..9).for_each(|stage| worker.each(0..8, |job| assert!((stage, job) != (4, 6))))
        };
        assert!(catch_unwind(AssertUnwindSafe(|| crew.run(&threads, 3, program))).is_err());
    }
}
