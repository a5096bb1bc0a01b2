//! The colliders near one tile, laid out so that each lane meets its own actor's.
//!
//! The tree is asked about a roomy box, and again only when a collider changes or the tile leaves
//! that box. Each substep then keeps the colliders that meet the tile's exact bounds, so the room
//! costs little and changes no result.

use super::grid::Grid;
use super::group::Group;
use super::simd::Isa;
use super::wide::Wide;
use crate::backend::Step;
use crate::collision::{Form, Obstacle, Passage, Role, World};
use crate::id::Id;
use crate::math::{Bounds, Reach, Real};

/// The room around a tile: this share of its longest side, and so many metres more.
const ROOM: (f32, f32) = (0.125, 0.05);
/// Colliders that a tile can meet before it allocates.
const RESERVED: usize = 4;

/// What colliders that share a row have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    zone: bool,
    form: Form,
    /// A geometry has a row to itself.
    geometry: Option<Id>,
}

/// Sorts into the order in which a lane meets its colliders.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Found {
    rank: Rank,
    lane: usize,
    id: Id,
    key: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Solids that need no [`Encounter`](super::encounter::Encounter) unless something is fast.
    Plain,
    Special,
    Zone,
}

pub struct Nearby {
    /// The world's version when it was last asked.
    version: Option<u64>,
    /// The box that it was asked about.
    reach: Grid<Reach<f32>>,
    found: Vec<Found>,
    /// A row holds at most one collider for each lane.
    passages: Grid<Passage<f32>>,
    rows: Vec<(Form, Purpose)>,
    /// For each row, each member's collider.
    keys: Vec<Option<usize>>,
    /// The rows that matter in this substep.
    present: Vec<usize>,
    obstacles: Grid<Obstacle<f32>>,
}

/// The colliders that matter in one substep.
pub struct Near<'a, I: Isa> {
    nearby: Option<&'a Nearby>,
    obstacles: &'a [Obstacle<Wide<I>>],
}

impl<I: Isa> Default for Near<'_, I> {
    fn default() -> Self {
        Self { nearby: None, obstacles: &[] }
    }
}

impl<'a, I: Isa> Near<'a, I> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.obstacles.is_empty()
    }

    /// Each with its row.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, &'a Obstacle<Wide<I>>, Form, Purpose)> {
        let (present, rows) =
            self.nearby.map_or((&[][..], &[][..]), |nearby| (&nearby.present, &nearby.rows));
        present.iter().zip(self.obstacles).map(|(&row, obstacle)| (row, obstacle, rows[row].0, rows[row].1))
    }

    #[inline(always)]
    pub fn passage(&self, row: usize) -> &'a Passage<Wide<I>> {
        self.nearby.expect("there is a row").passages.row::<I>(row)
    }

    #[inline(always)]
    pub fn keys(&self, row: usize) -> &'a [Option<usize>] {
        let Nearby { keys, rows, .. } = self.nearby.expect("there is a row");
        let members = keys.len() / rows.len();
        &keys[row * members..][..members]
    }
}

impl Nearby {
    pub fn new(width: usize, collider_count: usize) -> Self {
        let rows = collider_count.min(RESERVED);
        Self {
            version: None,
            reach: Grid::new(width, width),
            found: Vec::with_capacity(rows * width),
            passages: Grid::new(rows * width, width),
            rows: Vec::with_capacity(rows),
            keys: Vec::with_capacity(rows * width),
            present: Vec::with_capacity(rows),
            obstacles: Grid::new(rows * width, width),
        }
    }

    pub fn invalidate(&mut self) {
        self.version = None;
    }

    pub fn pairs(&self) -> usize {
        self.found.len()
    }

    /// The colliders that meet `reach`, after `ended` substeps. Triggers and those that yield are not among them.
    #[inline(always)]
    pub fn obstacles<I: Isa>(
        &mut self,
        group: &Group,
        reach: Reach<Wide<I>>,
        step: &Step,
        ended: usize,
    ) -> Near<'_, I> {
        let roomy = self.reach.row_mut::<I>(0);
        let escaped =
            Wide::<I>::any((roomy.low - reach.low).max(reach.high - roomy.high).max_element().is_positive());
        if escaped || self.version != Some(step.world.version()) {
            *roomy = reach
                .grown((reach.high - reach.low).max_element() * Wide::splat(ROOM.0) + Wide::splat(ROOM.1));
            self.search(group, step.world);
            self.lay_out(group, step.world, I::WIDTH);
        }
        self.present.clear();
        for row in 0..self.rows.len() {
            let passage = self.passages.row::<I>(row);
            let present = passage.reach.meets(&reach);
            if Wide::<I>::any(present) {
                let obstacle =
                    passage.at(Wide::splat(step.share(ended)), Wide::splat(1.0 / step.dt), present);
                *self.obstacles.row_mut::<I>(self.present.len()) = obstacle;
                self.present.push(row);
            }
        }
        let count = self.present.len();
        // SAFETY: those rows exist, and the borrow of `self` keeps them still.
        Near {
            nearby: Some(self),
            obstacles: unsafe { std::slice::from_raw_parts(self.obstacles.rows::<I>(count), count) },
        }
    }

    #[inline(never)]
    fn search(&mut self, group: &Group, world: &World) {
        self.version = Some(world.version());
        self.found.clear();
        for (lane, member) in group.members() {
            world.query(
                &Bounds::from(self.reach.get(lane)).shifted(member.origin.as_dvec3()),
                |key, placed| {
                    let (id, collider, form) = (placed.id, &placed.collider, placed.collider.shape.form);
                    if collider.role != Role::Trigger && !placed.yields() && member.may_meet(collider) {
                        let geometry = (form == Form::Geometry).then_some(id);
                        let rank = Rank { zone: collider.role != Role::Solid, form, geometry };
                        self.found.push(Found { rank, lane, id, key });
                    }
                },
            );
        }
        self.found.sort_unstable();
    }

    #[inline(never)]
    fn lay_out(&mut self, group: &Group, world: &World, width: usize) {
        let same_lane = |a: &Found, b: &Found| a.lane == b.lane;
        let by_rank = self.found.chunk_by(|a, b| a.rank == b.rank);
        let rows_of = |alike: &[Found]| alike.chunk_by(same_lane).map(<[Found]>::len).max().unwrap_or(0);
        let (rows, members) = (by_rank.clone().map(rows_of).sum::<usize>(), group.members.len());
        self.passages.fit(rows * width);
        self.obstacles.fit(rows * width);
        if group.in_lanes() {
            (0..rows).for_each(|row| {
                self.passages.fill_row(row, Passage { reach: Reach::empty(), ..Passage::default() })
            });
        }
        self.rows.clear();
        self.keys.clear();
        self.keys.resize(rows * members, None);
        for alike in by_rank {
            let (first, Rank { zone, form, .. }) = (self.rows.len(), alike[0].rank);
            let purpose = match form {
                _ if zone => Purpose::Zone,
                Form::Round | Form::Taper | Form::Box | Form::Plane => Purpose::Plain,
                Form::HollowRound | Form::HollowBox | Form::Geometry => Purpose::Special,
            };
            self.rows.resize(first + rows_of(alike), (form, purpose));
            for (row, &Found { lane, key, .. }) in
                alike.chunk_by(same_lane).flat_map(|of_lane| (first..).zip(of_lane))
            {
                let (Some(member), placed) = (&group.members[lane], world.get(key)) else { continue };
                let law = member.coats.common().material.against(&placed.collider.coat.material);
                if !zone
                    && (member.is_choosy()
                        || member.tallies(placed)
                        || law.restitution + law.stickiness > 0.0)
                {
                    self.rows[row].1 = Purpose::Special;
                }
                self.keys[row * members + lane] = Some(key);
                let passage = placed.course.passage(member.origin.as_dvec3(), law);
                match group.in_lanes() {
                    true => self.passages.set(row * width + lane, passage),
                    false => self.passages.fill_row(row, passage),
                }
            }
        }
    }
}
