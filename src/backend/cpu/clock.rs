//! Times each kind of kernel, in a step that is profiled.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::constraint::PerKind;

/// Nanoseconds in each kind of kernel, summed over threads.
#[derive(Default)]
pub struct Clock {
    running: bool,
    pub particles: AtomicU64,
    pub contacts: AtomicU64,
    pub constraints: PerKind<AtomicU64>,
}

impl Clock {
    pub fn new(running: bool) -> Self {
        Self { running, ..Self::default() }
    }

    #[inline(always)]
    pub fn time(&self, timer: &AtomicU64, work: impl FnOnce()) {
        let start = self.running.then(Instant::now);
        work();
        if let Some(start) = start {
            timer.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
        }
    }

    /// The time on particles, on islands' contacts, and on each kind of constraint.
    pub fn read(self) -> (Duration, Duration, PerKind<Duration>) {
        let read = |timer: AtomicU64| Duration::from_nanos(timer.into_inner());
        (read(self.particles), read(self.contacts), self.constraints.map(read))
    }
}
