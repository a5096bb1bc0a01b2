//! The projection of a tie: XPBD on the whole vector between its ends, with a cap on the force.

use glam::{Mat3, Vec3};

use super::Scene;
use super::contact::Movers;
use crate::backend::{End, Tie};
use crate::motion::{Lever, Screw};

/// A tie within one substep. Its ends are `offset` apart, plus the first's travel and less the second's.
pub struct Knot {
    /// In the pool.
    pub first: usize,
    pub second: Option<usize>,
    /// The body in the island, and the place there.
    body: Option<(usize, Lever)>,
    offset: Vec3,
    /// Compliance / h², and the inverse of that plus the ends' inverse mass.
    alpha: f32,
    stiffness: Mat3,
    /// On the first end, times h²; and its cap.
    force: Vec3,
    max_force: f32,
}

impl Knot {
    pub(super) fn new(tie: &Tie, scene: &Scene, movers: &Movers) -> Self {
        let index = |party: usize, slot: u32| scene.island.parts[party].firsts[0] + slot as usize;
        let (first, origin) = (index(tie.party, tie.slot), scene.member(tie.party).origin);
        let (start, h) = (movers.starts[first].truncate(), movers.h);
        let alpha = tie.compliance / (h * h);
        let mut mobility = Mat3::IDENTITY * (movers.travels[first].w + alpha);
        let (second, body, [before, mut offset]) = match tie.end {
            End::Particle { party, slot } => {
                let second = index(party, slot);
                mobility += Mat3::IDENTITY * movers.travels[second].w;
                let apart = start - movers.starts[second].truncate() + (origin - scene.member(party).origin);
                (Some(second), None, [apart; 2])
            }
            End::Body { body, point } => {
                let stand_in = &movers.bodies[body].1;
                let places = [stand_in.stride.from(), stand_in.stride.to()].map(|pose| pose.apply(point));
                let lever = stand_in.lever((places[1] - stand_in.centre()).as_vec3(), Vec3::ZERO);
                let [x, y, z] = Vec3::AXES.map(|axis| stand_in.yield_at(lever, axis));
                mobility += Mat3::from_cols(x, y, z);
                (None, Some((body, lever)), places.map(|place| start - (place - origin.as_dvec3()).as_vec3()))
            }
        };
        if tie.compliance == 0.0 {
            // Ends that are far apart close at the speed at which overlap is undone.
            offset -= before - before.clamp_length_max(scene.step.escape());
        }
        // Scaling first keeps the determinant in range.
        let scale = 1.0 / mobility.diagonal().max_element();
        let stiffness =
            if scale.is_finite() { (mobility * scale).inverse_or_zero() * scale } else { Mat3::ZERO };
        Self {
            first,
            second,
            body,
            offset,
            alpha,
            stiffness,
            force: Vec3::ZERO,
            max_force: tie.max_force * h * h,
        }
    }

    /// Returns how far it moved the ends.
    pub fn project(&mut self, movers: &mut Movers) -> f32 {
        let mut apart = self.offset + movers.travels[self.first].truncate();
        apart -= self.second.map_or(Vec3::ZERO, |second| movers.travels[second].truncate());
        apart -=
            self.body.map_or(Vec3::ZERO, |(body, lever)| movers.bodies[body].1.gain_at(lever.arm) * movers.h);
        let error = apart + self.force * self.alpha;
        let (wanted, before) = (self.force - self.stiffness * error, self.force);
        // An actor that has gone non-finite must not take the other end with it.
        if !wanted.is_finite() {
            return 0.0;
        }
        let capped = wanted.length() > self.max_force;
        self.force = if capped { wanted.clamp_length_max(self.max_force) } else { wanted };
        let shift = self.force - before;
        let kick = (shift / movers.h).extend(shift.abs().max_element());
        movers.nudge(self.first, 1.0, shift.extend(0.0), kick);
        self.second.into_iter().for_each(|second| movers.nudge(second, -1.0, shift.extend(0.0), kick));
        self.body.into_iter().for_each(|(body, lever)| movers.bodies[body].1.push(lever, -kick.truncate()));
        if capped || shift == Vec3::ZERO { 0.0 } else { error.abs().max_element() }
    }

    /// What it has given the first end in a substep of `h` seconds.
    pub fn impulse(&self, h: f32) -> Screw {
        Screw::acting(self.force / h, self.body.map_or(Vec3::ZERO, |(_, lever)| lever.arm))
    }
}
