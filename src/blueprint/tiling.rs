//! The order in which the solve holds a blueprint's particles.
//!
//! A particle's place in that order is its *slot*. Each run of [`TILE`] slots is a *tile*: a compact
//! piece of the rest shape that fits the first-level cache and is the unit of work for a thread.
//! Slots follow from positions alone, so the order of a mesh's vertices and faces does not affect its motion.

use std::cmp::Ordering;

use glam::Vec3;

/// Particles in a tile. It decides the solve order, so it must not depend on the machine.
pub const TILE: usize = 512;
/// Particles in a *leaf*, which is not divided further, being about one SIMD vector.
pub const LEAF: usize = 16;

pub struct Tiling {
    slots: Vec<u32>,
    particles: Vec<u32>,
}

impl Tiling {
    pub fn new(positions: &[Vec3]) -> Self {
        // Adding zero makes -0 sort as 0 does.
        let mut points: Vec<(Vec3, u32)> =
            positions.iter().map(|&position| position + 0.0).zip(0..).collect();
        bisect(&mut points);
        let particles: Vec<u32> = points.iter().map(|point| point.1).collect();
        let mut slots = vec![0; particles.len()];
        for (slot, &particle) in (0..).zip(&particles) {
            slots[particle as usize] = slot;
        }
        Self { slots, particles }
    }

    /// The slot of each particle.
    pub fn slots(&self) -> &[u32] {
        &self.slots
    }

    /// The particle in each slot.
    pub fn particles(&self) -> &[u32] {
        &self.particles
    }

    pub fn tile_count(&self) -> usize {
        self.slots.len().div_ceil(TILE)
    }
}

/// A total order: by one axis, then by the others, and only where points coincide by index.
fn along(axis: usize) -> impl Fn(&(Vec3, u32), &(Vec3, u32)) -> Ordering {
    move |a, b| {
        let by = |offset: usize| a.0[(axis + offset) % 3].total_cmp(&b.0[(axis + offset) % 3]);
        by(0).then_with(|| by(1)).then_with(|| by(2)).then(a.1.cmp(&b.1))
    }
}

/// Sorts points into a k-d tree whose cuts fall between tiles, and then between leaves.
fn bisect(points: &mut [(Vec3, u32)]) {
    if points.len() <= LEAF {
        return points.sort_unstable_by(along(0));
    }
    let (low, high) =
        points.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), p| (low.min(p.0), high.max(p.0)));
    let axis = (high - low).max_position();
    let unit = if points.len() > TILE { TILE } else { LEAF };
    let cut = points.len().div_ceil(unit) / 2 * unit;
    points.select_nth_unstable_by(cut, along(axis));
    let (first, second) = points.split_at_mut(cut);
    bisect(first);
    bisect(second);
}
