//! The pass over a tile's particles that lies between two substeps: it ends one, with its contacts,
//! and starts the next. Away from colliders, each particle is loaded once.

use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::atomic::Ordering;

use super::encounter::{Encounter, Openings, Treatment};
use super::grid::{Grid, set_lane};
use super::group::Group;
use super::layout::Layout;
use super::nearby::{Near, Purpose};
use super::rows::{CHUNK, COLLIDED, Rows, SOLVED, START};
use super::simd::{Isa, kernel};
use super::wide::Wide;
use crate::backend::Step;
use crate::collision::{Form, Obstacle, Role};
use crate::constraint::Particle;
use crate::constraint::contact::{self, Terms};
use crate::math::{Real, Vector};
use crate::motion::{Motion, Zone};

/// How much of the pass to make. An island solves its own contacts between the two halves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Whole,
    /// Up to the contacts with colliders, noting those that are near.
    FirstHalf,
    /// The rest; `moved` if the island has moved a particle, which must then meet the colliders again.
    SecondHalf {
        moved: bool,
    },
}

/// Takes a tile from the end of substep `ended - 1`, if any, to the start of substep `ended`, if any.
///
/// # Safety
/// The group must have layout `L` and be prepared for `step`, and nothing else may be using the tile.
#[inline(always)]
pub unsafe fn advance<I: Isa, L: Layout<I>>(
    group: &Group,
    tile: usize,
    ended: usize,
    part: Part,
    step: &Step,
) {
    let next = (step.fields.get(ended), step.timing);
    let treatment = match part {
        Part::Whole => (ended > 0).then_some(Treatment::Resolve),
        Part::FirstHalf => Some(Treatment::ResolveAndNote),
        Part::SecondHalf { moved } => moved.then_some(Treatment::Recheck),
    };
    let zoned = part != Part::FirstHalf && next.0.is_some() && step.world.census().zones > 0;
    let mut guard =
        group.nearby.get(tile).filter(|_| treatment.is_some() || zoned).map(|nearby| nearby.lock());
    let mut checksum = Wide::zero();
    // SAFETY: the caller's promises; the rows are the tile's.
    unsafe {
        let rows = Rows::<I, L>::new(group, tile);
        let (near, mut ledger) = match guard.as_deref_mut() {
            Some((nearby, ledger)) => {
                let widest = group.uniforms.row::<I>(0).widest_reach;
                let margin = if part == Part::FirstHalf { widest * Wide::splat(3.0) } else { widest };
                let reach = rows.reach(ended > 0).grown(margin);
                (nearby.obstacles::<I>(group, reach, step, ended), Some(ledger))
            }
            None => (Near::default(), None),
        };
        match (near.is_empty(), part) {
            (true, Part::Whole) if ended == 0 => rows.proceed::<START>(rows.all(), next, &mut checksum),
            (true, Part::Whole) => rows.proceed::<SOLVED>(rows.all(), next, &mut checksum),
            _ => {
                for chunk in rows.chunks() {
                    let mut openings = Openings::new();
                    match part {
                        Part::Whole if ended == 0 => openings.open::<L, START>(&rows, chunk.clone(), step),
                        Part::Whole | Part::FirstHalf => {
                            openings.open::<L, SOLVED>(&rows, chunk.clone(), step)
                        }
                        Part::SecondHalf { moved: true } => {
                            openings.open::<L, COLLIDED>(&rows, chunk.clone(), step)
                        }
                        Part::SecondHalf { moved: false } => {}
                    }
                    for (index, obstacle, form, purpose) in near.iter() {
                        let hasty =
                            || obstacle.needs_sweep(form, openings.top_haste, Wide::splat(step.timing.h));
                        match (purpose, treatment, ledger.as_deref_mut()) {
                            (Purpose::Zone, ..) if zoned => {
                                kernel!(
                                    I,
                                    blow(&rows, chunk.clone(), (form, obstacle), near.keys(index), step)
                                );
                            }
                            (Purpose::Zone, ..) | (_, None, _) | (.., None) => {}
                            (Purpose::Plain, Some(Treatment::Resolve | Treatment::Recheck), _)
                                if !Wide::<I>::any(hasty()) =>
                            {
                                // A constant form leaves the other tests out of the loop.
                                match form {
                                    Form::Round => collide(&rows, chunk.clone(), Form::Round, obstacle, step),
                                    Form::Taper => collide(&rows, chunk.clone(), Form::Taper, obstacle, step),
                                    Form::Box => collide(&rows, chunk.clone(), Form::Box, obstacle, step),
                                    _ => collide(&rows, chunk.clone(), Form::Plane, obstacle, step),
                                }
                            }
                            (_, Some(treatment), Some(ledger)) => {
                                let before = near.passage(index).frame(Wide::splat(step.share(ended - 1)));
                                let keys = near.keys(index);
                                Encounter {
                                    form,
                                    obstacle,
                                    before,
                                    keys,
                                    body: None,
                                    treatment,
                                    ended,
                                    step,
                                }
                                .run(&rows, chunk.clone(), &openings, ledger);
                            }
                        }
                    }
                    if part != Part::FirstHalf {
                        rows.proceed::<COLLIDED>(chunk, next, &mut checksum);
                    }
                }
            }
        }
        if let Some(reactions) = group.reactions.as_ref().filter(|_| part != Part::FirstHalf) {
            carry(group, reactions, rows.slots.clone(), ended, step.fields.len());
        }
        if step.surveyed && next.0.is_none() && part != Part::FirstHalf {
            group.surveys.rows::<I>(tile + 1).add(tile).write(rows.survey());
        }
    }
    if checksum.non_finite_lanes() != 0 {
        group.faults.fetch_or(checksum.non_finite_lanes(), Ordering::Relaxed);
    }
}

/// The usual contact, which gives the same bits as an [`Encounter`] would. It finds the rows near an obstacle without
/// a branch, since which they are cannot be predicted, and then resolves those.
///
/// # Safety
/// The chunk must be one of `rows`', and open.
#[inline(always)]
unsafe fn collide<I: Isa, L: Layout<I>>(
    rows: &Rows<I, L>,
    chunk: Range<usize>,
    form: Form,
    obstacle: &Obstacle<Wide<I>>,
    step: &Step,
) {
    let (mut near, mut count) = ([0u8; CHUNK], 0);
    // SAFETY, of every block: the caller's promise.
    for row in chunk.clone() {
        let touch = unsafe { obstacle.touch(form, rows.motion(row).predicted, rows.radius(row)) };
        near[count % CHUNK] = (row - chunk.start) as u8;
        count += usize::from(Wide::<I>::any(touch.near));
    }
    // Two short loops overlap from row to row, where one long one would not.
    let near = near[..count].iter().map(|&offset| chunk.start + usize::from(offset));
    let mut touches = [const { MaybeUninit::uninit() }; CHUNK];
    for (row, slot) in near.clone().zip(&mut touches) {
        let mut touch = unsafe { obstacle.touch(form, rows.motion(row).predicted, rows.radius(row)) };
        touch.near = touch.near & unsafe { rows.particle(row) }.inverse_mass.is_positive();
        slot.write(touch);
    }
    let (h, moving) = (Wide::splat(step.timing.h), count > 0 && obstacle.may_move());
    let terms = Terms { h, escape: Wide::splat(step.escape()), closing: None, rebound: None, give: None };
    for (row, touch) in near.zip(&touches) {
        // SAFETY: the loop above wrote a touch for each near row.
        let (Motion { velocity, predicted: position }, touch) =
            unsafe { (rows.motion(row), touch.assume_init_ref()) };
        let relative = match moving {
            true => *velocity - obstacle.velocity_under(*position, *velocity, h * Wide::splat(0.5)),
            false => *velocity,
        };
        let response = contact::respond(touch, relative, obstacle.law.friction, terms);
        *position += response.shift;
        *velocity += response.kick;
    }
}

/// Gives the particles in a zone what it adds to their velocity in the coming substep.
///
/// # Safety
/// As for [`collide`].
#[inline(always)]
unsafe fn blow<I: Isa, L: Layout<I>>(
    rows: &Rows<I, L>,
    chunk: Range<usize>,
    (form, obstacle): (Form, &Obstacle<Wide<I>>),
    keys: &[Option<usize>],
    step: &Step,
) {
    let (zero, none) = (Wide::zero(), Vector::zero());
    let mut zone =
        Zone { acceleration: none, radial: zero, vortex: zero, wind: none, drag: zero, falloff: zero };
    for lane in 0..I::WIDTH {
        if let Some(Role::Zone(own)) = keys[lane % keys.len()].map(|key| step.world.get(key).collider.role) {
            set_lane::<I, Zone<f32>>(&mut zone, lane, own);
        }
    }
    let (frame, h) = (&obstacle.frame, Wide::splat(step.timing.h));
    let choosy = super::encounter::is_choosy(rows.group, keys);
    for row in chunk {
        // SAFETY: the caller's promise.
        let Motion { velocity, predicted: position } = unsafe { rows.motion(row) };
        let depth = obstacle.touch(form, *position, zero).depth;
        let mut inside = depth.is_positive() & obstacle.present();
        if choosy {
            inside = super::encounter::laws(rows, row, inside, keys, step.world).0;
        }
        if Wide::<I>::any(inside) {
            let kick = zone.kick(frame.localise(*position), depth, frame.turn_in(*velocity), h);
            *velocity += frame.turn_out(kick).only(inside);
        }
    }
}

/// Puts attached particles where their bodies will be when the next substep ends, or after the last
/// gives them their velocity. Before the first, it clears their reactions.
///
/// # Safety
/// Nothing else may be using `slots`.
#[inline(never)]
unsafe fn carry(
    group: &Group,
    reactions: &Grid<Particle<f32>>,
    slots: Range<usize>,
    ended: usize,
    substeps: usize,
) {
    let t = substeps.min(ended + 1) as f64 / substeps as f64;
    for (lane, member) in group.members() {
        // The last grip met, with its pose if it needs one: a body that stands still places its particles once.
        let mut current = (None, None);
        for (&slot, hold) in member.rigging.holds.range(slots.start as u32..slots.end as u32) {
            if current.0 != Some(hold.grip) {
                let sweep = &member.rigging.grips[&hold.grip].sweep;
                current = (Some(hold.grip), (ended == 0 || !sweep.is_still()).then(|| sweep.at(t)));
            }
            let (Some(pose), cell) = (&current.1, group.cell(slot as usize, lane)) else { continue };
            // SAFETY: the cell's slot is among `slots`.
            unsafe {
                if ended == 0 {
                    reactions.edit_shared(cell, |sum| sum.position = Vector::zero());
                }
                if ended == substeps {
                    group.motions.edit_shared(cell, |motion| motion.velocity = hold.velocity.into());
                } else {
                    let target = (pose.apply(hold.point) - member.origin.as_dvec3()).as_vec3().into();
                    group.points.edit_shared(cell, |point| point.position = target);
                    group.motions.edit_shared(cell, |motion| motion.predicted = target);
                }
            }
        }
    }
}
