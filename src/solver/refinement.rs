//! Gives an island more substeps while a heavy body loads its light particles.
//!
//! A particle bears a force by being pushed out of place in every substep, by force times h² over its mass. Where that
//! *dent* is not small beside its edges, cloth stretches and the body comes through.

use super::Solver;
use crate::backend::Party;

/// The dent that is tolerated, as a share of an actor's longest edge.
const DENT: f32 = 0.03;
/// Substeps are given up, one in each step, only while this share of them would do. Each change alters the stiffness.
const SPARE: f32 = 0.7;
/// And only after that has been so for these seconds. Stiffening what is stretched adds energy, so substeps that came
/// and went with each swing or bounce would drive it.
const PATIENCE: f32 = 2.0;
/// An actor that would need this many times its substeps is strained: its holes may open until the body fits through, so
/// it meets bodies with its edges and triangles.
const STRAIN: f32 = 2.0;

/// An actor's need of substeps in an island.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Refinement {
    pub substeps: u32,
    /// For how many seconds fewer would have done.
    pub spared: f32,
    /// For how many more seconds it counts as strained.
    pub strained: f32,
    /// The serial of its last step in an island, and the substeps of that.
    pub last: (u64, u32),
}

impl Solver {
    /// Sets the substeps of each of `count` couplings, for a step of `dt` seconds.
    pub(super) fn pace_islands(&mut self, count: usize, dt: f32) {
        let (least, most) = (self.settings.substeps, self.settings.max_substeps.max(self.settings.substeps));
        for index in 0..count {
            let parties = &self.backend.coupling(index).parties;
            let substeps = parties
                .iter()
                .fold(least, |substeps, party| substeps.max(self.actors[&party.actor].refinement.substeps))
                .min(most);
            let mut pace = std::mem::take(self.backend.pace(index));
            self.lay_pace(&mut pace, dt, substeps);
            *self.backend.pace(index) = pace;
        }
    }

    /// Decides what a party needs next, after a step of `dt` seconds and so many `substeps`.
    pub(super) fn refine(&mut self, party: &Party, dt: f32, substeps: u32) {
        let actor = self.backend.actor(party.actor);
        let tolerated = DENT * actor.blueprint().longest_edge * actor.member.scale;
        let share = if tolerated > 0.0 { (party.dent / tolerated).sqrt() } else { 0.0 };
        let Refinement { substeps: needed, spared, strained, .. } = self.actors[&party.actor].refinement;
        let (wanted, spared) = match share {
            // Beyond twice as many, what the last step left uncorrected would become a blast.
            1.0.. => ((substeps as f32 * (1.1 * share).min(2.0)).ceil() as u32, 0.0),
            SPARE..1.0 => (substeps, 0.0),
            _ if spared < PATIENCE => (needed.min(substeps), spared + dt),
            _ => (needed.min(substeps).saturating_sub(1), spared),
        };
        let strained = if share > STRAIN { PATIENCE } else { (strained - dt).max(0.0) };
        let last = (self.serial, substeps);
        self.actor_mut(party.actor).refinement = Refinement { substeps: wanted, spared, strained, last };
    }
}
