//! The pass over a tile's particles that lies between two substeps: it ends one, with its contacts,
//! and starts the next, so that each particle is loaded once.

use std::ops::Range;
use std::sync::atomic::Ordering;

use super::group::Group;
use super::layout::Layout;
use super::simd::{Isa, Wide};
use crate::backend::Step;
use crate::constraint::contact;
use crate::math::{Real, Vector};

/// Takes a tile from the end of substep `ended - 1`, if any, to the start of substep `ended`, if any.
///
/// # Safety
/// The group must have layout `L` and be prepared for `step`, and nothing else may be using the tile.
#[inline(always)]
pub unsafe fn advance<I: Isa, L: Layout<I>>(group: &Group, tile: usize, ended: usize, step: &Step) {
    let slots = group.slots_of(tile);
    let rows = slots.start / L::STEP..slots.end.div_ceil(L::STEP);
    let (timing, field) = (step.timing, step.fields.get(ended).copied());
    let (points, origin) = (group.points.floats(), group.uniforms.row::<I>(0).origin);
    let motions = group.motions.rows::<I>(rows.end);
    let (radii, starts) = (group.radii.rows::<I>(rows.end), group.starts.rows::<I>(rows.end));
    let forces = group.forces.as_ref().filter(|_| group.forced).map(|forces| forces.rows::<I>(rows.end));
    let mut nearby = group.nearby.get(tile).filter(|_| ended > 0).map(|nearby| nearby.lock());
    let (forms, obstacles) = match &mut nearby {
        Some(nearby) => {
            // SAFETY: the slots are the tile's.
            let bounds = unsafe { L::bounds(points, slots.clone()) };
            nearby.obstacles::<I>(group, bounds, step, ended as f32 / step.fields.len() as f32)
        }
        None => Default::default(),
    };
    let limits = (Wide::splat(timing.h), Wide::splat(timing.h * step.escape_speed));
    let mut checksum = Wide::<I>::zero();

    for row in rows {
        // SAFETY: every grid has this row, and it belongs to the tile.
        unsafe {
            let slot = |lane| row * L::STEP + lane;
            let (mut particle, mut motion) = (L::load(points, slot), motions.add(row).read());
            if ended == 0 {
                starts.add(row).write(particle.position);
            } else {
                motion.correct(particle.position, &timing);
            }
            for (&form, obstacle) in forms.iter().zip(obstacles) {
                let free = particle.inverse_mass.is_positive();
                if let Some(touch) = obstacle.touch(form, particle.position, radii.add(row).read(), free) {
                    let surface_velocity = obstacle.velocity_at(particle.position);
                    let state = (&mut particle.position, &mut motion.velocity);
                    contact::resolve(state, &touch, surface_velocity, obstacle.friction, limits);
                }
            }
            if let Some(field) = &field {
                #[expect(
                    clippy::manual_map,
                    reason = "a closure might not be inlined, and would lack the instruction set"
                )]
                let force = match forces {
                    Some(forces) => Some(forces.add(row).read()),
                    None => None,
                };
                motion.predict(&mut particle, origin, force, field, &timing);
            } else {
                motion.finish(&timing);
                let Vector { x, y, z } = particle.position + motion.velocity;
                checksum = checksum + (x + y + z);
            }
            L::store(points, slot, particle);
            motions.add(row).write(motion);
        }
    }

    let faults = !Wide::<I>::bits(checksum.is_finite()) & ((1 << I::WIDTH) - 1);
    if faults != 0 {
        group.faults.fetch_or(faults, Ordering::Relaxed);
    }
    if group.gripped {
        // SAFETY: the slots are the tile's.
        unsafe { carry(group, slots, ended, step.fields.len()) };
    }
}

/// Puts attached particles where their bodies will be when the next substep ends, or after the last
/// gives them their velocity.
///
/// # Safety
/// Nothing else may be using `slots`.
#[inline(never)]
unsafe fn carry(group: &Group, slots: Range<usize>, ended: usize, substeps: usize) {
    for (lane, member) in group.members() {
        for grip in &member.grips {
            let first = grip.holds.partition_point(|hold| (hold.slot as usize) < slots.start);
            let mut holds =
                grip.holds[first..].iter().take_while(|hold| (hold.slot as usize) < slots.end).peekable();
            // A body that stands still needs its particles placed once.
            if holds.peek().is_none() || (ended > 0 && grip.sweep.is_still()) {
                continue;
            }
            let pose = grip.sweep.at(substeps.min(ended + 1) as f64 / substeps as f64);
            for hold in holds {
                let cell = group.cell(hold.slot as usize, lane);
                // SAFETY: the cell's slot is among `slots`.
                unsafe {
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
}
