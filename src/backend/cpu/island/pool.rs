//! An island's particles in one set of arrays, as paths through the present substep, with the boxes around them.
//!
//! Contacts change only the travels, which are small numbers and so keep their precision.

use std::sync::atomic::Ordering::Relaxed;

use glam::Vec4;

use super::{Part, Scene};
use crate::backend::Step;
use crate::backend::cpu::grid::Grid;
use crate::backend::cpu::group::Group;
use crate::backend::cpu::layout::{Gathered, Layout};
use crate::backend::cpu::rows::Rows;
use crate::backend::cpu::simd::{Isa, kernel};
use crate::backend::cpu::wide::{Mask, Wide};
use crate::blueprint::{ByLeaf, LEAF, TILE};
use crate::collision::Cone;
use crate::collision::cage::LEAST_RADIUS;
use crate::collision::pairing::MARGIN;
use crate::constraint::Particle;
use crate::math::{Reach, Real, Vector};

pub const LEAVES: usize = TILE / LEAF;
/// A particle that contacts have moved by this share of its radius may have met something that a search passed over.
pub const STIR: f32 = 0.75;

/// A vector and one more number for each particle.
pub struct Quads(Grid<Particle<f32>>);

/// Every unsafe method must be given indices that exist, and that nothing else is writing.
impl Quads {
    #[inline(always)]
    pub unsafe fn gather<I: Isa>(&self, index: impl Fn(usize) -> usize) -> (Vector<Wide<I>>, Wide<I>) {
        // SAFETY: the caller's promise.
        let record = unsafe { <Gathered as Layout<I>>::load(self.0.floats(), index) };
        (record.position, record.inverse_mass)
    }

    #[inline(always)]
    unsafe fn put<I: Isa>(&self, first: usize, position: Vector<Wide<I>>, inverse_mass: Wide<I>) {
        // SAFETY: the caller's promise.
        unsafe {
            <Gathered as Layout<I>>::store(
                self.0.floats(),
                |lane| first + lane,
                Particle { position, inverse_mass },
            )
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Vec4 {
        assert!(index < self.0.cells());
        // SAFETY: it is in range; a grid one cell wide is an aligned array of records.
        unsafe { self.0.floats().cast::<Vec4>().add(index).read() }
    }

    /// # Safety
    /// Nothing else may use any of them while the slice lives.
    #[expect(clippy::mut_from_ref, reason = "the caller has them to itself")]
    #[inline(always)]
    pub unsafe fn all(&self) -> &mut [Vec4] {
        // SAFETY: the caller's promise; a grid one cell wide is an aligned array of records.
        unsafe { std::slice::from_raw_parts_mut(self.0.floats().cast(), self.0.cells()) }
    }
}

/// A party's particles are padded to whole leaves by repeating the last.
pub struct Pool {
    /// With the radius.
    pub starts: Quads,
    /// With the inverse mass.
    pub travels: Quads,
    /// With how far contacts have moved it since it was last searched.
    pub velocities: Quads,
    /// The velocity that the substep began with.
    pub incoming: Quads,
    /// Around the path of each particle, edge and triangle.
    pub boxes: [Grid<Reach<f32>>; 3],
    /// Around those of each leaf, with room for `LEAVES` in every tile; and around those of each tile.
    pub leaves: Grid<Reach<f32>>,
    pub tiles: Grid<Reach<f32>>,
    /// Around the normals of each leaf's triangles, at the end of the substep.
    pub cones: Grid<Cone<f32>>,
    /// Around the travels of each tile's particles: in the last substep, and so far in this one.
    pub spreads: [Grid<Reach<f32>>; 2],
}

/// Every unsafe method must be given a gathered group, and a tile that nothing else is using there or here.
// SAFETY, of every block: that promise.
impl Pool {
    pub fn new(width: usize) -> Self {
        let [starts, travels, velocities, incoming] = [(); 4].map(|()| Quads(Grid::new(0, 1)));
        let (boxes, leaves) = ([(); 3].map(|()| Grid::new(0, width)), Grid::new(0, width));
        Self {
            starts,
            travels,
            velocities,
            incoming,
            boxes,
            leaves,
            tiles: Grid::new(0, 1),
            cones: Grid::new(0, 1),
            spreads: [(); 2].map(|()| Grid::new(0, 1)),
        }
    }

    /// Makes room for so many particles, edges and triangles, and tiles.
    pub fn fit(&mut self, counts: [usize; 3], tiles: usize) {
        for quads in [&mut self.starts, &mut self.travels, &mut self.velocities, &mut self.incoming] {
            quads.0.fit(counts[0]);
        }
        self.boxes.iter_mut().zip(counts).for_each(|(boxes, count)| boxes.fit(count));
        self.leaves.fit(tiles * LEAVES);
        self.tiles.fit(tiles);
        self.cones.fit(tiles * LEAVES);
        self.spreads.iter_mut().for_each(|spreads| spreads.fit(tiles));
    }

    /// Before the substep's constraints have been turned into velocity.
    #[inline(always)]
    pub unsafe fn note_incoming<I: Isa>(&self, group: &Group, tile: usize, first: usize) {
        let rows = unsafe { Rows::<I, Gathered>::new(group, tile) };
        for row in rows.all() {
            unsafe {
                self.incoming.put(first + row * I::WIDTH, rows.motion(row).velocity, Wide::<I>::zero())
            };
        }
    }

    /// From the `COLLIDED` state.
    #[inline(always)]
    pub unsafe fn fill<I: Isa>(
        &self,
        group: &Group,
        (tile, in_island): (usize, usize),
        part: &Part,
        step: &Step,
    ) {
        let mut spreads = [Reach::<Wide<I>>::empty(); 2];
        let (rows, first) = (unsafe { Rows::<I, Gathered>::new(group, tile) }, part.firsts[0]);
        let least_radius = Wide::splat(if part.surface { LEAST_RADIUS } else { 0.0 });
        for row in rows.all() {
            unsafe {
                let (start, motion, index) = (rows.previous(row), *rows.motion(row), first + row * I::WIDTH);
                let (travel, inverse_mass) = (motion.predicted - start, rows.particle(row).inverse_mass);
                let carried = travel * Wide::splat(step.timing.inverse_h);
                let last = start - self.starts.gather::<I>(|lane| index + lane).0;
                for (spread, travel) in std::iter::zip(&mut spreads, [last, travel]) {
                    let (filled, Reach { low, high }) =
                        (rows.filled(row), spread.union(Reach { low: travel, high: travel }));
                    *spread = Reach {
                        low: Vector::select(filled, low, spread.low),
                        high: Vector::select(filled, high, spread.high),
                    };
                }
                self.starts.put(index, start, rows.radius(row).max(least_radius));
                self.travels.put(index, travel, inverse_mass);
                let velocity = Vector::select(inverse_mass.is_positive(), motion.velocity, carried);
                self.velocities.put(index, velocity, Wide::<I>::zero());
            }
        }
        for (grid, spread) in std::iter::zip(&self.spreads, spreads) {
            let spread = spread.across();
            unsafe { grid.edit_shared(in_island, |old| *old = spread) };
        }
        let end = first + rows.slots.end;
        for Quads(grid) in [&self.starts, &self.travels, &self.velocities] {
            for index in end..end.next_multiple_of(LEAF) {
                unsafe { grid.edit_shared(index, |record| *record = grid.get(end - 1)) };
            }
        }
    }

    /// Back to the `COLLIDED` state, with the positions in `points` too.
    #[inline(always)]
    pub unsafe fn drain<I: Isa>(&self, group: &Group, tile: usize, first: usize) {
        let rows = unsafe { Rows::<I, Gathered>::new(group, tile) };
        for row in rows.all() {
            unsafe {
                let (index, motion) = (|lane| first + row * I::WIDTH + lane, *rows.motion(row));
                let inverse_mass = rows.particle(row).inverse_mass;
                let (free, end) =
                    (inverse_mass.is_positive(), rows.previous(row) + self.travels.gather::<I>(index).0);
                let velocity = Vector::select(free, self.velocities.gather::<I>(index).0, motion.velocity);
                rows.put(
                    row,
                    Particle { position: Vector::select(free, end, motion.predicted), inverse_mass },
                    velocity,
                );
            }
        }
    }
}

/// The boxes of one leaf, as they are made.
struct Fitting<'a, I: Isa> {
    pool: &'a Pool,
    part: &'a Part,
    /// How far the party's material reaches.
    reach: Wide<I>,
    again: bool,
    all: Reach<Wide<I>>,
    stirred: Mask<I>,
}

// SAFETY, of every block: the promise that `Scene::fit` asks for, and a leaf's elements are padded to whole vectors.
impl<I: Isa> Fitting<'_, I> {
    #[inline(always)]
    unsafe fn around(&mut self, slot: impl Fn(usize) -> usize + Copy) -> Reach<Wide<I>> {
        let index = |lane| self.part.firsts[0] + slot(lane);
        let ((start, radius), (travel, _)) =
            unsafe { (self.pool.starts.gather(index), self.pool.travels.gather(index)) };
        if self.again {
            let moved = unsafe { self.pool.velocities.gather::<I>(index).1 };
            self.stirred = self.stirred | (radius * Wide::splat(STIR)).lt(moved);
        }
        Reach::between(start, start + travel).grown(radius * Wide::splat(1.0 + MARGIN) + self.reach)
    }

    /// `kind` is one less than an element's corners, and `first` the first of a vector of them in the party.
    #[inline(always)]
    unsafe fn keep(&mut self, kind: usize, first: usize, reach: Reach<Wide<I>>) {
        let row = (self.part.firsts[kind] + first) / I::WIDTH;
        unsafe { self.pool.boxes[kind].rows::<I>(row + 1).add(row).write(reach) };
        self.all = self.all.union(reach);
    }

    #[inline(always)]
    unsafe fn cone(&self, triangles: &ByLeaf<3>, leaf: usize) -> Cone<f32> {
        let mut around = Reach::<Wide<I>>::empty();
        for first in triangles.run(leaf).step_by(I::WIDTH) {
            let (corners, mut ends) = (&triangles.corners[first..first + I::WIDTH], [Vector::zero(); 3]);
            for (corner, end) in ends.iter_mut().enumerate() {
                let index = |lane: usize| self.part.firsts[0] + corners[lane][corner] as usize;
                *end =
                    unsafe { self.pool.starts.gather::<I>(index).0 + self.pool.travels.gather::<I>(index).0 };
            }
            let normal = (ends[1] - ends[0]).cross(ends[2] - ends[0]);
            let normal = normal * Wide::one().div_or_zero(normal.length());
            around = around.union(Reach { low: normal, high: normal });
        }
        Cone::around(around.across())
    }

    #[expect(clippy::needless_range_loop, reason = "a corner is a column of the slots")]
    #[inline(always)]
    unsafe fn elements<const N: usize>(&mut self, elements: &ByLeaf<N>, leaf: usize) {
        for first in elements.run(leaf).step_by(I::WIDTH) {
            let (corners, mut reach) = (&elements.corners[first..first + I::WIDTH], Reach::empty());
            for corner in 0..N {
                reach = reach.union(unsafe { self.around(|lane| corners[lane][corner] as usize) });
            }
            unsafe { self.keep(N - 1, first, reach) };
        }
    }
}

impl Scene<'_> {
    /// Makes a tile's boxes; `again` after contacts have moved its particles.
    ///
    /// # Safety
    /// Nothing may be writing the party's particles in the pool, or using the tile's boxes.
    #[inline(never)]
    pub(super) unsafe fn fit<I: Isa>(&self, index: usize, again: bool) {
        kernel!(I, self.fit_leaves::<I>(index, again));
    }

    #[inline(always)]
    unsafe fn fit_leaves<I: Isa>(&self, index: usize, again: bool) {
        let (pool, tile) = (&self.island.pool, &self.island.tiles[index]);
        let (part, group) = (&self.island.parts[tile.of.party], self.group(tile.of.party));
        let reach = Wide::splat(self.member(tile.of.party).coats.common().material.reach());
        let (slots, mut whole, mut stirred) = (group.slots_of(tile.of.tile), Reach::empty(), 0);
        for leaf in slots.start / LEAF..slots.end.div_ceil(LEAF) {
            let mut fitting =
                Fitting::<I> { pool, part, reach, again, all: Reach::empty(), stirred: Mask::from_bits(0) };
            // SAFETY: the caller's promise; the pool has whole leaves.
            unsafe {
                for first in (leaf * LEAF..(leaf + 1) * LEAF).step_by(I::WIDTH) {
                    let reach = fitting.around(|lane| first + lane);
                    fitting.keep(0, first, reach);
                }
                if part.surface {
                    fitting.elements(&group.blueprint.elements().edges, leaf);
                    fitting.elements(&group.blueprint.elements().triangles, leaf);
                    if part.self_collides {
                        let cone = fitting.cone(&group.blueprint.elements().triangles, leaf);
                        pool.cones.edit_shared(index * LEAVES + leaf % LEAVES, |old| *old = cone);
                    }
                }
                let around = fitting.all.across();
                pool.leaves.edit_shared(index * LEAVES + leaf % LEAVES, |reach| *reach = around);
                whole = whole.union(around);
            }
            stirred |= u32::from(Wide::<I>::any(fitting.stirred)) << (leaf % LEAVES);
        }
        // SAFETY: the caller's promise.
        unsafe { pool.tiles.edit_shared(index, |reach| *reach = whole) };
        tile.stirred.store(stirred, Relaxed);
    }
}
