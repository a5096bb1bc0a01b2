//! Any contact of particles with a collider: swept, with any material, against any shape, and measured.

use std::mem::MaybeUninit;
use std::ops::Range;

use glam::Vec3;

use super::grid::{lane_of, set_lane};
use super::group::Group;
use super::layout::Layout;
use super::ledger::{Kennel, Ledger, Noted, NotedRow, Notes};
use super::rows::{CHUNK, COLLIDED, Rows};
use super::simd::{Isa, kernel};
use super::wide::{Mask, Wide};
use crate::backend::{Step, Tally};
use crate::collision::cage::{Cage, LEAST_RADIUS, Probe};
use crate::collision::{self, Form, Frame, Obstacle, Placed, World};
use crate::constraint::contact::{self, Friction, Law, Terms, Touch};
use crate::math::{Real, Vector};
use crate::motion::Motion;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Treatment {
    Resolve,
    /// Also notes the particles that are near, for their island's contacts to lean on.
    ResolveAndNote,
    /// Resolves once more, without what may act only once in a substep.
    Recheck,
    /// Only notes them, since the collider yields and their island must solve the contacts.
    Note,
    /// Afterwards, only moves them out of such a collider, so that it is owed no impulse.
    Guard,
}

/// The velocity that the substep began with, and the haste.
type Opening<R> = (Vector<R>, R);

/// What a chunk's contacts need to know of its rows before any has acted.
pub struct Openings<I: Isa> {
    rows: [MaybeUninit<Opening<Wide<I>>>; CHUNK],
    pub top_haste: Wide<I>,
}

impl<I: Isa> Openings<I> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { rows: [const { MaybeUninit::uninit() }; CHUNK], top_haste: Wide::splat(f32::MIN) }
    }

    /// Opens a chunk: brings it into the `COLLIDED` state.
    ///
    /// # Safety
    /// The chunk must be one of `rows`', which nothing else is using.
    #[inline(always)]
    pub unsafe fn open<L: Layout<I>, const FROM: u8>(
        &mut self,
        rows: &Rows<I, L>,
        chunk: Range<usize>,
        step: &Step,
    ) {
        let (timing, mut top_haste) = (step.timing, self.top_haste);
        for (row, opening) in chunk.zip(&mut self.rows) {
            // SAFETY: the caller's promise.
            unsafe {
                let (particle, velocity) = rows.state::<FROM>(row, &timing);
                let haste = collision::haste(particle.position - rows.previous(row), rows.radius(row));
                opening.write((rows.motion(row).velocity, haste));
                top_haste = top_haste.max(haste);
                if FROM != COLLIDED {
                    *rows.motion(row) = Motion { velocity, predicted: particle.position };
                }
            }
        }
        self.top_haste = top_haste;
    }
}

/// Whether some member that has a collider in `keys` does not meet it alike with all its particles.
#[inline]
pub fn is_choosy(group: &Group, keys: &[Option<usize>]) -> bool {
    group.members().any(|(lane, member)| keys[lane].is_some() && member.is_choosy())
}

/// Of some lanes of a row, those whose particles meet their collider, and how.
#[inline(always)]
pub fn laws<I: Isa, L: Layout<I>>(
    rows: &Rows<I, L>,
    row: usize,
    lanes: Mask<I>,
    keys: &[Option<usize>],
    world: &World,
) -> (Mask<I>, Law<Wide<I>>) {
    let zero = Wide::zero();
    let friction = Friction { stick: zero, slide: zero };
    let (mut laws, mut bits) = (Law { friction, restitution: zero, stickiness: zero, reach: zero }, 0);
    for lane in lanes.lanes() {
        let (member, slot) = Rows::<I, L>::locate(row, lane);
        if let (Some(key), Some(member)) = (keys[member], &rows.group.members[member])
            && let Some(law) = member.law_with(&[slot], world.get(key))
        {
            set_lane::<I, Law<f32>>(&mut laws, lane, law);
            bits |= 1 << lane;
        }
    }
    (Mask::from_bits(bits), laws)
}

/// A row of colliders at the end of a substep.
pub struct Encounter<'a, I: Isa> {
    pub form: Form,
    pub obstacle: &'a Obstacle<Wide<I>>,
    /// Where they were when the substep began.
    pub before: Frame<Wide<I>>,
    /// Each member's collider. Those of a geometry are all the same.
    pub keys: &'a [Option<usize>],
    /// Its body in the island, if it yields.
    pub body: Option<usize>,
    pub treatment: Treatment,
    pub ended: usize,
    pub step: &'a Step<'a>,
}

/// One row's particles against one surface.
struct Graze<I: Isa> {
    row: usize,
    touch: Touch<Wide<I>>,
    law: Law<Wide<I>>,
    /// See `Terms::closing`.
    closing: Wide<I>,
    /// The surface's velocity by a change of shape.
    drift: Vector<Wide<I>>,
    incoming: Vector<Wide<I>>,
}

/// What is the same throughout a run.
struct Books<'a> {
    tallies: &'a mut [Vec<Tally>],
    notes: &'a mut Notes,
    /// For each member that tallies, its collider's centre of mass.
    hubs: [Option<Vec3>; 16],
    moving: bool,
    choosy: bool,
}

// SAFETY, of every block: the promise that `run` asks for.
impl<I: Isa> Encounter<'_, I> {
    /// # Safety
    /// `openings` must have opened the chunk.
    #[inline(never)]
    pub unsafe fn run<L: Layout<I>>(
        &self,
        rows: &Rows<I, L>,
        chunk: Range<usize>,
        openings: &Openings<I>,
        ledger: &mut Ledger,
    ) {
        let (group, world, mut hubs) = (rows.group, self.step.world, [None; 16]);
        for (lane, member) in group.members() {
            let placed = self.keys[lane].map(|key| world.get(key));
            hubs[lane] = placed
                .filter(|placed| self.body.is_none() && member.tallies(placed))
                .map(|placed| placed.mount.centre_at(self.step.share(self.ended), member.origin));
        }
        let Ledger { tallies, notes, cages } = ledger;
        let mut books = Books { tallies, notes, hubs, moving: false, choosy: is_choosy(group, self.keys) };
        match self.keys.iter().flatten().next().filter(|_| self.form == Form::Geometry) {
            None => kernel!(I, self.meet_shapes(rows, chunk, openings, &mut books)),
            Some(&key) => {
                kernel!(I, self.meet_geometry(rows, chunk, openings, (world.get(key), cages), &mut books))
            }
        }
    }

    /// How far from the surface a particle still matters.
    #[inline(always)]
    fn margin(&self, radius: Wide<I>) -> Wide<I> {
        match self.treatment {
            Treatment::Resolve => self.obstacle.law.reach,
            Treatment::Note | Treatment::ResolveAndNote => self.obstacle.law.reach.max(radius + radius),
            Treatment::Recheck | Treatment::Guard => Wide::zero(),
        }
    }

    /// Of some lanes, those whose particles feel the collider, and how.
    #[inline(always)]
    unsafe fn feeling<L: Layout<I>>(
        &self,
        rows: &Rows<I, L>,
        row: usize,
        lanes: Mask<I>,
        books: &Books,
    ) -> (Mask<I>, Law<Wide<I>>) {
        let lanes = match self.treatment {
            Treatment::Note => lanes & rows.filled(row),
            _ => lanes & unsafe { rows.particle(row) }.inverse_mass.is_positive(),
        };
        if books.choosy {
            laws(rows, row, lanes, self.keys, self.step.world)
        } else {
            (lanes, self.obstacle.law)
        }
    }

    #[inline(always)]
    unsafe fn meet_shapes<L: Layout<I>>(
        &self,
        rows: &Rows<I, L>,
        chunk: Range<usize>,
        openings: &Openings<I>,
        books: &mut Books,
    ) {
        let (obstacle, h) = (self.obstacle, Wide::splat(self.step.timing.h));
        books.moving = obstacle.may_move();
        for (row, opening) in chunk.zip(&openings.rows) {
            unsafe {
                let ((incoming, haste), radius) = (opening.assume_init(), rows.radius(row));
                let (mut from, to) = (rows.previous(row), rows.motion(row).predicted);
                let swept = obstacle.needs_sweep(self.form, haste, h);
                if books.moving && Wide::<I>::any(swept) {
                    from = obstacle.carry(&self.before, from);
                }
                let (touch, closing) = obstacle.sweep(self.form, [from, to], radius, swept);
                let near = (touch.depth + self.margin(radius)).is_positive() & obstacle.present();
                if Wide::<I>::any(near) {
                    let (near, law) = self.feeling(rows, row, near, books);
                    let touch = Touch { near, ..touch };
                    let (before, drift) = (rows.motion(row).velocity, Vector::zero());
                    let near = self.react(rows, Graze { row, touch, law, closing, drift, incoming }, books);
                    self.tally(rows, row, (near, touch.normal), before, books);
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn meet_geometry<L: Layout<I>>(
        &self,
        rows: &Rows<I, L>,
        chunk: Range<usize>,
        openings: &Openings<I>,
        (placed, kennel): (&Placed, &mut Kennel),
        books: &mut Books,
    ) {
        let Some((geometry, fit)) = &placed.collider.shape.geometry else { return };
        let cages = kennel.of::<I>(placed, rows.all().len(), self.step.serial);
        let (frame, times) = (&self.obstacle.frame, [self.ended - 1, self.ended].map(|n| self.step.share(n)));
        let (deforming, drift) = (geometry.is_deforming(), geometry.top_drift(fit) * (times[1] - times[0]));
        books.moving = self.obstacle.may_move();
        for (row, opening) in chunk.zip(&openings.rows) {
            unsafe {
                let cage = cages.grid.row_mut::<I>(row - rows.all().start);
                let from = self.before.localise(rows.previous(row));
                let to = frame.localise(rows.motion(row).predicted);
                let radius = (rows.radius(row) + self.obstacle.size.radius).max(Wide::splat(LEAST_RADIUS));
                let margin = self.margin(rows.radius(row));
                let clear = cage.is_clear([from, to], radius + margin + Wide::splat(drift));
                if !Wide::<I>::any(self.obstacle.present() & !clear) {
                    continue;
                }

                let (lanes, law) = self.feeling(rows, row, self.obstacle.present() & !clear, books);
                let stale = if deforming { lanes } else { lanes & !cage.holds([from, to]) };
                for lane in stale.lanes() {
                    let [from, to] =
                        [from, to].map(|point| Vec3::from(lane_of::<I, Vector<f32>>(&point, lane)));
                    if (to - from).is_finite() {
                        let probe =
                            Probe { from, to, radius: radius.lane(lane), margin: margin.lane(lane), times };
                        set_lane::<I, Cage<f32>>(cage, lane, geometry.cage(fit, &probe));
                    }
                }

                let (mut at, walled) = (to, lanes & cage.walls[0].is_used());
                let (before, mut touched, mut normal) =
                    (rows.motion(row).velocity, Mask::from_bits(0), Vector::zero());
                for wall in &cage.walls {
                    if !Wide::<I>::any(walled & wall.is_used()) {
                        break;
                    }
                    let depth = radius - wall.height(at - cage.anchor);
                    let near = walled & wall.is_used() & (depth + margin).is_positive();
                    if Wide::<I>::any(near) {
                        let touch = Touch { near, depth, normal: frame.turn_out(wall.normal) };
                        let closing = (from + cage.drift - at).dot(wall.normal);
                        let drift = frame.turn_out(cage.drift) * Wide::splat(self.step.timing.inverse_h);
                        let incoming = opening.assume_init().0;
                        let touches =
                            self.react(rows, Graze { row, touch, law, closing, drift, incoming }, books);
                        (normal, touched) =
                            (Vector::select(touched, normal, touch.normal), touched | touches);
                        at = frame.localise(rows.motion(row).predicted);
                    }
                }
                self.tally(rows, row, (touched, normal), before, books);
                if self.treatment != Treatment::Note && Wide::<I>::any(walled) {
                    rows.motion(row).predicted += frame.turn_out(cage.confine(at, radius)).only(walled);
                }
            }
        }
    }

    /// Returns the lanes that it gave an impulse, or could have.
    #[inline(always)]
    unsafe fn react<L: Layout<I>>(&self, rows: &Rows<I, L>, graze: Graze<I>, books: &mut Books) -> Mask<I> {
        let Graze { row, mut touch, law, closing, drift, incoming } = graze;
        let Motion { velocity, predicted: position } = unsafe { rows.motion(row) };
        let (h, escape) = (Wide::splat(self.step.timing.h), Wide::splat(self.step.escape()));
        let surface = match books.moving {
            true => drift + self.obstacle.velocity_under(*position, *velocity, h * Wide::splat(0.5)),
            false => drift,
        };
        if self.treatment == Treatment::Note {
            let closing = closing.max((surface - *velocity).dot(touch.normal) * h);
            touch.depth = touch.depth.min(closing + escape);
            unsafe { self.note(rows, row, &touch, (&law, surface), books) };
            return Mask::from_bits(0);
        }

        let (mut rebound, mut pulled) = (None, Wide::zero());
        if matches!(self.treatment, Treatment::Resolve | Treatment::ResolveAndNote) {
            rebound = Some(law.rebound((incoming - surface).dot(touch.normal)));
            pulled = law.pull(touch.depth, h).only(touch.near);
            *velocity -= touch.normal.only(touch.near) * pulled;
            *position -= touch.normal.only(touch.near) * (pulled * h);
            touch.depth = touch.depth + pulled * h;
        }
        let terms = Terms { h, escape, closing: Some(closing), rebound, give: None };
        let response = contact::respond(&touch, *velocity - surface, law.friction, terms);
        *position += response.shift;
        if self.treatment == Treatment::Guard {
            return Mask::from_bits(0);
        }
        *velocity += response.kick;

        let touching = touch.near & (touch.depth.is_positive() | pulled.is_positive());
        if self.treatment == Treatment::ResolveAndNote {
            touch.depth = touch.depth.min(Wide::zero());
            unsafe { self.note(rows, row, &touch, (&law, surface), books) };
        }
        touching
    }

    /// Sums what a row has gained since it had the velocity `before`: by substep and then by slot, in either layout.
    #[inline(always)]
    unsafe fn tally<L: Layout<I>>(
        &self,
        rows: &Rows<I, L>,
        row: usize,
        (lanes, normal): (Mask<I>, Vector<Wide<I>>),
        before: Vector<Wide<I>>,
        books: &mut Books,
    ) {
        if !books.hubs[..self.keys.len()].iter().any(Option::is_some) {
            return;
        }
        let kick = unsafe { rows.motion(row).velocity } - before;
        let impulse = kick * (Wide::one() / unsafe { rows.particle(row) }.inverse_mass);
        let point = unsafe { rows.motion(row).predicted - normal * rows.radius(row) };
        for lane in lanes.lanes() {
            let (index, slot) = Rows::<I, L>::locate(row, lane);
            if let (Some(hub), Some(key), Some(member)) =
                (books.hubs[index], self.keys[index], &rows.group.members[index])
            {
                let [impulse, point, normal] = [&impulse, &point, &normal]
                    .map(|vector| Vec3::from(lane_of::<I, Vector<f32>>(vector, lane)));
                Tally::new(
                    self.step.world.get(key).id,
                    slot,
                    [member.origin + point, normal],
                    impulse,
                    point - hub,
                )
                .enter(&mut books.tallies[index]);
            }
        }
    }

    #[inline(always)]
    unsafe fn note<L: Layout<I>>(
        &self,
        rows: &Rows<I, L>,
        row: usize,
        touch: &Touch<Wide<I>>,
        (law, surface): (&Law<Wide<I>>, Vector<Wide<I>>),
        books: &mut Books,
    ) {
        let Some(key) = self.keys[0] else { return };
        let travel = unsafe { rows.motion(row).predicted - rows.previous(row) };
        let gap = -(touch.depth + touch.normal.dot(travel));
        let row = NotedRow { first_slot: row * L::STEP, lanes: touch.near.bits(), key, body: self.body };
        books.notes.push::<I>(row, Noted { gap, normal: touch.normal, velocity: surface, law: *law });
    }
}
