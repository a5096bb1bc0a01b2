//! The colliders near one tile, laid out so that each lane meets its own actor's.
//!
//! The tree is asked about a roomy box, and again only when a collider changes or the tile leaves
//! that box. Each substep then keeps the colliders that meet the tile's exact bounds, so the room
//! costs little and changes no result.

use glam::Vec3;

use super::grid::{Grid, records};
use super::group::Group;
use super::simd::Isa;
use super::wide::Wide;
use crate::backend::Step;
use crate::collision::{Form, Obstacle, Passage, World};
use crate::id::Id;
use crate::math::{Bounds, Real, Vector};

/// The room around a tile: this share of its longest side, and so many metres more.
const ROOM: (f32, f32) = (0.125, 0.05);
/// Colliders that a tile can meet before it allocates.
const RESERVED: usize = 4;

#[derive(Clone, Copy)]
#[repr(C)]
struct Reach<R> {
    low: Vector<R>,
    high: Vector<R>,
}
records!(Reach);

/// Sorts into the order in which a lane meets its colliders.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Found {
    form: Form,
    lane: usize,
    id: Id,
    key: usize,
}

pub struct Nearby {
    /// The world's version when it was last asked.
    version: Option<u64>,
    /// The box that it was asked about.
    reach: Grid<Reach<f32>>,
    found: Vec<Found>,
    /// A row holds at most one collider for each lane, all of one form.
    passages: Grid<Passage<f32>>,
    passage_forms: Vec<Form>,
    /// The rows that matter in this substep.
    obstacles: Grid<Obstacle<f32>>,
    obstacle_forms: Vec<Form>,
}

impl Nearby {
    pub fn new(width: usize, collider_count: usize) -> Self {
        let rows = collider_count.min(RESERVED);
        Self {
            version: None,
            reach: Grid::new(width, width),
            found: Vec::with_capacity(rows * width),
            passages: Grid::new(rows * width, width),
            passage_forms: Vec::with_capacity(rows),
            obstacles: Grid::new(rows * width, width),
            obstacle_forms: Vec::with_capacity(rows),
        }
    }

    pub fn invalidate(&mut self) {
        self.version = None;
    }

    pub fn pairs(&self) -> usize {
        self.found.len()
    }

    /// The colliders, at a share `t` of the step, that particles between `low` and `high` may touch.
    #[inline(always)]
    pub fn obstacles<I: Isa>(
        &mut self,
        group: &Group,
        [low, high]: [Vector<Wide<I>>; 2],
        step: &Step,
        t: f32,
    ) -> (&[Form], &[Obstacle<Wide<I>>]) {
        let radius = Vector::all(group.uniforms.row::<I>(0).widest_radius);
        let (low, high) = (low - radius, high + radius);
        let reach = self.reach.row_mut::<I>(0);
        let escaped = Wide::<I>::any((reach.low - low).max(high - reach.high).max_element().is_positive());
        if escaped || self.version != Some(step.world.version()) {
            let room = Vector::all((high - low).max_element() * Wide::splat(ROOM.0) + Wide::splat(ROOM.1));
            *reach = Reach { low: low - room, high: high + room };
            self.search(group, step.world, I::WIDTH);
        }
        self.obstacle_forms.clear();
        for (row, &form) in self.passage_forms.iter().enumerate() {
            let passage = self.passages.row::<I>(row);
            let present = passage.meets(low, high);
            if Wide::<I>::any(present) {
                let obstacle = passage.at(Wide::splat(t), Wide::splat(1.0 / step.dt), present);
                *self.obstacles.row_mut::<I>(self.obstacle_forms.len()) = obstacle;
                self.obstacle_forms.push(form);
            }
        }
        let count = self.obstacle_forms.len();
        // SAFETY: those rows exist, and the borrow of `self` keeps them still.
        (&self.obstacle_forms, unsafe { std::slice::from_raw_parts(self.obstacles.rows::<I>(count), count) })
    }

    #[inline(never)]
    fn search(&mut self, group: &Group, world: &World, width: usize) {
        self.version = Some(world.version());
        self.found.clear();
        for (lane, member) in group.members() {
            let Reach { low, high } = self.reach.get(lane);
            let bounds = Bounds { low: Vec3::from(low).as_dvec3(), high: Vec3::from(high).as_dvec3() };
            world.query(&bounds.shifted(member.origin.as_dvec3()), |key| {
                let placed = world.get(key);
                self.found.push(Found { form: placed.collider.shape.form, lane, id: placed.id, key });
            });
        }
        self.found.sort_unstable();

        let same_lane = |a: &Found, b: &Found| a.lane == b.lane;
        let by_form = self.found.chunk_by(|a, b| a.form == b.form);
        self.passage_forms.clear();
        for alike in by_form.clone() {
            let rows = alike.chunk_by(same_lane).map(<[Found]>::len).max().unwrap_or(0);
            self.passage_forms.extend(std::iter::repeat_n(alike[0].form, rows));
        }
        let rows = self.passage_forms.len();
        if rows * width > self.passages.cells() {
            (self.passages, self.obstacles) =
                (Grid::new(2 * rows * width, width), Grid::new(2 * rows * width, width));
        }
        if group.in_lanes() {
            let absent = Passage { low: Vec3::MAX.into(), ..Passage::default() };
            (0..rows).for_each(|row| self.passages.fill_row(row, absent));
        }
        for of_lane in by_form.flat_map(|alike| alike.chunk_by(same_lane)) {
            let Found { form, lane, .. } = of_lane[0];
            let Some(member) = &group.members[lane] else { continue };
            for (row, found) in (self.passage_forms.partition_point(|&other| other < form)..).zip(of_lane) {
                let passage = world.get(found.key).passage(member.origin.as_dvec3(), member.friction);
                match group.in_lanes() {
                    true => self.passages.set(row * width + lane, passage),
                    false => self.passages.fill_row(row, passage),
                }
            }
        }
    }
}
