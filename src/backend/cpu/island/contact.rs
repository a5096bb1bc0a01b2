//! A contact of up to four particles, with each other or with a collider, and its projection.

use glam::{Vec3, Vec4};

use super::Scene;
use super::pool::STIR;
use crate::constraint::contact::{Friction, Law, Response, Terms, Touch, respond};
use crate::id::Id;
use crate::motion::StandIn;

/// A contact beside a pinned corner would need a lever's motion of the others. It gets at most the inverse of this.
const LEAST_LEVERAGE: f32 = 0.25;

#[derive(Clone, Copy)]
pub enum Other {
    /// The corners with negative weights are its.
    Party(u32),
    /// A collider, by its key in the world, and the velocity of its surface.
    Fixed { key: u32, velocity: Vec3 },
    /// A collider that yields, its body in the island, and the arm of the contact there.
    Body { key: u32, body: u32, arm: Vec3 },
}

impl Other {
    /// `point` is relative to `origin`.
    pub fn collider(
        key: usize,
        body: Option<(usize, &StandIn)>,
        (origin, point): (Vec3, Vec3),
        velocity: Vec3,
    ) -> Self {
        match body {
            Some((body, stand_in)) => {
                let arm = point - (stand_in.centre() - origin.as_dvec3()).as_vec3();
                Self::Body { key: key as u32, body: body as u32, arm }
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
    pub pull: f32,
    /// On the party, so far; none until it has acted.
    pub impulse: Option<Vec3>,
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
            impulse: None,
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
    pub fn corners(&self) -> impl Iterator<Item = (usize, f32)> + use<> {
        self.corners.map(|index| index as usize).into_iter().zip(self.weights).take(self.count as usize)
    }

    #[inline(always)]
    pub fn blend(&self, value: impl Fn(usize) -> Vec4) -> Vec4 {
        self.corners().fold(Vec4::ZERO, |sum, (index, weight)| sum + value(index) * weight)
    }

    /// Gives it its material, for sides that now overlap by `depth`, against a surface with this velocity.
    #[inline(always)]
    pub(super) fn under(mut self, law: &Law<f32>, depth: f32, surface: Vec3, scene: &Scene) -> Self {
        if law.restitution > 0.0 {
            let incoming = self.blend(|index| scene.island.pool.incoming.get(index)).truncate();
            self.rebound = law.rebound((incoming - surface).dot(self.normal));
        }
        Self { friction: law.friction, pull: law.pull(depth, scene.step.timing.h), ..self }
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
    /// See `Terms::give`.
    pub give: f32,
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

    /// The corners' part of the velocity that a unit impulse gives a contact.
    #[inline(always)]
    fn mobility(&self, contact: &Contact) -> f32 {
        let (exact, plain) = contact.corners().fold((0.0, 0.0), |(exact, plain), (index, weight)| {
            let share = weight * self.travels[index].w;
            (exact + share * weight, plain + share.abs())
        });
        f32::max(exact, LEAST_LEVERAGE * plain)
    }

    /// Shares a change of relative motion between the sides. Only particles take what is not an impulse.
    #[inline(always)]
    fn apply(&mut self, contact: &mut Contact, mobility: f32, response: Response<f32>) {
        let (mut shift, kick, normal) =
            (Vec3::from(response.shift), Vec3::from(response.kick), contact.normal);
        let inverse = |mobility: f32| if mobility > 0.0 { 1.0 / mobility } else { 0.0 };
        let mut impulse = kick * inverse(mobility);
        if let Other::Body { body, arm, .. } = contact.other {
            let body = &mut self.bodies[body as usize].1;
            let (along, drag) = (kick.dot(normal), kick.reject_from_normalized(normal));
            let [push, drag] =
                [normal * along, drag].map(|kick| kick * inverse(mobility + yielding(body, arm, kick)));
            impulse = push + drag;
            shift = normal * (shift - body.yield_at(arm, impulse) * self.h).dot(normal)
                + drag * (mobility * self.h);
            body.push(arm, -impulse);
        }
        shift *= inverse(mobility);
        let (shift, kick) = (shift.extend(0.0), impulse.extend(shift.abs().max_element()));
        contact.corners().for_each(|(index, weight)| self.nudge(index, weight, shift, kick));
        contact.impulse = Some(contact.impulse.unwrap_or_default() + impulse);
    }

    /// Draws a sticky contact's sides together, which is due once in a substep.
    pub fn stick(&mut self, contact: &mut Contact) {
        let kick = contact.normal * -contact.pull;
        self.apply(
            contact,
            self.mobility(contact),
            Response { shift: (kick * self.h).into(), kick: kick.into() },
        );
    }

    /// Returns the deepest overlap that it found, as a share of the thickness.
    #[inline(always)]
    pub fn project_all(&mut self, contacts: &mut [Contact]) -> f32 {
        let mut deepest = 0.0;
        for contact in contacts {
            deepest = self.project(contact).max(deepest);
        }
        deepest
    }

    #[inline(always)]
    fn project(&mut self, contact: &mut Contact) -> f32 {
        let mut travel = contact.blend(|index| self.travels[index]).truncate();
        if let Other::Body { body, arm, .. } = contact.other {
            travel -= self.bodies[body as usize].1.gain_at(arm) * self.h;
        }
        let depth = -(contact.gap + contact.normal.dot(travel));
        if depth.is_nan() || depth <= 0.0 {
            return 0.0;
        }
        let (mobility, mut friction) = (self.mobility(contact), contact.friction);
        let mut velocity = contact.blend(|index| self.velocities[index]).truncate();
        match contact.other {
            Other::Party(_) | Other::Fixed { .. } if mobility == 0.0 => return 0.0,
            Other::Party(_) => {}
            Other::Fixed { velocity: surface, .. } => velocity -= surface,
            Other::Body { body, arm, .. } => {
                let body = &self.bodies[body as usize].1;
                velocity -= body.velocity_at(arm);
                // Coulomb's law is on impulses, and a body yields differently to one along and one across.
                let slip = velocity.reject_from_normalized(contact.normal);
                let ratio =
                    (mobility + yielding(body, arm, slip)) / (mobility + yielding(body, arm, contact.normal));
                friction = Friction { stick: friction.stick * ratio, slide: friction.slide * ratio };
            }
        }
        let touch = Touch { near: true, depth, normal: contact.normal.into() };
        let terms = Terms {
            h: self.h,
            escape: depth,
            closing: None,
            rebound: Some(contact.rebound),
            give: Some(self.give),
        };
        self.apply(contact, mobility, respond(&touch, velocity.into(), friction, terms));
        depth / contact.thickness
    }
}

/// A body's inverse mass along a direction at `arm`; zero for no direction.
#[inline(always)]
fn yielding(body: &StandIn, arm: Vec3, direction: Vec3) -> f32 {
    let squared = direction.length_squared();
    if squared > 1e-30 { body.yield_at(arm, direction).dot(direction) / squared } else { 0.0 }
}
