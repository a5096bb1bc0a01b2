//! Debug lines: the solver as the last step left it.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::Solver;
use super::bodies::mount_of;
use crate::backend::cpu::ActorRef;
use crate::collision::Role;
use crate::constraint::Kind;
use crate::id::Id;
use crate::math::Pose;

/// In the order of the `SINEW_LINES_*` bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Colliders,
    Distances,
    Tethers,
    Attachments,
    Bodies,
    Contacts,
}

impl Layer {
    pub const ALL: [Self; 6] =
        [Self::Colliders, Self::Distances, Self::Tethers, Self::Attachments, Self::Bodies, Self::Contacts];
}

/// Takes a line's ends and its colour, as 0xRRGGBBAA.
type Pen<'a> = &'a mut dyn FnMut([DVec3; 2], u32);

const GREEN: u32 = 0x20c040ff;
const YELLOW: u32 = 0xffd000ff;
const CYAN: u32 = 0x00c0e0ff;
const RED: u32 = 0xff2020ff;
const BLUE: u32 = 0x2060ffff;
const GREY: u32 = 0xa0a0a0ff;
const VIOLET: u32 = 0x9060e0ff;
const ORANGE: u32 = 0xff8000ff;
const MAGENTA: u32 = 0xff20c0ff;

/// The strain at which a distance constraint is fully red or blue.
const FULL_STRAIN: f64 = 0.1;
/// In m: a body's axes, a contact's normal, and each arm of a cross.
const AXIS: f64 = 0.2;
const NORMAL: f64 = 0.1;
const ARM: f64 = 0.01;

/// A share `t` of the way from one colour to another.
fn mix(from: u32, to: u32, t: f32) -> u32 {
    let [from, to] = [from, to].map(|color| color.to_be_bytes().map(f32::from));
    u32::from_be_bytes(std::array::from_fn(|i| (from[i] + (to[i] - from[i]) * t + 0.5) as u8))
}

fn strain_color(length: f64, rest: f64, asleep: bool) -> u32 {
    let share = (length - rest).abs() / (FULL_STRAIN * rest).max(f64::MIN_POSITIVE);
    let color = mix(GREY, if length > rest { RED } else { BLUE }, share.min(1.0) as f32);
    if asleep { mix(color, 0x000000ff, 0.6) } else { color }
}

/// A line that may have no length, with a cross at its start.
fn marked(ends: [DVec3; 2], color: u32, pen: Pen) {
    pen(ends, color);
    DVec3::AXES.into_iter().for_each(|axis| pen([ends[0] - axis * ARM, ends[0] + axis * ARM], color));
}

/// The ends and the rest length of each constraint of a kind that joins two particles.
fn links(actor: ActorRef, kind: Kind) -> impl Iterator<Item = ([DVec3; 2], f32)> {
    let (table, scale) = (actor.table(kind), actor.member.rest_scales[kind as usize]);
    (0..table.len()).map(move |index| {
        let link = table.describe(index, |slot| slot);
        ([0, 1].map(|end| actor.exact_position(link.particles[end])), link.rest * scale)
    })
}

impl Solver {
    /// Gives `visit` the ends and the colour of each line of a layer.
    pub fn trace(&self, layer: Layer, mut visit: impl FnMut([Vec3; 2], u32)) {
        let pen: Pen = &mut |ends, color| visit(ends.map(|end| end.as_vec3()), color);
        let actors = self.order.iter().map(|&id| self.backend.actor(id)).filter(|actor| actor.member.enabled);
        match layer {
            Layer::Colliders => self.in_order(&self.colliders, |id| self.trace_collider(id, pen)),
            Layer::Distances => actors.for_each(|actor| {
                for (ends, rest) in links(actor, Kind::Distance) {
                    pen(ends, strain_color(ends[0].distance(ends[1]), rest.into(), actor.member.asleep));
                }
            }),
            Layer::Tethers => {
                actors.flat_map(|actor| links(actor, Kind::Tether)).for_each(|(ends, _)| pen(ends, VIOLET));
            }
            Layer::Attachments => actors.for_each(|actor| self.trace_attachments(actor, pen)),
            Layer::Bodies => self.in_order(&self.bodies, |id| {
                let pose = self.present_pose(Some(id));
                for (axis, color) in DVec3::AXES.into_iter().zip([RED, GREEN, BLUE]) {
                    pen([pose.position, pose.apply(axis * AXIS)], color);
                }
            }),
            Layer::Contacts => actors.for_each(|actor| self.trace_contacts(actor, pen)),
        }
    }

    /// Visits a map's keys in order of creation.
    fn in_order<T>(&self, map: &FxHashMap<Id, T>, visit: impl FnMut(Id)) {
        let mut ids = self.traced.lock();
        ids.extend(map.keys());
        ids.sort_unstable();
        ids.drain(..).for_each(visit);
    }

    /// Of a body with mass, its stand-in's.
    fn present_pose(&self, body: Option<Id>) -> Pose {
        *mount_of(&self.bodies, body).sweep.from()
    }

    fn trace_collider(&self, id: Id, pen: Pen) {
        let placed = self.world.get(self.colliders[&id]);
        let pose = self.present_pose(placed.mount.body).carry(&placed.collider.pose);
        let color = match placed.collider.role {
            Role::Solid => GREEN,
            Role::Trigger => YELLOW,
            Role::Zone(_) => CYAN,
        };
        placed.collider.shape.outline(&mut |ends| pen(ends.map(|end| pose.apply(end.as_dvec3())), color));
    }

    fn trace_attachments(&self, actor: ActorRef, pen: Pen) {
        for grip in actor.member.rigging.grips.values() {
            let pose = self.present_pose(grip.body);
            for pin in &grip.pins {
                marked([pose.apply(pin.point), actor.exact_position(pin.slot)], ORANGE, pen);
            }
        }
        let ties = self.actors[&actor.member.id].ties.iter().map(|tie| &self.attachments[tie]);
        for stitch in ties.filter(|tie| tie.actor == actor.member.id).filter_map(|tie| tie.stitch.as_ref()) {
            let other = self.backend.actor(stitch.other);
            for &[own, theirs] in stitch.pairs.iter().filter(|_| other.member.enabled) {
                marked([other.exact_position(theirs), actor.exact_position(own)], MAGENTA, pen);
            }
        }
    }

    fn trace_contacts(&self, actor: ActorRef, pen: Pen) {
        let id = actor.member.id;
        // Where both actors keep a tally, the older speaks for them.
        let speaks = |other: Id| {
            let other = self.backend.actor(other).member;
            other.enabled && (id <= other.id || other.tallies.iter().all(|tally| tally.other != id))
        };
        for tally in &actor.member.tallies {
            let other = tally.other;
            if self.colliders.contains_key(&other) || (self.actors.contains_key(&other) && speaks(other)) {
                let point = tally.point.as_dvec3();
                marked([point, point + tally.normal.as_dvec3() * NORMAL], RED, pen);
            }
        }
    }
}
