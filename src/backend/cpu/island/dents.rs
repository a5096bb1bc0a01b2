//! Measures how far bodies with mass push an island's particles out of place; see `Party::dent`.

use glam::Vec3;

use super::Scene;
use super::contact::{Contact, Other};
use super::ties::Knot;
use crate::backend::{Coupling, End};
use crate::math::Real;

/// A particle counts as a body against one that is this many times lighter.
const HEAVY: f32 = 20.0;

/// What the bodies did to one party in a substep.
#[derive(Clone, Copy, Default)]
struct Dent {
    /// The furthest that one pushed a particle, and that a fixed collider did.
    furthest: [f32; 2],
    /// The sum of their impulses, and of the sizes of those.
    net: Vec3,
    gross: f32,
}

#[derive(Default)]
pub struct Dents(Vec<Dent>);

impl Dents {
    /// Only load counts, since more substeps would not ease the rest: a particle that is squeezed against a fixed collider,
    /// or cloth that is wedged around a corner.
    pub(super) fn measure(
        &mut self,
        scene: Scene,
        coupling: &mut Coupling,
        contacts: [&[Contact]; 2],
        knots: &[Knot],
    ) {
        let h = scene.step.timing.h;
        self.0.clear();
        self.0.resize(coupling.parties.len(), Dent::default());
        let mut note = |party: usize, fixed: bool, index: usize, impulse: Vec3| {
            let (dent, size) = (&mut self.0[party], impulse.length());
            let furthest = &mut dent.furthest[usize::from(fixed)];
            *furthest = furthest.max(size * h * scene.island.pool.travels.get(index).w);
            if !fixed {
                (dent.net, dent.gross) = (dent.net + impulse, dent.gross + size);
            }
        };
        for contact in contacts.into_iter().flatten().filter(|contact| contact.acted) {
            // Which side is the light one, if either is.
            let (party, sign) = match contact.other {
                Other::Party(second) => {
                    let mobility = |sign: f32| {
                        let shares = contact
                            .corners()
                            .map(|(index, weight)| weight * sign * scene.island.pool.travels.get(index).w);
                        shares.fold(0.0, |sum, share| sum + share.max(0.0))
                    };
                    match [1.0, -1.0].map(mobility) {
                        [own, other] if own > HEAVY * other => (contact.party, 1.0),
                        [own, other] if other > HEAVY * own => (second, -1.0),
                        _ => continue,
                    }
                }
                Other::Body { .. } | Other::Fixed { .. } => (contact.party, 1.0),
            };
            for (index, weight) in contact.corners().filter(|corner| corner.1 * sign > 0.0) {
                note(
                    party as usize,
                    matches!(contact.other, Other::Fixed { .. }),
                    index,
                    contact.impulse * weight,
                );
            }
        }
        for (tie, knot) in coupling.ties.iter().zip(knots) {
            if matches!(tie.end, End::Body { body, .. } if coupling.bodies[body].0.is_some()) {
                note(tie.party, false, knot.first, knot.impulse(h).linear.as_vec3());
            }
        }
        for (party, &Dent { furthest: [body, fixed], net, gross }) in coupling.parties.iter_mut().zip(&self.0)
        {
            let dent = (body - fixed).max(0.0) * net.length().div_or_zero(gross);
            party.dent = if scene.ended == 1 { dent } else { party.dent.min(dent) };
        }
    }
}
