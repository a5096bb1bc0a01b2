//! What the step needs to know of an actor beside its particles and constraints.

use glam::Vec3;

use crate::backend::{Rigging, Tally};
use crate::collision::{Collider, Placed};
use crate::constraint::PerKind;
use crate::constraint::contact::Law;
use crate::constraint::material::Coats;
use crate::id::Id;

pub struct Member {
    pub id: Id,
    pub enabled: bool,
    /// A step leaves it as it is.
    pub asleep: bool,
    /// What its positions are relative to, because `f32` is coarse far from zero.
    pub origin: Vec3,
    /// A pinned or attached slot, which the origin stays near; fixed pins are thus never rounded anew.
    pub pin: Option<u32>,
    /// Its size against its blueprint's.
    pub scale: f32,
    /// What the rest values of its tables are multiplied by.
    pub rest_scales: PerKind<f32>,
    pub coats: Coats,
    /// No particle's radius is more.
    pub widest_radius: f32,
    /// Slots, each with a body or an actor that it passes through. Sorted.
    pub exemptions: Vec<(u32, Id)>,
    /// Whether its contacts make events.
    pub reports: bool,
    pub rigging: Rigging,
    /// Those of the last step that it took.
    pub tallies: Vec<Tally>,
}

impl Member {
    pub fn is_active(&self) -> bool {
        self.enabled && !self.asleep
    }

    /// No particle acts further from its centre.
    pub fn widest_reach(&self) -> f32 {
        self.widest_radius + self.coats.common().material.reach()
    }

    /// Whether its particles differ in what they meet, or how.
    #[inline]
    pub fn is_choosy(&self) -> bool {
        self.coats.differ() || !self.exemptions.is_empty()
    }

    pub fn may_meet(&self, collider: &Collider) -> bool {
        self.coats.common().filter.meets(collider.coat.filter)
    }

    #[inline]
    pub fn passes_through(&self, slots: &[u32], other: Id) -> bool {
        slots.iter().any(|&slot| self.exemptions.binary_search(&(slot, other)).is_ok())
    }

    /// How an element with these slots meets a collider, if it does. The first slot lends its coat.
    #[inline]
    pub fn law_with(&self, slots: &[u32], placed: &Placed) -> Option<Law<f32>> {
        let exempt = placed.mount.body.is_some_and(|body| self.passes_through(slots, body));
        self.coats.of(slots[0]).against(&placed.collider.coat).filter(|_| !exempt)
    }

    /// Takes in a tally of the impulses in a step of `dt` seconds.
    pub(super) fn enter(&mut self, mut tally: Tally, dt: f32) {
        tally.load = tally.load.scaled(1.0 / f64::from(dt));
        tally.enter(&mut self.tallies);
    }

    /// Whether its contacts with a collider are summed.
    #[inline]
    pub fn tallies(&self, placed: &Placed) -> bool {
        self.reports || placed.collider.reports || placed.mount.body.is_some()
    }
}
