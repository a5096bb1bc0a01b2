//! An actor's own constraints: reading them, editing them, and keeping its tethers on its pins.

use std::sync::Arc;

use super::Solver;
use crate::constraint::{Description, Kind};
use crate::error::{Result, ensure, span};
use crate::id::Id;

impl Solver {
    /// The actor's constraints of one kind, on solver indices.
    pub fn constraints(&mut self, id: Id, kind: Kind) -> impl ExactSizeIterator<Item = Description> {
        let (count, describe) = self.describer(id, kind);
        (0..count).map(describe)
    }

    /// Their number, and a function that gives any one of them.
    fn describer(&mut self, id: Id, kind: Kind) -> (usize, impl Fn(usize) -> Description) {
        if kind == Kind::Tether {
            self.follow_pins();
        }
        let (actor, indices) = (self.backend.actor(id), &self.actors[&id].indices);
        let (table, particles) = (actor.table(kind), actor.blueprint().tiling.particles());
        (table.len(), move |index| {
            let constraint = table.describe(index, |slot| indices[particles[slot as usize] as usize]);
            Description { rest: constraint.rest * actor.member.rest_scales[kind as usize], ..constraint }
        })
    }

    /// Gives the constraints from `first` on the rest values and compliances of `edits`, which must
    /// otherwise be as they were read.
    pub fn edit_constraints(&mut self, id: Id, kind: Kind, first: usize, edits: &[Description]) -> Result {
        let (length, present) = self.describer(id, kind);
        let range = span(first, edits.len(), length, "of that kind")?;
        let (mut changes, mut resizes) = (false, false);
        for (i, (old, new)) in range.map(present).zip(edits).enumerate() {
            ensure!(
                (old.kind, old.particles) == (new.kind, new.particles),
                InvalidArgument,
                "constraints[{i}] is {:?} on {:?}, but the actor's is {:?} on {:?}; only rest and compliance can change",
                new.kind,
                new.particles(),
                old.kind,
                old.particles()
            );
            new.check_values(i)?;
            changes |= old != *new;
            resizes |= old.rest != new.rest;
        }
        if !changes {
            return Ok(());
        }

        self.settle_reactions(id);
        self.rouse(id);
        let mut actor = self.backend.isolate(id);
        let scale = std::mem::replace(&mut actor.member().rest_scales[kind as usize], 1.0);
        let table = Arc::make_mut(&mut actor.tables()[kind as usize]);
        if scale != 1.0 {
            table.scale_rests(scale);
        }
        (first..).zip(edits).for_each(|(index, edit)| table.set(index, edit.rest, edit.compliance));
        if kind == Kind::Distance && resizes {
            self.repinned.insert(id);
        }
        Ok(())
    }

    /// Gives each repinned actor its new tethers, and a pin for its origin to stay near.
    pub(super) fn follow_pins(&mut self) {
        while let Some(id) = self.repinned.pop_first() {
            self.settle_reactions(id);
            let actor = self.backend.actor(id);
            let blueprint = actor.blueprint();
            let mut pins =
                (0..blueprint.len() as u32).filter(|&slot| actor.inverse_mass(slot) == 0.0).peekable();
            let pin = pins.peek().copied();
            let edges = actor.table(Kind::Distance);
            let tethers = blueprint
                .tethering
                .as_ref()
                .map(|tethering| tethering.table(blueprint, edges, pins.collect()));
            if let Some(tethers) = tethers {
                if !Arc::ptr_eq(&tethers, actor.table(Kind::Tether)) {
                    self.backend.isolate(id).tables()[Kind::Tether as usize] = tethers;
                }
                let mut actor = self.backend.actor_mut(id);
                let scales = &mut actor.member().rest_scales;
                scales[Kind::Tether as usize] = scales[Kind::Distance as usize];
            }
            self.backend.actor_mut(id).member().pin = pin;
        }
    }
}
