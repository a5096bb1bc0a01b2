//! What happened in the last step, for the host to poll.

use glam::Vec3;

use super::Solver;
use crate::backend::Tally;
use crate::collision::{Prober, Role};
use crate::id::Id;
use crate::math::Bounds;

/// What an actor touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Partner {
    Actor(Id),
    Solid(Id),
    Trigger(Id),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Begin(Partner),
    End(Partner),
    Break(Id),
    Fault,
}

/// The fields have the meanings of `SinewEvent`'s.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub happening: Happening,
    pub actor: Id,
    pub user_ids: [u64; 2],
    pub particle: Option<u32>,
    pub point: Vec3,
    pub normal: Vec3,
    pub impulse: Vec3,
}

/// A touch that has begun, and the partner's user id.
pub(super) type Touch = (Partner, u64);

#[derive(Default)]
pub(super) struct Events {
    /// Those of the last step, and those that the next will report.
    last: Vec<Event>,
    next: Vec<Event>,
    /// One actor's present touches.
    found: Vec<(Touch, Tally)>,
    triggers: Vec<usize>,
}

impl Events {
    pub fn push(&mut self, event: Event) {
        self.next.push(event);
    }

    /// Ends a step. The order in which actors woke decides nothing.
    pub fn publish(&mut self) {
        self.last.clear();
        self.last.append(&mut self.next);
        self.last.sort_unstable_by_key(|event| {
            let (order, partner) = match event.happening {
                Happening::End(partner) => (0, Some(partner)),
                Happening::Begin(partner) => (1, Some(partner)),
                Happening::Break(id) => (2, Some(Partner::Solid(id))),
                Happening::Fault => (3, None),
            };
            (event.actor, order, partner)
        });
    }

    pub fn withdraw(&mut self) {
        self.last.clear();
    }
}

impl Solver {
    pub fn events(&self) -> &[Event] {
        &self.events.last
    }

    /// An event with no place.
    pub(super) fn event(
        &self,
        happening: Happening,
        actor: Id,
        other_user_id: u64,
        slot: Option<u32>,
    ) -> Event {
        let particle =
            slot.map(|slot| self.backend.actor(actor).blueprint().tiling.particles()[slot as usize]);
        let user_ids = [self.actors[&actor].user_id, other_user_id];
        Event {
            happening,
            actor,
            user_ids,
            particle,
            point: Vec3::ZERO,
            normal: Vec3::ZERO,
            impulse: Vec3::ZERO,
        }
    }

    /// Ends all of an actor's touches.
    pub(super) fn let_go(&mut self, id: Id) {
        while let Some((partner, user_id)) = self.actor_mut(id).touches.pop() {
            self.roll.touches -= 1;
            self.events.push(self.event(Happening::End(partner), id, user_id, None));
        }
    }

    /// Reports the touches that began or ended in a step of `dt` seconds.
    pub(super) fn report_touches(&mut self, dt: f32) {
        let census = self.world.census();
        if census.triggers + census.reporters + self.roll.reporters + self.roll.touches == 0 {
            return self.atlas.sensed.clear();
        }
        if census.triggers > 0 {
            self.backend.survey();
        }
        let mut sensed = std::mem::take(&mut self.atlas.sensed);
        sensed.sort_unstable();
        sensed.dedup();
        sensed.retain(|id| self.actors.contains_key(id) && self.backend.actor(*id).member.asleep);
        for index in 0..self.awake.len() + sensed.len() {
            let id = self.awake.get(index).copied().unwrap_or_else(|| sensed[index - self.awake.len()]);
            let mut found = std::mem::take(&mut self.events.found);
            if self.backend.actor(id).member.enabled {
                self.list_contacts(id, &mut found);
                self.list_triggers(id, dt, &mut found);
                self.compare_touches(id, dt, &mut found);
            }
            self.events.found = found;
        }
        sensed.clear();
        self.atlas.sensed = sensed;
    }

    fn list_contacts(&self, id: Id, found: &mut Vec<(Touch, Tally)>) {
        let member = self.backend.actor(id).member;
        found.extend(member.tallies.iter().filter_map(|tally| {
            let other = tally.other;
            let (reported, touch) = match self.colliders.get(&other).map(|&key| &self.world.get(key).collider)
            {
                Some(collider) => {
                    (member.reports || collider.reports, (Partner::Solid(other), collider.user_id))
                }
                None => {
                    // Where both ask, the older speaks for them.
                    let actor = self.actors.get(&other)?;
                    (
                        member.reports && (id < other || !actor.flags.reports),
                        (Partner::Actor(other), actor.user_id),
                    )
                }
            };
            reported.then_some((touch, *tally))
        }));
    }

    /// Lists the triggers that a particle met on the straight line through its step.
    fn list_triggers(&mut self, id: Id, dt: f32, found: &mut Vec<(Touch, Tally)>) {
        if self.world.census().triggers == 0 {
            return;
        }
        let (actor, mut keys) = (self.backend.actor(id), std::mem::take(&mut self.events.triggers));
        let (member, origin) = (actor.member, actor.member.origin);
        for tile in 0..actor.blueprint().tiling.tile_count() {
            let bounds: Bounds = match member.asleep {
                true => self.atlas.get(self.actors[&id].plots[tile]).bounds,
                false => self.tile_bounds(id, tile).grown(actor.survey(tile).travel.into()),
            };
            self.world.query(&bounds, |key, placed| {
                keys.extend(
                    (placed.collider.role == Role::Trigger && member.may_meet(&placed.collider))
                        .then_some(key),
                );
            });
            for placed in keys.drain(..).map(|key| self.world.get(key)) {
                let touch = (Partner::Trigger(placed.id), placed.collider.user_id);
                if found.iter().any(|known| known.0 == touch) {
                    continue;
                }
                let passage = placed.course.passage(origin.as_dvec3(), Default::default());
                let prober = Prober::new(&placed.collider.shape, &passage, [0.0, 1.0], [0.0, 1.0], dt);
                found.extend(actor.slots_of(tile).find_map(|slot| {
                    let (path, radius) = ([actor.local_before(slot), actor.local(slot)], actor.radius(slot));
                    let near = passage
                        .reach
                        .meets(&crate::math::Reach::between(path[0].into(), path[1].into()).grown(radius));
                    let passes = near && member.coats.of(slot).filter.meets(placed.collider.coat.filter);
                    let probed = passes.then(|| prober.probe(path, radius, 0.0))??;
                    let point = origin + path[1] + probed.normal * (probed.depth - radius);
                    Some((touch, Tally::new(placed.id, slot, [point, probed.normal], Vec3::ZERO, Vec3::ZERO)))
                }));
            }
        }
        self.events.triggers = keys;
    }

    /// Makes events of the differences between what an actor touched and what was `found`, which it empties.
    fn compare_touches(&mut self, id: Id, dt: f32, found: &mut Vec<(Touch, Tally)>) {
        let mut touches = std::mem::take(&mut self.actor_mut(id).touches);
        found.sort_unstable_by_key(|(touch, _)| touch.0);
        for &(partner, user_id) in &touches {
            if found.binary_search_by_key(&partner, |(touch, _)| touch.0).is_err() {
                self.events.push(self.event(Happening::End(partner), id, user_id, None));
            }
        }
        for &((partner, user_id), Tally { slot, point, normal, load, .. }) in found.iter() {
            if touches.binary_search_by_key(&partner, |touch| touch.0).is_err() {
                let event = self.event(Happening::Begin(partner), id, user_id, Some(slot));
                self.events.push(Event { point, normal, impulse: load.linear.as_vec3() * dt, ..event });
            }
        }
        self.roll.touches = self.roll.touches + found.len() - touches.len();
        touches.clear();
        touches.extend(found.drain(..).map(|(touch, _)| touch));
        self.actor_mut(id).touches = touches;
    }
}
