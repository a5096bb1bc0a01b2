//! A contact of up to four particles, with each other or with a collider, and its projection.

use glam::{Vec3, Vec4};

use super::Scene;
use super::pool::STIR;
use crate::constraint::contact::{Friction, Law, Terms, Touch, respond};
use crate::id::Id;
use crate::math::Real;
use crate::motion::{Lever, StandIn};

/// A contact beside a pinned corner would need a lever's motion of the others. It gets at most the inverse of this.
const LEAST_LEVERAGE: f32 = 0.25;

/// m/s: the `Terms::give` of a contact with a body, which keeps most of that speed.
const BODY_GIVE: f32 = 0.25;

#[derive(Clone, Copy)]
pub enum Other {
    /// The corners with negative weights are its.
    Party(u32),
    /// A collider, by its key in the world, and the velocity of its surface.
    Fixed { key: u32, velocity: Vec3 },
    /// A collider that yields, its body in the island, and the contact's place there.
    Body { key: u32, body: u32, lever: Lever },
}

impl Other {
    /// `point` is relative to `origin`.
    pub fn collider(
        key: usize,
        body: Option<(usize, &StandIn)>,
        [origin, point, normal]: [Vec3; 3],
        velocity: Vec3,
    ) -> Self {
        match body {
            Some((body, stand_in)) => {
                let arm = point - (stand_in.centre() - origin.as_dvec3()).as_vec3();
                Self::Body { key: key as u32, body: body as u32, lever: stand_in.lever(arm, normal) }
            }
            None => Self::Fixed { key: key as u32, velocity },
        }
    }
}

/// The sides are apart by `gap + normal . sum(weight * travel)`, less what a body has yielded.
#[derive(Clone, Copy)]
pub struct Contact {
    /// In the pool.
    corners: [u32; 4],
    weights: [f32; 4],
    count: u32,
    pub party: u32,
    pub other: Other,
    pub normal: Vec3,
    pub gap: f32,
    /// The scale of its overlap.
    pub thickness: f32,
    friction: Friction<f32>,
    rebound: f32,
    /// The speed toward each other that stickiness gives the sides.
    pull: f32,
    /// What it has done so far in the substep: the impulse on the party, and the shift for a unit of inverse mass.
    pub impulse: Vec3,
    shift: Vec3,
    pub acted: bool,
}

impl Contact {
    #[inline(always)]
    pub fn new(party: usize, other: Other) -> Self {
        Self {
            corners: [0; 4],
            weights: [0.0; 4],
            count: 0,
            party: party as u32,
            other,
            normal: Vec3::ZERO,
            gap: 0.0,
            thickness: 0.0,
            friction: Friction::default(),
            rebound: 0.0,
            pull: 0.0,
            impulse: Vec3::ZERO,
            shift: Vec3::ZERO,
            acted: false,
        }
    }

    /// Adds a corner, unless it has no weight.
    #[inline(always)]
    pub fn lean_on(&mut self, index: usize, weight: f32) {
        (self.corners[self.count as usize % 4], self.weights[self.count as usize % 4]) =
            (index as u32, weight);
        self.count += u32::from(weight != 0.0);
    }

    #[inline(always)]
    pub fn corners(&self) -> impl Iterator<Item = (usize, f32)> {
        (0..self.count.min(4) as usize).map(|i| (self.corners[i] as usize, self.weights[i]))
    }

    #[inline(always)]
    pub fn blend(&self, value: impl Fn(usize) -> Vec4) -> Vec4 {
        let mut sum = Vec4::ZERO;
        for (index, weight) in self.corners() {
            sum += value(index) * weight;
        }
        sum
    }

    /// Gives it its material, for sides that now overlap by `depth`, against a surface with this velocity.
    #[inline(always)]
    pub(super) fn take_law(&mut self, law: &Law<f32>, depth: f32, surface: Vec3, scene: &Scene) {
        if law.restitution > 0.0 {
            let incoming = self.blend(|index| scene.island.pool.incoming.get(index)).truncate();
            self.rebound = law.rebound((incoming - surface).dot(self.normal));
        }
        (self.friction, self.pull) = (law.friction, law.pull(depth, scene.step.timing.h));
    }
}

/// What contacts and ties move: the pool's arrays, and the bodies.
pub struct Movers<'a> {
    pub starts: &'a [Vec4],
    pub travels: &'a mut [Vec4],
    pub velocities: &'a mut [Vec4],
    pub bodies: &'a mut [(Option<Id>, StandIn)],
    /// The particles that have moved too far for the last search to hold.
    pub stirred: &'a mut Vec<usize>,
    pub h: f32,
    pub escape_speed: f32,
}

impl Movers<'_> {
    /// `shift` and `kick` are for a unit of inverse mass; the fourth part of `kick` is the size of `shift`.
    #[inline(always)]
    pub fn nudge(&mut self, index: usize, weight: f32, shift: Vec4, kick: Vec4) {
        let (share, before) = (weight * self.travels[index].w, self.velocities[index].w);
        self.travels[index] += shift * share;
        self.velocities[index] += kick * Vec4::new(share, share, share, share.abs());
        let limit = self.starts[index].w * STIR;
        if before <= limit && self.velocities[index].w > limit {
            self.stirred.push(index);
        }
    }

    /// The corners' part of the velocity that a unit impulse gives a contact; and the same with its lever limited.
    #[inline(always)]
    fn mobility(&self, contact: &Contact) -> [f32; 2] {
        let (mut exact, mut plain) = (0.0, 0.0);
        for (index, weight) in contact.corners() {
            let share = weight * self.travels[index].w;
            (exact, plain) = (exact + share * weight, plain + share.abs());
        }
        [exact, f32::max(exact, LEAST_LEVERAGE * plain)]
    }

    /// Returns the largest change that it made. That and `slop` are shares of each contact's scale.
    #[inline(always)]
    pub fn project_all(
        &mut self,
        contacts: &mut [Contact],
        order: impl Iterator<Item = usize>,
        slop: f32,
    ) -> f32 {
        let mut largest = 0.0;
        for index in order {
            largest = self.project(&mut contacts[index], slop).max(largest);
        }
        largest
    }

    /// Finds the contact's response afresh, as if it had not acted yet, so that it can take back what later contacts
    /// have made needless. Left there, that would act like restitution.
    #[inline(always)]
    fn project(&mut self, contact: &mut Contact, slop: f32) -> f32 {
        let (normal, h) = (contact.normal, self.h);
        let body = match contact.other {
            Other::Body { body, lever, .. } => Some((body as usize, lever)),
            Other::Party(_) | Other::Fixed { .. } => None,
        };
        let mut travel = contact.blend(|index| self.travels[index]).truncate();
        travel -= body.map_or(Vec3::ZERO, |(body, lever)| self.bodies[body].1.gain_at(lever.arm) * h);
        let mut depth = -(contact.gap + normal.dot(travel));
        if slop > 0.0 && matches!(contact.other, Other::Party(_)) {
            let slop = slop * self.scale(contact);
            if depth.abs() <= slop {
                return 0.0;
            }
            depth -= slop.copysign(depth);
        }
        if !(depth > 0.0 || depth.is_finite() && (contact.acted || contact.pull > 0.0)) {
            return 0.0;
        }

        let ([exact, mobility], mut friction) = (self.mobility(contact), contact.friction);
        let mut velocity = contact.blend(|index| self.velocities[index]).truncate() - contact.impulse * exact;
        let (mut depth, mut mobilities) = (depth + normal.dot(contact.shift) * exact, [mobility; 2]);
        let mut give = Some(self.escape_speed);
        match contact.other {
            Other::Party(_) => {}
            Other::Fixed { velocity: surface, .. } => (velocity, give) = (velocity - surface, None),
            Other::Body { body, lever, .. } => {
                let body = &self.bodies[body as usize].1;
                let yielded = body.yield_at(lever, contact.impulse);
                velocity -= body.velocity_at(lever.arm) + yielded;
                (depth, give) = (depth + normal.dot(yielded) * h, Some(self.escape_speed.min(BODY_GIVE)));
                mobilities = [normal, velocity.reject_from_normalized(normal)]
                    .map(|along| mobility + yielding(body, lever, along));
                if contact.rebound > 0.0 && !contact.acted {
                    // The bounce is for the velocity that the body will keep, which is less than it now seems to gain.
                    let (approach, kept) =
                        (-velocity.dot(normal), mobility + (mobilities[0] - mobility) / body.lead());
                    contact.rebound = (contact.rebound + approach) * mobilities[0] * inverse(kept) - approach;
                }
                // Coulomb's law is on impulses, and a body yields differently to one along and one across.
                let ratio = mobilities[1] * inverse(mobilities[0]);
                friction = Friction { stick: friction.stick * ratio, slide: friction.slide * ratio };
            }
        }
        let pull = normal * contact.pull;
        let touch = Touch { near: true, depth: depth + contact.pull * h, normal: normal.into() };
        let terms = Terms { h, escape: f32::MAX, closing: None, rebound: Some(contact.rebound), give };
        let response = respond(&touch, (velocity - pull).into(), friction, terms);
        let (mut shift, kick) = (Vec3::from(response.shift) - pull * h, Vec3::from(response.kick) - pull);

        let mut impulse = kick * inverse(mobility);
        if let Some((body, lever)) = body {
            let (body, drag) =
                (&mut self.bodies[body].1, kick.reject_from_normalized(normal) * inverse(mobilities[1]));
            impulse = normal * (kick.dot(normal) * inverse(mobilities[0])) + drag;
            // Only particles take the part of the shift that is no impulse.
            let push = (shift - body.yield_at(lever, impulse) * h).dot(normal);
            shift = normal * if contact.rebound > 0.0 { push.max(0.0) } else { push } + drag * (mobility * h);
            body.push(lever, contact.impulse - impulse);
        }
        shift *= inverse(mobility);
        let (more_shift, more_impulse) = (shift - contact.shift, impulse - contact.impulse);
        let size = more_shift.abs().max_element();
        for (index, weight) in contact.corners() {
            self.nudge(index, weight, more_shift.extend(0.0), more_impulse.extend(size));
        }
        (contact.shift, contact.impulse, contact.acted) = (shift, impulse, true);
        size * mobility / self.scale(contact)
    }

    /// Its thickness; but overlap beyond what a substep undoes would be excused in the next, and so could grow.
    #[inline(always)]
    fn scale(&self, contact: &Contact) -> f32 {
        Real::min(contact.thickness, 2.0 * self.h * Real::max(self.escape_speed, 1.0))
    }

    /// Takes out the speed along its normal that a contact has been left with, as far as that needs no pull. Pushing
    /// overlap apart would otherwise throw things, and keep a pile trembling.
    #[inline(always)]
    fn relax(&mut self, contact: &mut Contact) {
        let (normal, [_, mobility]) = (contact.normal, self.mobility(contact));
        let (mut velocity, mut total) = (contact.blend(|index| self.velocities[index]).truncate(), mobility);
        match contact.other {
            Other::Party(_) => {}
            Other::Fixed { velocity: surface, .. } => velocity -= surface,
            Other::Body { body, lever, .. } => {
                let body = &self.bodies[body as usize].1;
                velocity -= body.velocity_at(lever.arm);
                // A body has no velocity apart from its motion, so where it is the lighter side it must keep it.
                let both = mobility + yielding(body, lever, normal);
                total = both * both * inverse(mobility);
            }
        }
        let pushed = contact.impulse.dot(normal).max(0.0);
        let impulse = normal * ((contact.rebound - velocity.dot(normal)) * inverse(total)).max(-pushed);
        for (index, weight) in contact.corners() {
            self.velocities[index] += impulse.extend(0.0) * (weight * self.travels[index].w);
        }
        if let Other::Body { body, lever, .. } = contact.other {
            self.bodies[body as usize].1.push(lever, -impulse);
        }
        contact.impulse += impulse;
    }

    #[inline(always)]
    pub fn relax_all(&mut self, contacts: &mut [Contact]) {
        for contact in contacts.iter_mut().filter(|contact| contact.shift.dot(contact.normal) > 0.0) {
            self.relax(contact);
        }
    }
}

#[inline(always)]
fn inverse(mobility: f32) -> f32 {
    1.0.div_or_zero(mobility)
}

/// A body's inverse mass along a direction; zero for no direction.
#[inline(always)]
fn yielding(body: &StandIn, lever: Lever, direction: Vec3) -> f32 {
    let squared = direction.length_squared();
    if squared > 1e-30 { body.yield_at(lever, direction).dot(direction) / squared } else { 0.0 }
}
