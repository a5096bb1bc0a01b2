//! Attachments join particles to a body, and stitches join them to other particles.
//!
//! An attachment that nothing can make give is *firm*: its particles are carried (see `carrying.rs`). Any other, and
//! any stitch, is a set of *ties*, which an island solves.

use glam::Vec3;

use super::Solver;
use super::bodies::mount_of;
use super::events::{Event, Happening};
use crate::backend::{Grip, Hold, Pin};
use crate::collision::{Course, Prober, Role};
use crate::constraint::Kind;
use crate::error::{Nth, Result, ensure, within};
use crate::id::Id;
use crate::limits;
use crate::math::{Pose, Sweep};
use crate::motion::Screw;

/// The fields have the meanings of `SinewAttachmentDef`'s, but no limit is infinite.
#[derive(Clone, Copy, Debug)]
pub struct Strength {
    pub compliance: f32,
    pub max_force: f32,
    pub break_force: f32,
}

impl Strength {
    /// Zero stands for no limit.
    pub fn new(compliance: f32, max_force: f32, break_force: f32) -> Result<Self> {
        let limit = |name, force| {
            within(name, force, 0.0..=f32::MAX).map(|force| if force > 0.0 { force } else { f32::INFINITY })
        };
        Ok(Self {
            compliance: within("compliance", compliance, 0.0..=limits::COEFFICIENT)?,
            max_force: limit("max_force", max_force)?,
            break_force: limit("break_force", break_force)?,
        })
    }

    fn is_unyielding(&self) -> bool {
        self.compliance == 0.0 && self.max_force == f32::INFINITY
    }
}

pub(super) struct Stitch {
    pub other: Id,
    /// Slots of the attachment's actor and of the other.
    pub pairs: Vec<[u32; 2]>,
    /// The mean force on the first of each in the last step.
    pub force: Vec3,
}

/// Unless it is a stitch, its actor has its [`Grip`].
pub(super) struct Attachment {
    pub actor: Id,
    pub strength: Strength,
    pub stitch: Option<Stitch>,
    pub user_id: u64,
}

impl Solver {
    fn slot_of(&self, actor: Id, name: Nth, particle: u32) -> Result<u32> {
        let slots = self.backend.actor(actor).blueprint().tiling.slots();
        Ok(slots[within(name, particle as usize, 0..=slots.len() - 1)?])
    }

    /// Holds particles where they now are; if `oriented`, with their neighbours. A particle may be named twice, as
    /// seam twins would name it.
    pub fn attach(
        &mut self,
        (actor_id, particles): (Id, &[u32]),
        body: Option<Id>,
        oriented: bool,
        strength: Strength,
        user_id: u64,
    ) -> Result<Id> {
        ensure!(
            !particles.is_empty(),
            InvalidArgument,
            "particle_count is 0; an attachment needs a particle"
        );
        let actor = self.backend.actor(actor_id);
        let is_taken = |slot: u32| strength.is_unyielding() && self.actors[&actor_id].taken.contains(&slot);
        let mut slots = Vec::with_capacity(particles.len());
        for (i, &particle) in particles.iter().enumerate() {
            slots.push(self.slot_of(actor_id, Nth("particles", i), particle)?);
            ensure!(
                !is_taken(slots[i]),
                InvalidArgument,
                "particles[{i}] is {particle}, which another attachment already holds"
            );
        }
        slots.sort_unstable();
        if oriented {
            let edges = actor
                .table(Kind::Distance)
                .constraints()
                .flat_map(|(_, ends)| [[ends[0], ends[1]], [ends[1], ends[0]]]);
            let beside = edges.filter(|&[own, other]| slots.binary_search(&own).is_ok() && !is_taken(other));
            slots.extend(beside.map(|[_, other]| other).collect::<Vec<_>>());
            slots.sort_unstable();
        }
        slots.dedup();

        if strength.is_unyielding() {
            self.actor_mut(actor_id).taken.extend(&slots);
        }

        let pose = body.map_or_else(Pose::default, |body| self.grasp(body));
        let (actor, sweep) = (self.backend.actor(actor_id), Sweep::still(pose));
        let pins = slots
            .into_iter()
            .map(|slot| Pin { slot, point: pose.unapply(actor.exact_position(slot)) })
            .collect();
        let id = self.enlist(Attachment { actor: actor_id, strength, stitch: None, user_id });
        let grip = Grip { body, sweep, pins, firm: false, load: Screw::default() };
        self.backend.actor_mut(actor_id).rigging().grips.insert(id, grip);
        if let Some(body) = body {
            self.body_mut(body).attachments.insert(id);
        }
        self.regrip(id);
        Ok(id)
    }

    /// Pulls particles of one actor to particles of another, or of itself.
    pub fn stitch(
        &mut self,
        [actor, other]: [Id; 2],
        pairs: &[[u32; 2]],
        strength: Strength,
        user_id: u64,
    ) -> Result<Id> {
        ensure!(!pairs.is_empty(), InvalidArgument, "pair_count is 0; a stitch needs a pair");
        let slots = pairs.iter().enumerate().map(|(i, &[own, theirs])| {
            let apart = actor != other || own != theirs;
            ensure!(
                apart,
                InvalidArgument,
                "particles[{i}] and other_particles[{i}] are both particle {own} of one actor"
            );
            Ok([
                self.slot_of(actor, Nth("particles", i), own)?,
                self.slot_of(other, Nth("other_particles", i), theirs)?,
            ])
        });
        let stitch = Stitch { other, pairs: slots.collect::<Result<_>>()?, force: Vec3::ZERO };
        let id = self.enlist(Attachment { actor, strength, stitch: Some(stitch), user_id });
        for actor in [actor, other] {
            self.set_tied(actor, id, true);
        }
        Ok(id)
    }

    fn enlist(&mut self, attachment: Attachment) -> Id {
        let id = Id::fresh();
        if attachment.strength.break_force.is_finite() {
            self.breakable.insert(id);
        }
        self.attachments.insert(id, attachment);
        id
    }

    fn set_tied(&mut self, actor: Id, attachment: Id, tied: bool) {
        let ties = &mut self.actors.get_mut(&actor).expect("the actor is live").ties;
        match tied {
            true => self.roll.ties += usize::from(ties.insert(attachment)),
            false => self.roll.ties -= usize::from(ties.remove(&attachment)),
        }
        self.rerigged.insert(actor);
        self.rouse(actor);
    }

    /// Makes an attachment to a body firm or not, as it and the body now allow.
    pub(super) fn regrip(&mut self, id: Id) {
        let Attachment { actor, strength, .. } = self.attachments[&id];
        let body = self.backend.actor(actor).member.rigging.grips[&id].body;
        let firm = strength.is_unyielding() && !mount_of(&self.bodies, body).has_mass;
        self.set_firm(actor, id, firm);
        self.set_tied(actor, id, !firm);
    }

    fn set_firm(&mut self, actor_id: Id, id: Id, firm: bool) {
        self.settle_loads();
        self.settle_reactions(actor_id);
        let mut actor = self.backend.actor_mut(actor_id);
        let mut rigging = std::mem::take(actor.rigging());
        let grip = rigging.grips.get_mut(&id).expect("an attachment has a grip");
        if std::mem::replace(&mut grip.firm, firm) != firm {
            for &Pin { slot, point } in &grip.pins {
                let (inverse_mass, velocity) = (actor.get().inverse_mass(slot), actor.get().velocity(slot));
                let before = match firm {
                    true => rigging.holds.insert(slot, Hold { grip: id, point, inverse_mass, velocity }),
                    false => rigging.holds.remove(&slot),
                };
                actor.set_inverse_mass(slot, before.map_or(0.0, |hold| hold.inverse_mass));
            }
            // A body's own load lacks those of its firm grips.
            if let Some(body) = grip.body.and_then(|body| self.bodies.get_mut(&body)) {
                body.load.add(&grip.load, if firm { -1.0 } else { 1.0 });
            }
            self.repinned.insert(actor_id);
        }
        *actor.rigging() = rigging;
    }

    /// Releases the particles, which keep their velocity.
    pub fn detach(&mut self, id: Id) {
        let Attachment { actor, stitch, strength, .. } =
            self.attachments.remove(&id).expect("the attachment is live");
        self.breakable.remove(&id);
        self.set_tied(actor, id, false);
        if let Some(stitch) = stitch {
            return self.set_tied(stitch.other, id, false);
        }
        self.set_firm(actor, id, false);
        let grip =
            self.backend.actor_mut(actor).rigging().grips.remove(&id).expect("an attachment has a grip");
        for pin in grip.pins.iter().filter(|_| strength.is_unyielding()) {
            self.actor_mut(actor).taken.remove(&pin.slot);
        }
        if let Some(body) = grip.body {
            self.body_mut(body).attachments.remove(&id);
        }
    }

    /// The mean force on the attachment's particles in the last step.
    pub fn attachment_force(&mut self, id: Id) -> Vec3 {
        let actor = self.attachments[&id].actor;
        self.settle_reactions(actor);
        let gripped = || self.backend.actor(actor).member.rigging.grips[&id].load.linear.as_vec3();
        self.attachments[&id].stitch.as_ref().map_or_else(gripped, |stitch| stitch.force)
    }

    /// Notes what an attachment's ties did in a step, and where that left their body.
    pub(super) fn load_tie(&mut self, id: Id, load: Screw) {
        let attachment = self.attachments.get_mut(&id).expect("the attachment is live");
        attachment.stitch.iter_mut().for_each(|stitch| stitch.force = load.linear.as_vec3());
        if let Some(grip) = self.backend.actor_mut(attachment.actor).rigging().grips.get_mut(&id) {
            (grip.load, grip.sweep) = (load, mount_of(&self.bodies, grip.body).sweep);
        }
    }

    /// Ends a step of `dt` seconds: destroys the attachments that it overloaded.
    pub(super) fn break_attachments(&mut self, dt: f32) {
        let mut next = self.breakable.first().copied();
        while let Some(id) = next {
            next = self.breakable.range(id..).nth(1).copied();
            let (force, Attachment { actor, strength, stitch, user_id }) =
                (self.attachment_force(id), &self.attachments[&id]);
            if force.length() > strength.break_force {
                let first_pin = || self.backend.actor(*actor).member.rigging.grips[&id].pins[0].slot;
                let slot = stitch.as_ref().map_or_else(first_pin, |stitch| stitch.pairs[0][0]);
                let point = self.backend.actor(*actor).exact_position(slot).as_vec3();
                let event = self.event(Happening::Break(id), *actor, *user_id, Some(slot));
                self.events.push(Event { point, normal: force.normalize(), impulse: force * dt, ..event });
                self.detach(id);
            }
        }
    }

    /// Has the next step decide anew which particles pass through a body.
    pub(super) fn review_exemptions(&mut self, body: Id) {
        self.rerigged.extend(
            self.bodies[&body].attachments.iter().map(|attachment| self.attachments[attachment].actor),
        );
    }

    /// A particle that is held inside something passes through it, or the two would fight.
    pub(super) fn grant_exemptions(&mut self) {
        while let Some(id) = self.rerigged.pop_first() {
            let (actor, mut exemptions) = (self.backend.actor(id), Vec::new());
            for attachment in self.actors[&id].ties.iter().map(|tie| &self.attachments[tie]) {
                let Some(Stitch { other, pairs, .. }) = &attachment.stitch else { continue };
                let ends = pairs.iter().flat_map(|&[own, theirs]| {
                    [(attachment.actor, own, *other), (*other, theirs, attachment.actor)]
                });
                exemptions.extend(ends.filter(|end| end.0 == id).map(|(_, slot, other)| (slot, other)));
            }
            // Carried particles feel no collider anyway, but their edges may.
            for grip in actor
                .member
                .rigging
                .grips
                .values()
                .filter(|grip| !grip.firm || self.actors[&id].flags.surface)
            {
                let Some(body) = grip.body else { continue };
                let colliders = self.bodies[&body].colliders.iter().map(|&key| &self.world.get(key).collider);
                for collider in colliders.filter(|collider| collider.role == Role::Solid) {
                    let passage = Course::new(collider, &Sweep::default())
                        .passage(Default::default(), Default::default());
                    let prober = Prober::new(&collider.shape, &passage, [0.0, 1.0], [0.0; 2], 1.0);
                    let inside = |pin: &&Pin| {
                        let radius = actor.radius(pin.slot);
                        prober.probe([pin.point.as_vec3(); 2], radius, 0.1 * radius).is_some()
                    };
                    exemptions.extend(grip.pins.iter().filter(inside).map(|pin| (pin.slot, body)));
                }
            }
            exemptions.sort_unstable();
            exemptions.dedup();
            if exemptions != actor.member.exemptions {
                self.backend.actor_mut(id).member().exemptions = exemptions;
            }
        }
    }
}
