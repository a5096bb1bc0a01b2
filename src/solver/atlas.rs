//! Where actors' tiles are, for finding what touches what and what must wake.

use slab::Slab;

use crate::collision::{Placed, Role, Tree};
use crate::constraint::material::Filter;
use crate::id::Id;
use crate::math::Bounds;

/// One tile. Its bounds hold for as long as it sleeps, or else for one step.
#[derive(Clone, Copy)]
pub(super) struct Plot {
    pub actor: Id,
    pub tile: usize,
    pub bounds: Bounds,
    pub filter: Filter,
    /// Whether it meets other actors.
    pub mingles: bool,
    /// None while it sleeps; otherwise that step's serial, and the actor's place among those awake in it.
    pub awake: Option<(u64, usize)>,
}

/// Holds every sleeping actor, and others since they last needed it.
#[derive(Default)]
pub(super) struct Atlas {
    plots: Slab<Plot>,
    tree: Tree,
    /// The number of sleeping actors.
    pub sleepers: usize,
    /// Actors that are to wake, and sleepers that a trigger may have reached or left. Some may be gone.
    pub roused: Vec<Id>,
    pub sensed: Vec<Id>,
}

impl Atlas {
    /// Adds or moves an actor's next tile. `keys` are those of its tiles.
    pub fn plot(&mut self, keys: &mut Vec<usize>, plot: Plot) {
        let Some(&key) = keys.get(plot.tile) else {
            self.tree.insert(self.plots.vacant_key(), &plot.bounds);
            return keys.push(self.plots.insert(plot));
        };
        self.plots[key] = plot;
        self.tree.update(key, &plot.bounds, 0.1 * (plot.bounds.high - plot.bounds.low).max_element());
    }

    /// Removes an actor's tiles, and wakes what may have rested on them.
    pub fn erase(&mut self, keys: &mut Vec<usize>) {
        for key in keys.drain(..) {
            let plot = self.plots.remove(key);
            self.tree.remove(key, &plot.bounds);
            self.rouse_around(&plot);
        }
    }

    pub fn get(&self, key: usize) -> &Plot {
        &self.plots[key]
    }

    /// Visits the tiles that meet `bounds`, in no set order.
    pub fn query(&self, bounds: &Bounds, mut visit: impl FnMut(&Plot)) {
        self.tree.query(bounds, |key| {
            if self.plots[key].bounds.meets(bounds) {
                visit(&self.plots[key]);
            }
        });
    }

    pub fn rouse(&mut self, actor: Id) {
        if self.sleepers > 0 && self.roused.last() != Some(&actor) {
            self.roused.push(actor);
        }
    }

    /// Wakes the sleepers that a tile may touch.
    pub fn rouse_around(&mut self, plot: &Plot) {
        if plot.mingles {
            self.list_sleepers(&plot.bounds, false, |other| other.mingles && other.filter.meets(plot.filter));
        }
    }

    /// Has the sleepers that a collider may reach wake, or for a trigger be tested again.
    pub fn disturb(&mut self, placed: &Placed) {
        let (filter, sensing) = (placed.collider.coat.filter, placed.collider.role == Role::Trigger);
        self.list_sleepers(&placed.course.bounds, sensing, |plot| plot.filter.meets(filter));
    }

    fn list_sleepers(&mut self, bounds: &Bounds, sensing: bool, concerns: impl Fn(&Plot) -> bool) {
        if self.sleepers == 0 {
            return;
        }
        let mut list = std::mem::take(if sensing { &mut self.sensed } else { &mut self.roused });
        self.query(bounds, |plot| {
            if plot.awake.is_none() && concerns(plot) && list.last() != Some(&plot.actor) {
                list.push(plot.actor);
            }
        });
        *if sensing { &mut self.sensed } else { &mut self.roused } = list;
    }
}
