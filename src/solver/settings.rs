//! A solver's global parameters.

use glam::Vec3;

use super::Solver;
use crate::constraint::{Evaluation, Kind};
use crate::error::{Result, at_most, bounded, within};
use crate::limits;

/// The fields have the names and meanings of `SinewSolverDef`'s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub substeps: u32,
    pub max_substeps: u32,
    pub gravity: Vec3,
    pub gravity_in_world: bool,
    pub damping: f32,
    pub max_speed: f32,
    pub escape_speed: f32,
    pub sleep_speed: f32,
    pub linear_inertia_scale: f32,
    pub angular_inertia_scale: f32,
    pub profile: bool,
}

/// Checks a count of repetitions.
fn repeats(name: &str, count: u32, limit: u32) -> Result {
    at_most(name, count as usize, limit as usize)?;
    within(name, count, 1..=limit).map(drop)
}

impl Settings {
    pub fn checked(self) -> Result<Self> {
        repeats("substeps", self.substeps, limits::SUBSTEPS)?;
        repeats("max_substeps", self.max_substeps, limits::SUBSTEPS)?;
        bounded("gravity", self.gravity, limits::EXTENT)?;
        within("damping", self.damping, 0.0..=limits::COEFFICIENT)?;
        within("max_speed", self.max_speed, 1e-6..=limits::EXTENT)?;
        within("escape_speed", self.escape_speed, 0.0..=limits::EXTENT)?;
        within("sleep_speed", self.sleep_speed, 0.0..=limits::EXTENT)?;
        within("linear_inertia_scale", self.linear_inertia_scale, 0.0..=100.0)?;
        within("angular_inertia_scale", self.angular_inertia_scale, 0.0..=100.0)?;
        Ok(self)
    }
}

impl Solver {
    /// The settings must have been checked.
    pub fn configure(&mut self, settings: Settings) {
        if settings != (Settings { profile: settings.profile, ..self.settings }) {
            self.rouse_all();
        }
        self.settings = settings;
    }

    pub fn evaluation(&self, kind: Kind) -> Evaluation {
        self.evaluations[kind as usize]
    }

    pub fn set_evaluation(&mut self, kind: Kind, evaluation: Evaluation) -> Result {
        repeats("iterations", evaluation.iterations, limits::ITERATIONS)?;
        within("relaxation", evaluation.relaxation, 0.01..=1.99)?;
        if std::mem::replace(&mut self.evaluations[kind as usize], evaluation) != evaluation {
            self.rouse_all();
        }
        Ok(())
    }
}
