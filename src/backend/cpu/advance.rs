//! The pass over a tile's particles that lies between two substeps: it ends one, with its contacts,
//! and starts the next. Away from colliders, each particle is loaded once.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::atomic::Ordering;

use super::grid::Grid;
use super::group::Group;
use super::layout::Layout;
use super::simd::Isa;
use super::wide::Wide;
use crate::backend::Step;
use crate::collision::{Form, Obstacle};
use crate::constraint::{Particle, contact};
use crate::math::{Real, Vector};
use crate::motion::{self, Field, Motion, Timing};

/// Rows that go through their contacts together: enough to pay for setting up each collider, and few enough to
/// stay in the first-level cache.
const CHUNK: usize = 32;

/// Takes a tile from the end of substep `ended - 1`, if any, to the start of substep `ended`, if any.
///
/// # Safety
/// The group must have layout `L` and be prepared for `step`, and nothing else may be using the tile.
#[inline(always)]
pub unsafe fn advance<I: Isa, L: Layout<I>>(group: &Group, tile: usize, ended: usize, step: &Step) {
    let slots = group.slots_of(tile);
    let all = slots.start / L::STEP..slots.end.div_ceil(L::STEP);
    let rows = Rows::<I, L> {
        points: group.points.floats(),
        motions: group.motions.rows::<I>(all.end),
        radii: group.radii.rows::<I>(all.end),
        starts: group.starts.rows::<I>(all.end),
        forces: group.forces.as_ref().filter(|_| group.forced).map(|forces| forces.rows::<I>(all.end)),
        origin: &group.uniforms.row::<I>(0).origin,
        timing: step.timing,
        layout: PhantomData,
    };
    let mut nearby = group.nearby.get(tile).filter(|_| ended > 0).map(|nearby| nearby.lock());
    let field = step.fields.get(ended);
    let mut checksum = Wide::zero();
    // SAFETY: the caller's promises; the rows and slots are the tile's.
    unsafe {
        let (forms, obstacles) = match &mut nearby {
            Some(nearby) => {
                let t = ended as f32 / step.fields.len() as f32;
                nearby.obstacles::<I>(group, L::bounds(rows.points, slots.clone()), step, t)
            }
            None => Default::default(),
        };
        if ended == 0 {
            rows.proceed::<START>(all, field, &mut checksum);
        } else if forms.is_empty() {
            rows.proceed::<SOLVED>(all, field, &mut checksum);
        } else {
            for first in all.clone().step_by(CHUNK) {
                let chunk = first..all.end.min(first + CHUNK);
                for row in chunk.clone() {
                    let (particle, velocity) = rows.state::<SOLVED>(row);
                    rows.motions.add(row).write(Motion { velocity, predicted: particle.position });
                }
                for (form, obstacle) in forms.iter().zip(obstacles) {
                    // A constant form leaves the other tests out of the loop.
                    match form {
                        Form::Round => rows.collide(chunk.clone(), Form::Round, obstacle, step.escape_speed),
                        Form::Box => rows.collide(chunk.clone(), Form::Box, obstacle, step.escape_speed),
                        Form::Plane => rows.collide(chunk.clone(), Form::Plane, obstacle, step.escape_speed),
                    }
                }
                rows.proceed::<COLLIDED>(chunk, field, &mut checksum);
            }
        }
        if let Some(reactions) = &group.reactions {
            carry(group, reactions, slots, ended, step.fields.len());
        }
    }
    if checksum.non_finite_lanes() != 0 {
        group.faults.fetch_or(checksum.non_finite_lanes(), Ordering::Relaxed);
    }
}

/// Where a particle's state is: as the last step left it; as the constraints did; or, after contacts, with its
/// position in `Motion::predicted`, where every layout has it as vectors.
const START: u8 = 0;
const SOLVED: u8 = 1;
const COLLIDED: u8 = 2;

/// A group's arrays. Every method must be given rows that exist and that nothing else is using.
struct Rows<'a, I: Isa, L> {
    points: *mut f32,
    motions: *mut Motion<Wide<I>>,
    radii: *mut Wide<I>,
    starts: *mut Vector<Wide<I>>,
    forces: Option<*mut Vector<Wide<I>>>,
    origin: &'a Vector<Wide<I>>,
    timing: Timing,
    layout: PhantomData<L>,
}

// SAFETY, of every block: that promise.
impl<I: Isa, L: Layout<I>> Rows<'_, I, L> {
    #[inline(always)]
    unsafe fn particle(&self, row: usize) -> Particle<Wide<I>> {
        unsafe { L::load(self.points, |lane| row * L::STEP + lane) }
    }

    /// A row's particles and velocities.
    #[inline(always)]
    unsafe fn state<const FROM: u8>(&self, row: usize) -> (Particle<Wide<I>>, Vector<Wide<I>>) {
        let (particle, motion) = unsafe { (self.particle(row), self.motions.add(row).read()) };
        match FROM {
            START => {
                unsafe { self.starts.add(row).write(particle.position) };
                (particle, motion.velocity)
            }
            SOLVED => (particle, motion.corrected(particle.position, &self.timing)),
            _ => (Particle { position: motion.predicted, ..particle }, motion.velocity),
        }
    }

    #[inline(always)]
    unsafe fn put(&self, row: usize, particle: Particle<Wide<I>>, velocity: Vector<Wide<I>>) {
        unsafe {
            L::store(self.points, |lane| row * L::STEP + lane, particle);
            self.motions.add(row).write(Motion { velocity, predicted: particle.position });
        }
    }

    /// Starts a substep in `field`, or without one ends the step and adds the rows to `checksum`.
    #[inline(always)]
    unsafe fn proceed<const FROM: u8>(
        &self,
        rows: Range<usize>,
        field: Option<&Field>,
        checksum: &mut Wide<I>,
    ) {
        unsafe {
            match (field, self.forces) {
                // The usual case, spelt out so that its loop has no branches.
                (Some(&Field { uniform, spin: None }), None) => {
                    self.predict::<FROM>(rows, Field { uniform, spin: None }, None)
                }
                (Some(&field), forces) => self.predict::<FROM>(rows, field, forces),
                (None, _) => {
                    for row in rows {
                        let (particle, velocity) = self.state::<FROM>(row);
                        let velocity = motion::finish(velocity, &self.timing);
                        self.put(row, particle, velocity);
                        let Vector { x, y, z } = particle.position + velocity;
                        *checksum = *checksum + (x + y + z);
                    }
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn predict<const FROM: u8>(
        &self,
        rows: Range<usize>,
        field: Field,
        forces: Option<*mut Vector<Wide<I>>>,
    ) {
        for row in rows {
            unsafe {
                let (mut particle, mut velocity) = self.state::<FROM>(row);
                let force = forces.map(|forces| &*forces.add(row));
                motion::predict((&mut particle, &mut velocity), self.origin, force, &field, &self.timing);
                self.put(row, particle, velocity);
            }
        }
    }

    /// Finds the rows near an obstacle without a branch, since which they are cannot be predicted, and then
    /// resolves those.
    #[inline(always)]
    unsafe fn collide(
        &self,
        rows: Range<usize>,
        form: Form,
        obstacle: &Obstacle<Wide<I>>,
        escape_speed: f32,
    ) {
        let (mut near, mut count) = ([0u8; CHUNK], 0);
        for row in rows.clone() {
            let (position, radius) =
                unsafe { ((*self.motions.add(row)).predicted, self.radii.add(row).read()) };
            near[count % CHUNK] = (row - rows.start) as u8;
            count += usize::from(Wide::<I>::any(obstacle.touch(form, position, radius).near));
        }
        // Two short loops overlap from row to row, where one long one would not.
        let near = near[..count].iter().map(|&offset| rows.start + usize::from(offset));
        let mut touches = [const { MaybeUninit::uninit() }; CHUNK];
        for (row, slot) in near.clone().zip(&mut touches) {
            let mut touch = unsafe {
                obstacle.touch(form, (*self.motions.add(row)).predicted, self.radii.add(row).read())
            };
            touch.near = touch.near & unsafe { self.particle(row) }.inverse_mass.is_positive();
            slot.write(touch);
        }
        let (h, moving) = (Wide::splat(self.timing.h), count > 0 && obstacle.may_move());
        for (row, touch) in near.zip(&touches) {
            // SAFETY: the loop above wrote a touch for each near row.
            let (Motion { velocity, predicted: position }, touch) =
                unsafe { (&mut *self.motions.add(row), touch.assume_init_ref()) };
            let surface_velocity = if moving {
                obstacle.velocity_under(*position, *velocity, h * Wide::splat(0.5))
            } else {
                Vector::zero()
            };
            contact::resolve(
                (position, velocity),
                touch,
                surface_velocity,
                obstacle.friction,
                (h, h * Wide::splat(escape_speed)),
            );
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
