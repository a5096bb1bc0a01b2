//! Runs a scene in fixed steps, whatever the frame rate, and times it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use sinew::ffi::{SinewEvent, SinewSolverDef};
use sinew_scenes::Scene;
use sinew_scenes::spec::DT;

use crate::catalog::Exhibit;
use crate::grab::Grab;

/// Once a frame has stepped for this long, the scene slows down instead of the window.
const STEP_BUDGET: Duration = Duration::from_millis(25);
/// In s: a longer frame is a stall, and is not caught up on.
const LONGEST_FRAME: f32 = 0.25;
/// How many events are remembered.
pub const RECENT_EVENTS: usize = 3;

/// A moving average, steady enough to read.
#[derive(Clone, Copy, Default)]
pub struct Average(Option<f32>);

impl Average {
    pub fn add(&mut self, value: f32) {
        self.0 = Some(self.0.map_or(value, |mean| mean + 0.1 * (value - mean)));
    }

    pub fn get(self) -> f32 {
        self.0.unwrap_or(0.0)
    }
}

/// In ms, bar `speed`.
#[derive(Default)]
pub struct Timings {
    /// Sinew's own figure for a step.
    pub solver: Average,
    /// The rest of a step: the scene's script, and Rapier.
    pub script: Average,
    /// Reading and building a frame's vertices.
    pub vertices: Average,
    pub frame: Average,
    /// Simulated time over real time.
    pub speed: Average,
}

pub fn ms_since(start: Instant) -> f32 {
    1e3 * start.elapsed().as_secs_f32()
}

pub struct Player {
    pub scene: Scene,
    pub grab: Option<Grab>,
    pub timings: Timings,
    /// The latest first, each with its time in s.
    pub events: VecDeque<(f32, SinewEvent)>,
    /// How much of the last step is shown, from 0 to 1.
    pub blend: f32,
}

impl Player {
    pub fn new(exhibit: &Exhibit, worker_count: u32) -> Self {
        let scene = (exhibit.build)(SinewSolverDef { worker_count, ..SinewSolverDef::default() });
        Self { scene, grab: None, timings: Timings::default(), events: VecDeque::new(), blend: 1.0 }
    }

    /// Takes one step, and shows its end.
    pub fn step(&mut self) {
        let start = Instant::now();
        if let Some(grab) = &mut self.grab {
            grab.follow(&self.scene);
        }
        self.scene.step(DT);
        let solver_ms = self.scene.solver.stats().total_ms;
        self.timings.solver.add(solver_ms);
        self.timings.script.add(ms_since(start) - solver_ms);
        self.scene
            .solver
            .events()
            .into_iter()
            .for_each(|event| self.events.push_front((self.scene.time(), event)));
        self.events.truncate(RECENT_EVENTS);
        self.blend = 1.0;
    }

    /// Moves what is shown on by `seconds`, or by as much as there is time to simulate.
    pub fn play(&mut self, seconds: f32) {
        let (start, shown) = (Instant::now(), self.shown_time());
        let mut blend = self.blend + seconds.min(LONGEST_FRAME) / DT;
        while blend > 1.0 && start.elapsed() < STEP_BUDGET {
            self.step();
            blend -= 1.0;
        }
        self.blend = blend.min(1.0);
        self.timings.speed.add((self.shown_time() - shown) / seconds.max(1e-6));
    }

    pub fn shown_time(&self) -> f32 {
        self.scene.time() - (1.0 - self.blend) * DT
    }
}
