//! Steps the actors and bodies of a [`Coupling`] together.
//!
//! In each substep every actor solves its constraints and meets the colliders as it would alone. Its particles are
//! then copied to the island's [`Pool`], where contacts are searched for in parallel and solved, with the ties, by
//! one thread in a fixed order. Nothing is kept from one step to the next.

mod candidates;
mod contact;
mod dents;
mod pile;
mod pool;
mod search;
mod snag;
mod ties;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use parking_lot::{Mutex, RwLock};
use pile::Pile;
use pool::Pool;
use search::Finds;

use super::TILES_TO_SPLIT;
use super::advance::Part as Half;
use super::clock::Clock;
use super::encounter::{Encounter, Openings, Treatment};
use super::grid::spread;
use super::group::Group;
use super::layout::Gathered;
use super::member::Member;
use super::rows::{COLLIDED, Rows};
use super::simd::{Isa, kernel};
use super::substeps::{constrain, pass};
use super::team::Worker;
use super::wide::Wide;
use crate::backend::{Approach, Coupling, Pace, Step, TileOf};
use crate::blueprint::LEAF;
use crate::collision::{Course, Form, Passage};
use crate::id::Id;
use crate::math::Real;

/// Roughly the nanoseconds that a particle's substep takes in the pool, as a ball and as part of a surface.
const POOL_WORK: [f32; 2] = [10.0, 60.0];

/// One of the coupling's parties.
struct Part {
    group: usize,
    /// Where its particles, edges and triangles start in the pool.
    firsts: [usize; 3],
    first_tile: usize,
    surface: bool,
    snags: bool,
    self_collides: bool,
}

struct Tile {
    of: TileOf,
    /// Its ranges of the coupling's lists.
    pairs: Range<usize>,
    approaches: Range<usize>,
    /// Whether any search looks at it.
    searched: bool,
    /// Whether the pile has moved any of its particles in this substep.
    moved: AtomicBool,
    /// One bit for each leaf that has moved too far for the last search to hold.
    stirred: AtomicU32,
}

pub struct Island {
    pub coupling: RwLock<Coupling>,
    pub pace: Pace,
    parts: Vec<Part>,
    tiles: Vec<Tile>,
    /// At least one for each tile.
    finds: Vec<Mutex<Finds>>,
    pool: Pool,
    pile: Mutex<Pile>,
    /// Roughly the nanoseconds that the coming step will take.
    pub work: f32,
}

/// What a job of an island may read.
#[derive(Clone, Copy)]
struct Scene<'a> {
    island: &'a Island,
    groups: &'a [Group],
    step: &'a Step<'a>,
    /// The substeps done, the present one included.
    ended: usize,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    fn group(&self, party: usize) -> &'a Group {
        &self.groups[self.island.parts[party].group]
    }

    #[inline(always)]
    fn member(&self, party: usize) -> &'a Member {
        self.group(party).members[0].as_ref().expect("an island's groups are gathered")
    }

    /// A collider's motion as a party sees it, and the shares of it at which the substep starts and ends.
    fn passage(&self, coupling: &Coupling, approach: &Approach) -> (Passage<f32>, [f32; 2]) {
        let (placed, member) = (self.step.world.get(approach.key), self.member(approach.tile.party));
        let law = member.coats.common().material.against(&placed.collider.coat.material);
        let (course, shares) = match approach.body {
            Some(body) => (Course::new(&placed.collider, &coupling.bodies[body].1.stride), [0.0, 1.0]),
            None => (placed.course, [self.ended - 1, self.ended].map(|ended| self.step.share(ended))),
        };
        (course.passage(member.origin.as_dvec3(), law), shares)
    }

    /// Takes a tile past the colliders that yield.
    ///
    /// # Safety
    /// The tile must be in the `COLLIDED` state, and nothing else may be using it.
    #[inline(always)]
    unsafe fn meet_bodies<I: Isa>(&self, tile: &Tile, treatment: Treatment) {
        let (coupling, group, step) = (self.island.coupling.read(), self.group(tile.of.party), self.step);
        // SAFETY: the caller's promises.
        unsafe {
            let rows = Rows::<I, Gathered>::new(group, tile.of.tile);
            let reach = rows.reach(true).grown(group.uniforms.row::<I>(0).widest_reach * Wide::splat(3.0));
            for approach in
                coupling.approaches[tile.approaches.clone()].iter().filter(|near| near.body.is_some())
            {
                let form = step.world.get(approach.key).collider.shape.form;
                // What has an inside can push a particle out in the next substep.
                if treatment == Treatment::Guard && form != Form::Geometry {
                    continue;
                }
                let passage = spread::<I, Passage<f32>>(self.passage(&coupling, approach).0);
                let present = passage.reach.meets(&reach);
                if !Wide::<I>::any(present) {
                    continue;
                }
                let (obstacle, before) = (
                    &passage.at(Wide::one(), Wide::splat(step.timing.inverse_h), present),
                    passage.frame(Wide::zero()),
                );
                let (keys, body, ended) = (&[Some(approach.key)], approach.body, self.ended);
                let encounter = Encounter { form, obstacle, before, keys, body, treatment, ended, step };
                let ledger = &mut group.nearby[tile.of.tile].lock().1;
                for chunk in rows.chunks() {
                    let mut openings = Openings::new();
                    openings.open::<Gathered, COLLIDED>(&rows, chunk.clone(), step);
                    encounter.run(&rows, chunk, &openings, ledger);
                }
            }
        }
    }

    /// Ends a tile's own part of the substep, and copies it to the pool.
    ///
    /// # Safety
    /// Nothing else may be using the tile, in its group or in the pool.
    unsafe fn enter<I: Isa>(&self, index: usize) {
        let tile = &self.island.tiles[index];
        let (group, part) = (self.group(tile.of.party), &self.island.parts[tile.of.party]);
        group.nearby.get(tile.of.tile).into_iter().for_each(|nearby| nearby.lock().1.notes.clear());
        // SAFETY: the caller's promise.
        unsafe {
            kernel!(I, self.island.pool.note_incoming::<I>(group, tile.of.tile, part.firsts[0]));
            pass::<I, Gathered>(group, tile.of.tile, self.ended, Half::FirstHalf, self.step);
            if !tile.approaches.is_empty() {
                kernel!(I, self.meet_bodies::<I>(tile, Treatment::Note));
            }
            kernel!(I, self.island.pool.fill::<I>(group, (tile.of.tile, index), part, self.step));
        }
    }

    /// Copies a tile back from the pool, and starts its next substep.
    ///
    /// # Safety
    /// As for [`Self::enter`].
    unsafe fn leave<I: Isa>(&self, index: usize) {
        let tile = &self.island.tiles[index];
        let (group, moved) = (self.group(tile.of.party), tile.moved.swap(false, Relaxed));
        // SAFETY: the caller's promise.
        unsafe {
            if moved {
                let first = self.island.parts[tile.of.party].firsts[0];
                kernel!(I, self.island.pool.drain::<I>(group, tile.of.tile, first));
            }
            if !tile.approaches.is_empty() {
                kernel!(I, self.meet_bodies::<I>(tile, Treatment::Guard));
            }
            pass::<I, Gathered>(group, tile.of.tile, self.ended, Half::SecondHalf { moved }, self.step);
        }
    }
}

impl Island {
    pub fn new(width: usize) -> Self {
        Self {
            coupling: RwLock::default(),
            pace: Pace::default(),
            parts: Vec::new(),
            tiles: Vec::new(),
            finds: Vec::new(),
            pool: Pool::new(width),
            pile: Mutex::default(),
            work: 0.0,
        }
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// Prepares its groups and lays out the pool. Each party must be alone in its group, `group_of(actor)`. Returns the
    /// constraint solves to come.
    pub fn prepare(&mut self, groups: &mut [Group], group_of: impl Fn(Id) -> usize, step: &Step) -> u64 {
        let (coupling, step, mut solves) = (self.coupling.get_mut(), &step.at(&self.pace), 0);
        let mut firsts = [0; 3];
        self.parts.clear();
        self.tiles.clear();
        self.work = 0.0;
        for (index, party) in coupling.parties.iter().enumerate() {
            let (group, surface, snags) = (group_of(party.actor), party.surface, party.snags);
            self.parts.push(Part {
                group,
                firsts,
                first_tile: self.tiles.len(),
                surface,
                snags,
                self_collides: false,
            });
            groups[group].prepare(step);
            solves += groups[group].solves(step);
            let blueprint = &groups[group].blueprint;
            firsts[0] += blueprint.len().next_multiple_of(LEAF);
            if surface {
                firsts[1] += blueprint.elements().edges.corners.len();
                firsts[2] += blueprint.elements().triangles.corners.len();
            }
            self.work += groups[group].work
                + POOL_WORK[usize::from(surface)] * (blueprint.len() * step.fields.len()) as f32;
            for tile in 0..blueprint.tiling.tile_count() {
                let of = TileOf { party: index, tile };
                let (pairs, approaches) = (&coupling.pairs, &coupling.approaches);
                let pairs =
                    pairs.partition_point(|pair| pair[0] < of)..pairs.partition_point(|pair| pair[0] <= of);
                let approaches = approaches.partition_point(|near| near.tile < of)
                    ..approaches.partition_point(|near| near.tile <= of);
                let (searched, (moved, stirred)) = (snags && !approaches.is_empty(), Default::default());
                self.tiles.push(Tile { of, pairs, approaches, searched, moved, stirred });
            }
        }
        coupling.pairs.iter().for_each(|[a, b]| self.parts[a.party].self_collides |= a.party == b.party);
        for of in coupling.pairs.as_flattened() {
            self.tiles[self.parts[of.party].first_tile + of.tile].searched = true;
        }
        self.finds.resize_with(self.finds.len().max(self.tiles.len()), Default::default);
        self.pool.fit(firsts, self.tiles.len());
        self.pile.get_mut().prepare(self.parts.len(), firsts[0]);
        solves
    }

    /// # Safety
    /// The island and its groups must be prepared for `step`, at the width of `I`. Until this returns they may be used
    /// only by the workers of `worker`'s crew, each making this same call.
    pub unsafe fn run<I: Isa>(&self, groups: &[Group], step: &Step, worker: &mut Worker, clock: &Clock) {
        let step = &step.at(&self.pace);
        let (tiles, substeps) = (0..self.tiles.len(), step.fields.len());
        let (searches, surfaces) =
            (self.tiles.iter().any(|tile| tile.searched), self.parts.iter().any(|part| part.surface));
        let has_bodies = !self.coupling.read().bodies.is_empty();
        let is_large = |part: &Part| groups[part.group].blueprint.tiling.tile_count() >= TILES_TO_SPLIT;
        // SAFETY, of every job: `Worker::each` gives it to one worker, and starts no stage before the last has ended.
        // A job writes only to its own tile, but for the pile's, which is alone in its stage.
        worker.each(tiles.clone(), |index| {
            let TileOf { party, tile } = self.tiles[index].of;
            let group = &groups[self.parts[party].group];
            clock
                .time(&clock.particles, || unsafe { pass::<I, Gathered>(group, tile, 0, Half::Whole, step) });
        });
        for substep in 0..substeps {
            let scene = Scene { island: self, groups, step, ended: substep + 1 };
            worker.each(0..self.parts.len() + 1, |index| match self.parts.get(index) {
                Some(part) if is_large(part) => {}
                Some(part) => unsafe {
                    constrain::<I, Gathered>(&groups[part.group], substep, step, &mut Worker::alone(), clock)
                },
                None if has_bodies => {
                    self.coupling.write().bodies.iter_mut().for_each(|(_, body)| body.advance(substeps));
                }
                None => {}
            });
            for part in self.parts.iter().filter(|part| is_large(part)) {
                unsafe { constrain::<I, Gathered>(&groups[part.group], substep, step, worker, clock) };
            }
            // An element may have corners in other tiles, so its box must wait for them.
            let fit = |index: usize, surface| {
                if self.tiles[index].searched && self.parts[self.tiles[index].of.party].surface == surface {
                    clock.time(&clock.contacts, || unsafe { scene.fit::<I>(index, false) });
                }
            };
            worker.each(tiles.clone(), |index| {
                clock.time(&clock.particles, || unsafe { scene.enter::<I>(index) });
                fit(index, false);
            });
            if searches && surfaces {
                worker.each(tiles.clone(), |index| fit(index, true));
            }
            if searches {
                worker.each(tiles.clone(), |index| {
                    clock.time(&clock.contacts, || unsafe {
                        scene.search::<I>(&self.coupling.read(), index, false)
                    });
                });
            }
            worker.each(0..1, |_| {
                clock.time(&clock.contacts, || unsafe {
                    self.pile.lock().solve::<I>(scene, &mut self.coupling.write())
                });
            });
            worker.each(tiles.clone(), |index| {
                clock.time(&clock.particles, || unsafe { scene.leave::<I>(index) })
            });
        }
    }

    /// Gives the actors their tallies, once their groups have finished. Returns the contacts solved.
    pub fn finish(&mut self, groups: &mut [Group], step: &Step) -> u64 {
        let pile = self.pile.get_mut();
        for (part, tallies) in self.parts.iter().zip(&mut pile.tallies) {
            if let Some(member) = &mut groups[part.group].members[0] {
                tallies.drain(..).for_each(|tally| member.enter(tally, step.dt));
            }
        }
        pile.count
    }
}
