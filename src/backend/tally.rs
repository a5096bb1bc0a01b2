//! The sum of an actor's contacts with one other thing.

use glam::Vec3;

use crate::id::Id;
use crate::motion::Screw;

/// A tally is kept where a collider is on a body, or either side reports its contacts.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    /// A collider or an actor.
    pub other: Id,
    /// On the actor: within a step an impulse, and afterwards the mean force.
    pub load: Screw,
    /// The squared impulse of the strongest contact, which the rest describe.
    strength: f32,
    pub slot: u32,
    /// In the solver's frame.
    pub point: Vec3,
    /// Toward the actor.
    pub normal: Vec3,
}

impl Tally {
    /// An empty one with room for a few, so that a first contact allocates nothing.
    pub fn list() -> Vec<Self> {
        Vec::with_capacity(4)
    }

    /// One contact. `arm` is from the centre of mass of the other's body.
    #[inline]
    pub fn new(other: Id, slot: u32, [point, normal]: [Vec3; 2], impulse: Vec3, arm: Vec3) -> Self {
        let (load, strength) = (Screw::acting(impulse, arm), impulse.length_squared());
        Self { other, load, strength, slot, point, normal }
    }

    #[inline]
    pub fn add(&mut self, more: &Self) {
        self.load.add(&more.load, 1.0);
        if more.strength > self.strength {
            *self = Self { load: self.load, ..*more };
        }
    }

    /// Adds this to the tally of the same thing in a list, or to the list.
    #[inline]
    pub fn enter(&self, tallies: &mut Vec<Self>) {
        match tallies.iter_mut().rfind(|tally| tally.other == self.other) {
            Some(tally) => tally.add(self),
            None => tallies.push(*self),
        }
    }
}
