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

impl Solver {
    /// Sets the substeps of each of `count` couplings, for a step of `dt` seconds.
    pub(super) fn pace_islands(&mut self, count: usize, dt: f32) {
        let (least, most) = (self.settings.substeps, self.settings.max_substeps.max(self.settings.substeps));
        for index in 0..count {
            let parties = &self.backend.coupling(index).parties;
            let substeps = parties
                .iter()
                .fold(least, |substeps, party| substeps.max(self.actors[&party.actor].substeps))
                .min(most);
            let mut pace = std::mem::take(self.backend.pace(index));
            self.lay_pace(&mut pace, dt, substeps);
            *self.backend.pace(index) = pace;
        }
    }

    /// Decides what a party needs next, after a step of so many `substeps`.
    pub(super) fn refine(&mut self, party: &Party, substeps: u32) {
        let actor = self.backend.actor(party.actor);
        let tolerated = DENT * actor.blueprint().longest_edge * actor.member.scale;
        let share = if tolerated > 0.0 { (party.dent / tolerated).sqrt() } else { 0.0 };
        // Beyond twice as many, what the last step left uncorrected would become a blast.
        let wanted = match share {
            1.0.. => (substeps as f32 * (1.1 * share).min(2.0)).ceil() as u32,
            SPARE..1.0 => substeps,
            _ => substeps - 1,
        };
        let (actor, serial) = (self.actors.get_mut(&party.actor).expect("the actor is live"), self.serial);
        (actor.substeps, actor.paced) = (wanted, (serial, substeps));
    }
}
