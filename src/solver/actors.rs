//! Adding, removing, enabling and disabling actors.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{BVec3, DVec3, Vec3};

use super::Solver;
use super::events::{Happening, Touch};
use super::refinement::Refinement;
use super::sleep::Calm;
use crate::backend::cpu::Member;
use crate::backend::{Rigging, Tally};
use crate::blueprint::Blueprint;
use crate::constraint::Kind;
use crate::constraint::material::{Coat, Coats};
use crate::error::{Result, bounded, within};
use crate::id::Id;
use crate::limits;
use crate::math::Pose;
use crate::motion::Screw;

/// The `SINEW_ACTOR_*` bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    pub self_collides: bool,
    /// Whether it collides with other actors.
    pub mingles: bool,
    pub surface: bool,
    pub particles_only: bool,
    pub reports: bool,
}

/// Counts that let a step skip what nothing needs.
#[derive(Default)]
pub(super) struct Roll {
    /// Of the enabled actors: those that collide with others, that need an island even alone, and that report contacts.
    pub mingling: usize,
    pub islanders: usize,
    pub reporters: usize,
    /// The sums of all actors' `ties` and `touches`.
    pub ties: usize,
    pub touches: usize,
}

impl Roll {
    fn count(&mut self, flags: Flags, change: isize) {
        let counts = [&mut self.mingling, &mut self.islanders, &mut self.reporters];
        for (count, applies) in
            counts.into_iter().zip([flags.mingles, flags.self_collides || flags.surface, flags.reports])
        {
            *count = count.wrapping_add_signed(change * isize::from(applies));
        }
    }
}

/// What the solver keeps of an actor; the backend has the rest.
#[derive(Default)]
pub(super) struct Actor {
    /// The solver index of each particle.
    pub indices: Vec<u32>,
    /// Whether its surface is inside out with respect to the blueprint's winding.
    pub mirrored: bool,
    /// Whether it went non-finite, and has not been enabled since.
    pub faulted: bool,
    /// Whether its attachments' forces still lack the constraints' part.
    pub owes_reactions: bool,
    pub flags: Flags,
    pub user_id: u64,
    /// Its attachments that are not firm, and the stitches at either end of which it is.
    pub ties: BTreeSet<Id>,
    /// The slots that an attachment which cannot give holds.
    pub taken: BTreeSet<u32>,
    /// Its tiles' keys in the atlas, if it is there.
    pub plots: Vec<usize>,
    /// Its place in `Solver::awake` during a step.
    pub rank: usize,
    pub calm: Calm,
    pub refinement: Refinement,
    /// Sorted.
    pub touches: Vec<Touch>,
}

/// How a blueprint's shape is put in the solver: mirrored, then scaled, then posed.
pub struct Placement {
    pub pose: Pose,
    pub scale: f32,
    pub mirror: BVec3,
}

pub struct ActorStatus<'a> {
    pub blueprint: &'a Blueprint,
    pub enabled: bool,
    pub faulted: bool,
    pub mirrored: bool,
    pub asleep: bool,
    pub flags: Flags,
    pub user_id: u64,
}

impl Solver {
    pub fn add_actor(
        &mut self,
        blueprint: &Arc<Blueprint>,
        placement: &Placement,
        coat: Coat,
        flags: Flags,
        user_id: u64,
    ) -> Result<Id> {
        let scale = within("scale", placement.scale, 1e-6..=1e6)?;
        bounded("the blueprint's reach times scale", blueprint.reach * scale, limits::EXTENT)?;
        let indices = self.indices.take(blueprint.len())?;

        let mirrored = placement.mirror.bitmask().count_ones() % 2 == 1;
        let stretch = DVec3::select(placement.mirror, DVec3::NEG_ONE, DVec3::ONE) * f64::from(scale);
        let id = Id::fresh();
        let member = Member {
            id,
            enabled: true,
            asleep: false,
            origin: Vec3::ZERO,
            pin: None,
            scale,
            rest_scales: Kind::ALL.map(|kind| kind.rest_scale(scale, mirrored)),
            coats: Coats::uniform(coat),
            widest_radius: blueprint.radius,
            exemptions: Vec::new(),
            reports: flags.reports,
            rigging: Rigging::default(),
            tallies: Tally::list(),
        };
        let (particles, mass_scale) = (blueprint.tiling.particles(), blueprint.mass_scale(scale));
        let mut actor = self.backend.insert(blueprint.clone(), member);
        actor.place(|_, slot| {
            placement.pose.apply(blueprint.positions[particles[slot as usize] as usize].as_dvec3() * stretch)
        });
        for (&slot, inverse_mass) in blueprint.tiling.slots().iter().zip(&blueprint.inverse_masses) {
            actor.set_inverse_mass(slot, (inverse_mass / mass_scale).min(limits::COEFFICIENT));
            actor.set_radius(slot, blueprint.radius);
        }
        self.actors.insert(id, Actor { indices, mirrored, flags, user_id, ..Actor::default() });
        self.order.push(id);
        self.enter(id);
        self.repinned.insert(id);
        Ok(id)
    }

    /// Counts an actor among the enabled.
    fn enter(&mut self, id: Id) {
        self.active_particles += self.actors[&id].indices.len();
        self.roll.count(self.actors[&id].flags, 1);
        self.awake.push(id);
        self.views.invalidate();
    }

    /// The reverse, but it stays in `awake` until that is next tidied.
    fn leave(&mut self, id: Id) {
        self.rouse(id);
        self.let_go(id);
        self.settle_loads();
        let actor = self.actors.get_mut(&id).expect("the actor is live");
        self.active_particles -= actor.indices.len();
        self.roll.count(actor.flags, -1);
        self.atlas.erase(&mut actor.plots);
        for attachment in actor.ties.iter().map(|tie| &self.attachments[tie]) {
            attachment.stitch.iter().for_each(|stitch| {
                [stitch.other, attachment.actor].into_iter().for_each(|end| self.atlas.rouse(end))
            });
        }
        self.untidy = true;
        self.views.invalidate();
    }

    /// Leaves in `awake` each enabled actor that is not asleep, once.
    pub(super) fn tidy_awake(&mut self) {
        if std::mem::take(&mut self.untidy) {
            self.awake.sort_unstable();
            self.awake.dedup();
            self.awake
                .retain(|id| self.actors.contains_key(id) && self.backend.actor(*id).member.is_active());
        }
    }

    /// Removes an actor and its attachments.
    pub fn remove_actor(&mut self, id: Id) {
        let first = |solver: &Self| {
            solver
                .backend
                .actor(id)
                .member
                .rigging
                .grips
                .keys()
                .chain(&solver.actors[&id].ties)
                .next()
                .copied()
        };
        while let Some(attachment) = first(self) {
            self.detach(attachment);
        }
        if self.backend.actor(id).member.enabled {
            self.leave(id);
        }
        self.backend.remove(id);
        self.repinned.remove(&id);
        self.rerigged.remove(&id);
        self.order.binary_search(&id).into_iter().for_each(|index| _ = self.order.remove(index));
        self.actors.remove(&id).into_iter().for_each(|actor| self.indices.release(&actor.indices));
        self.views.invalidate();
        if self.awake.len() > 2 * self.order.len() {
            self.tidy_awake();
            self.untidy = true;
        }
    }

    /// A disabled actor keeps its state and its solver indices, and is not simulated.
    pub fn set_enabled(&mut self, id: Id, enabled: bool) {
        if self.backend.actor(id).member.enabled == enabled {
            return;
        }
        self.settle_reactions(id);
        if enabled {
            self.enter(id)
        } else {
            self.leave(id)
        }
        let mut actor = self.backend.isolate(id);
        actor.member().enabled = enabled;
        actor.member().tallies.clear();
        // It no longer comes from anywhere, so a blended drawing stands still.
        (0..actor.get().blueprint().len() as u32)
            .for_each(|slot| actor.set_local(slot, actor.get().local(slot)));
        self.actor_mut(id).faulted = false;
        if !enabled {
            self.idled.push(id);
        }
    }

    /// Zeroes the forces of the attachments whose actors have been disabled since the last step.
    pub(super) fn unload_idle(&mut self) {
        while let Some(id) = self.idled.pop() {
            if self.actors.contains_key(&id) {
                self.unload(id);
            }
        }
    }

    fn unload(&mut self, id: Id) {
        self.backend.actor_mut(id).rigging().grips.values_mut().for_each(|grip| grip.load = Screw::default());
        for tie in &self.actors[&id].ties {
            self.attachments
                .get_mut(tie)
                .and_then(|tied| tied.stitch.as_mut())
                .into_iter()
                .for_each(|stitch| stitch.force = Vec3::ZERO);
        }
    }

    pub fn set_flags(&mut self, id: Id, flags: Flags) {
        let before = std::mem::replace(&mut self.actor_mut(id).flags, flags);
        if before != flags {
            if self.backend.actor(id).member.enabled {
                self.roll.count(before, -1);
                self.roll.count(flags, 1);
            }
            self.backend.actor_mut(id).member().reports = flags.reports;
            self.rerigged.insert(id);
            self.rouse(id);
        }
    }

    /// Puts an actor that went non-finite back where the step found it, at rest, and disables it.
    pub(super) fn quarantine(&mut self, id: Id) {
        self.backend.actor_mut(id).take_back();
        self.backend.actor_mut(id).member().tallies.clear();
        self.unload(id);
        self.actor_mut(id).owes_reactions = false;
        self.set_enabled(id, false);
        self.actor_mut(id).faulted = true;
        self.events.push(self.event(Happening::Fault, id, 0, None));
    }

    pub fn actor_status(&self, id: Id) -> ActorStatus<'_> {
        let (Actor { faulted, mirrored, flags, user_id, .. }, actor) =
            (&self.actors[&id], self.backend.actor(id));
        ActorStatus {
            blueprint: actor.blueprint(),
            enabled: actor.member.enabled,
            faulted: *faulted,
            mirrored: *mirrored,
            asleep: actor.member.asleep,
            flags: *flags,
            user_id: *user_id,
        }
    }

    pub(super) fn actor_mut(&mut self, id: Id) -> &mut Actor {
        self.actors.get_mut(&id).expect("the actor is live")
    }
}
