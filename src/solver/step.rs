//! The step. `backend/cpu/substeps.rs` has the loop that it runs on each island.

use std::time::{Duration, Instant};

use glam::Vec3;

use super::Solver;
use crate::backend::{Pace, Step};
use crate::error::{Result, within};
use crate::limits;
use crate::motion::{Field, Timing};

/// The seconds in which the memory of a long substep fades by a factor of e.
const PACE_MEMORY: f32 = 0.05;

/// Wall-clock time of the last step's phases.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timings {
    pub prepare: Duration,
    pub simulate: Duration,
    pub finish: Duration,
}

impl Solver {
    pub fn step(&mut self, dt: f32) -> Result {
        if within("dt", dt, 0.0..=limits::LONGEST_STEP)? < limits::SHORTEST_STEP {
            self.events.withdraw();
            return Ok(());
        }
        let started = Instant::now();
        let mut pace = std::mem::take(&mut self.pace);
        self.lay_pace(&mut pace, dt, self.settings.substeps);
        let restraint = self.restraint(dt, pace.timing.h);
        self.pace = pace;
        let field = self.field(0.5, dt);
        self.follow_pins();
        self.grant_exemptions();
        self.launch_bodies(dt);
        self.unload_idle();
        self.sweep_bodies();
        self.feel_jolts(&field);
        self.wake_roused(true);
        let eventful = self.untidy || !self.awake.is_empty();
        self.tidy_awake();
        self.follow_jumps();
        self.serial += 1;
        self.find_islands(dt);
        self.sweep_attachments(dt, &field);

        let step = Step {
            serial: self.serial,
            dt,
            timing: self.pace.timing,
            fields: &self.pace.fields,
            evaluations: self.evaluations,
            restraint,
            escape_speed: self.settings.escape_speed,
            world: &self.world,
            surveyed: self.settings.sleep_speed > 0.0,
            profile: self.settings.profile,
        };
        self.backend.prepare(&step);
        let prepared = Instant::now();
        self.backend.simulate(&step);
        let simulated = Instant::now();

        let mut faulted = Vec::new();
        self.backend.finish(&step, &mut faulted);
        self.last_step = (dt, self.settings.substeps);
        self.dissolve_islands(dt);
        let owed = std::mem::take(&mut self.owes_loads);
        faulted.into_iter().for_each(|actor| self.quarantine(actor));
        self.owes_loads = owed || eventful;
        self.report_touches(dt);
        self.break_attachments(dt);
        self.events.publish();
        self.drowse(dt);
        self.land_bodies();
        self.land_meshes();
        self.frame.arrive(dt.into());
        self.views.invalidate();
        self.timings = Timings {
            prepare: prepared - started,
            simulate: simulated - prepared,
            finish: simulated.elapsed(),
        };
        Ok(())
    }

    pub(super) fn lay_pace(&self, pace: &mut Pace, dt: f32, substeps: u32) {
        let h = dt / substeps as f32;
        let decay = libm::expf(-self.settings.damping * h);
        pace.timing = Timing { h, inverse_h: 1.0 / h, decay, max_speed: self.settings.max_speed };
        pace.fields.clear();
        pace.fields.extend(
            (0..substeps).map(|substep| self.field((f64::from(substep) + 0.5) / f64::from(substeps), dt)),
        );
    }

    /// A substep turns the error that the last one left into velocity, error / h. After a hitch, or as slow
    /// motion begins, that would be a blast. So while h is under half of its recent length, constraints are
    /// kept as stiff as they were at that half.
    fn restraint(&mut self, dt: f32, h: f32) -> f32 {
        self.recent_h = h.max(self.recent_h * libm::expf(-dt / PACE_MEMORY));
        let shrinkage = (0.5 * self.recent_h / h).max(1.0);
        shrinkage * shrinkage
    }

    /// Gravity and the frame's inertial forces at a share `t` of the step.
    fn field(&self, t: f64, dt: f32) -> Field {
        let settings = &self.settings;
        let mut field =
            self.frame.inertia(t, dt.into(), settings.linear_inertia_scale, settings.angular_inertia_scale);
        field.uniform += self.gravity(t);
        field
    }

    /// In the solver's frame, at a share `t` of the step.
    pub(super) fn gravity(&self, t: f64) -> Vec3 {
        match self.settings.gravity_in_world {
            true => self.frame.localise(self.settings.gravity.as_dvec3(), t),
            false => self.settings.gravity,
        }
    }
}
