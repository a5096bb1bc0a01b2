//! Takes actors along with bodies that have jumped, by a teleport or while the actor was disabled. Left behind, an actor
//! would be whipped after them.

use super::Solver;
use super::bodies::mount_of;
use crate::backend::Grip;
use crate::id::Id;
use crate::math::Sweep;

impl Solver {
    pub(super) fn follow_jumps(&mut self) {
        for index in 0..if self.attachments.is_empty() { 0 } else { self.awake.len() } {
            let id = self.awake[index];
            if let Some(jump) = self.jump_of(id) {
                self.take_along(id, &jump);
            }
        }
    }

    fn is_pinned(&self, id: Id) -> bool {
        let actor = self.backend.actor(id);
        let pinned =
            |slot| actor.inverse_mass(slot) == 0.0 && !actor.member.rigging.holds.contains_key(&slot);
        (0..actor.blueprint().len() as u32).any(pinned)
    }

    /// That of its oldest attachment, if all that holds it has jumped.
    fn jump_of(&self, id: Id) -> Option<Sweep> {
        let jump = |grip: &Grip| {
            // An attachment that was made where the host has just put its body has not been left behind.
            let dynamics = grip.body.and_then(|body| self.bodies[&body].dynamics.as_ref());
            let (from, to) = (*grip.sweep.to(), *mount_of(&self.bodies, grip.body).sweep.from());
            (from != to && dynamics.is_none_or(|dynamics| dynamics.pose != from))
                .then(|| Sweep::between(from, to))
        };
        let mut jumps = self.backend.actor(id).member.rigging.grips.values().map(jump);
        jumps.next()?.filter(|_| jumps.all(|jump| jump.is_some()) && !self.is_pinned(id))
    }

    /// Moves an actor, and those that nothing but stitches to it hold. They keep their motion.
    fn take_along(&mut self, first: Id, jump: &Sweep) {
        let turn = (jump.to().rotation * jump.from().rotation.conjugate()).as_quat();
        let (mut taken, mut next) = (std::mem::take(&mut self.islands.jumpers), 0);
        taken.push(first);
        while let Some(&id) = taken.get(next) {
            for attachment in self.actors[&id].ties.iter().map(|tie| &self.attachments[tie]) {
                for end in attachment.stitch.iter().flat_map(|stitch| [attachment.actor, stitch.other]) {
                    let free =
                        self.backend.actor(end).member.rigging.grips.is_empty() && !self.is_pinned(end);
                    taken.extend((free && !taken.contains(&end)).then_some(end));
                }
            }
            self.rouse(id);
            let mut actor = self.backend.actor_mut(id);
            actor.place(|actor, slot| jump.to().apply(jump.from().unapply(actor.exact_position(slot))));
            (0..actor.get().blueprint().len() as u32)
                .for_each(|slot| actor.set_velocity(slot, turn * actor.get().velocity(slot)));
            actor.rigging().holds.values_mut().for_each(|hold| hold.velocity = turn * hold.velocity);
            next += 1;
        }
        taken.clear();
        self.islands.jumpers = taken;
    }
}
