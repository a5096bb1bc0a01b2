//! Finds what may touch in the coming step, wakes it, and sorts it into islands for the backend.
//!
//! Only the exact bounds decide, so the islands do not depend on the history of any tree.

use std::cmp::Reverse;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::Solver;
use super::atlas::Plot;
use super::bodies::mount_of;
use crate::backend::{Approach, End, Party, Tie, TileOf};
use crate::collision::Role;
use crate::collision::pairing::MARGIN;
use crate::id::Id;
use crate::math::{Bounds, Forest, Reach};
use crate::motion::{Screw, StandIn};

/// A hole counts as closed if it is under this share of the radii that would pass through it; cloth stretches.
const SEALED: f32 = 0.9;

/// The share of its travel in a step by which constraints may turn a particle aside.
const SWERVE: f64 = 0.35;

/// Through so many actors that were slower a blow is followed within one step.
const RELAYS: usize = 3;

/// An actor that is awake.
#[derive(Clone, Copy)]
struct Seat {
    coupled: bool,
    /// The least radius among it and the actors that it may touch; infinite if there are none.
    finest: f32,
    coupling: usize,
    party: usize,
}

/// Working space. Actors go by *rank*, their place in `Solver::awake`; so does a `TileOf` until it is handed out.
#[derive(Default)]
pub(super) struct Islands {
    pub forest: Forest,
    /// For each root of the forest, whether its island must stay awake.
    pub wakeful: Vec<bool>,
    /// Actors that jump together.
    pub jumpers: Vec<Id>,
    seats: Vec<Seat>,
    /// The stride of each rank that is in the atlas, and what that is growing to.
    strides: Vec<[Bounds; 2]>,
    pairs: Vec<[TileOf; 2]>,
    approaches: Vec<Approach>,
    /// Ranks that belong together for another reason than a pair, by id where the second's is not yet known.
    bonds: Vec<(usize, Id)>,
    /// For each body with mass that is felt, an actor that feels it, and its place in their coupling.
    bodies: FxHashMap<Id, (Id, Option<usize>)>,
    /// The coupled ranks, each after its island and its id. Larger islands come first, so that they find their memory where
    /// they left it.
    sorted: Vec<((Reverse<usize>, usize), Id, usize)>,
    /// The particles of each root's island.
    sizes: Vec<usize>,
    count: usize,
}

impl Solver {
    /// Around all that a tile touches where it stands. The backend must have been surveyed.
    pub(super) fn tile_bounds(&self, id: Id, tile: usize) -> Bounds {
        let actor = self.backend.actor(id);
        let (member, blueprint) = (actor.member, actor.blueprint());
        let overhangs = blueprint.tiling.tile_count() > 1 && !self.actors[&id].flags.particles_only;
        let overhang = if overhangs { 1.25 * blueprint.longest_edge * member.scale } else { 0.0 };
        let reach = actor.survey(tile).reach.grown(member.widest_reach() * (1.0 + MARGIN) + overhang);
        Bounds::from(reach).shifted(member.origin.as_dvec3())
    }

    /// Puts an actor's tiles in the atlas, with `room` to move.
    pub(super) fn plot(&mut self, id: Id, room: Bounds, awake: Option<(u64, usize)>) {
        let (mut keys, mingles) =
            (std::mem::take(&mut self.actor_mut(id).plots), self.actors[&id].flags.mingles);
        let actor = self.backend.actor(id);
        let filter = actor.member.coats.common().filter;
        for tile in 0..actor.blueprint().tiling.tile_count() {
            let bounds = self.tile_bounds(id, tile).swept(&room);
            self.atlas.plot(&mut keys, Plot { actor: id, tile, bounds, filter, mingles, awake });
        }
        self.actor_mut(id).plots = keys;
    }

    /// Around the travels that an actor's particles may have in a step of `dt` seconds, by their own speed or a body's.
    fn stride(&self, id: Id, dt: f32) -> Bounds {
        let actor = self.backend.actor(id);
        let tiles = 0..actor.blueprint().tiling.tile_count();
        let velocities =
            tiles.clone().fold(Reach::empty(), |all, tile| all.union(actor.survey(tile).velocities));
        let (Bounds { low, high }, top) = (velocities.into(), DVec3::splat(self.settings.max_speed.into()));
        let (low, high) = (low.max(-top) * f64::from(dt), high.min(top) * f64::from(dt));
        let forced = (0..actor.blueprint().len() as u32).take_while(|_| actor.is_forced());
        let pushed =
            forced.fold(0.0, |most, slot| (actor.force(slot).length() * actor.inverse_mass(slot)).max(most));
        let fall = ((self.pace.fields[0].uniform.length() + pushed) * dt).min(self.settings.max_speed) * dt;
        let swerve = if actor.blueprint().len() > 1 { SWERVE * high.max(-low).max_element() } else { 0.0 };
        let own = Bounds { low, high }.grown(swerve + f64::from(fall));
        let mut driven = 0.0f32;
        for grip in actor.member.rigging.grips.values() {
            let sweep = mount_of(&self.bodies, grip.body).sweep;
            for pin in grip.pins.iter().filter(|_| !sweep.is_still()) {
                driven =
                    driven.max(sweep.from().apply(pin.point).distance(sweep.to().apply(pin.point)) as f32);
            }
        }
        if !self.restless.is_empty() || self.world.census().zones > 0 {
            let bounds =
                tiles.map(|tile| self.tile_bounds(id, tile)).reduce(|a, b| a.union(&b)).unwrap_or_default();
            self.world.query(&bounds.swept(&own), |_, placed| {
                driven = driven.max(match placed.collider.role {
                    Role::Solid if placed.course.bounds.is_boundless() => {
                        placed.course.furthest_within(&bounds)
                    }
                    Role::Solid => placed.course.furthest(),
                    Role::Zone(zone) => zone.top_gain(dt).min(self.settings.max_speed) * dt,
                    Role::Trigger => 0.0,
                });
            });
        }
        own.union(&Bounds::default().grown(driven.into()))
    }

    pub(super) fn find_islands(&mut self, dt: f32) {
        self.islands.strides.clear();
        self.find_neighbours(dt);
        for _ in 0..RELAYS {
            if self.roll.mingling < 3 || !self.relay_strides() {
                break;
            }
            self.find_neighbours(dt);
        }
        self.seat_parties();
        self.hand_out(dt);
        self.pace_islands(self.islands.count, dt);
    }

    /// Lets each actor go as far as one that may strike it. Returns whether any can thereby reach further.
    fn relay_strides(&mut self) -> bool {
        let (Islands { strides, pairs, .. }, mut grown) = (&mut self.islands, false);
        for [a, b] in pairs.iter().map(|pair| pair.map(|of| of.party)) {
            for (own, other) in [(a, b), (b, a)] {
                let radius = self.backend.actor(self.awake[own]).member.widest_radius;
                let (room, blow) = (strides[own][0].grown(radius.into()), strides[other][0]);
                if blow.low.cmplt(room.low).any() || blow.high.cmpgt(room.high).any() {
                    (strides[own][1], grown) = (strides[own][1].union(&blow), true);
                }
            }
        }
        strides.iter_mut().for_each(|stride| stride[0] = stride[1]);
        grown
    }

    /// Lists what each awake actor may touch or is tied to, and wakes those.
    fn find_neighbours(&mut self, dt: f32) {
        let Islands { seats, pairs, approaches, bonds, bodies, .. } = &mut self.islands;
        seats.clear();
        pairs.clear();
        approaches.clear();
        bonds.clear();
        bodies.clear();
        let (mut rank, mut surveyed) = (0, 0);
        let (crowded, yielding) = (self.roll.mingling > 1, self.world.census().yielding > 0);
        let eventful = crowded || yielding || self.roll.islanders + self.roll.ties > 0;
        while let Some(&id) = self.awake.get(rank).filter(|_| eventful) {
            let actor = self.actor_mut(id);
            actor.rank = rank;
            let (flags, tied) = (actor.flags, !actor.ties.is_empty());
            self.islands.seats.push(Seat { coupled: false, finest: f32::INFINITY, coupling: 0, party: 0 });
            if yielding || flags.surface || flags.self_collides || flags.mingles && crowded {
                if rank >= surveyed {
                    self.backend.survey();
                    surveyed = self.awake.len();
                }
                if rank >= self.islands.strides.len() {
                    let stride = self.stride(id, dt);
                    self.islands.strides.resize(rank + 1, [stride; 2]);
                }
                self.plot(id, self.islands.strides[rank][0], Some((self.serial, rank)));
                self.look_around(id, rank);
            }
            if tied {
                self.follow_ties(id, rank);
            }
            self.wake_roused(false);
            rank += 1;
        }
    }

    /// Lists the tiles and colliders near an actor's tiles. Each pair is found by the actor of later rank.
    fn look_around(&mut self, id: Id, rank: usize) {
        let (actor, member, known) =
            (&self.actors[&id], self.backend.actor(id).member, self.islands.approaches.len());
        let mut roused = std::mem::take(&mut self.atlas.roused);
        for plot in actor.plots.iter().map(|&key| self.atlas.get(key)) {
            let tile = TileOf { party: rank, tile: plot.tile };
            if actor.flags.self_collides || plot.mingles && self.roll.mingling > 1 {
                self.atlas.query(&plot.bounds, |other| {
                    let wanted = match other.actor == id {
                        true => actor.flags.self_collides && other.tile <= plot.tile,
                        false => plot.mingles && other.mingles,
                    };
                    match other.awake {
                        _ if !wanted || !plot.filter.meets(other.filter) => {}
                        None => roused.push(other.actor),
                        Some((serial, party)) if serial == self.serial && party <= rank => {
                            self.islands.pairs.push([TileOf { party, tile: other.tile }, tile]);
                        }
                        Some(_) => {}
                    }
                });
            }
            if actor.flags.surface || self.world.census().yielding > 0 {
                self.world.query(&plot.bounds, |key, placed| {
                    let snags = actor.flags.surface
                        && placed.collider.role == Role::Solid
                        && placed.collider.shape.has_features();
                    if (snags || placed.yields()) && member.may_meet(&placed.collider) {
                        self.islands.approaches.push(Approach { tile, collider: placed.id, key, body: None });
                    }
                });
            }
        }
        self.atlas.roused = roused;
        for index in known..self.islands.approaches.len() {
            self.islands.seats[rank].coupled = true;
            let placed = self.world.get(self.islands.approaches[index].key);
            if let Some(body) = placed.mount.body.filter(|_| placed.yields()) {
                self.feel(id, rank, body);
            }
        }
    }

    fn follow_ties(&mut self, id: Id, rank: usize) {
        let ties = std::mem::take(&mut self.actor_mut(id).ties);
        self.islands.seats[rank].coupled = true;
        for tie in &ties {
            let attachment = &self.attachments[tie];
            if let Some(stitch) = &attachment.stitch {
                let other = if stitch.other == id { attachment.actor } else { stitch.other };
                if self.backend.actor(other).member.enabled {
                    self.atlas.rouse(other);
                    self.islands.bonds.push((rank, other));
                }
            } else if let Some(body) = self.backend.actor(id).member.rigging.grips[tie]
                .body
                .filter(|body| self.massive.contains(body))
            {
                self.feel(id, rank, body);
            }
        }
        self.actor_mut(id).ties = ties;
    }

    /// Joins an actor to all else that feels a body with mass.
    fn feel(&mut self, id: Id, rank: usize, body: Id) {
        if let Some(&(other, _)) = self.islands.bodies.get(&body) {
            return self.islands.bonds.push((rank, other));
        }
        self.islands.bodies.insert(body, (id, None));
        let body = &self.bodies[&body];
        let solids = body.colliders.iter().map(|&key| self.world.get(key)).filter(|placed| placed.yields());
        solids.for_each(|placed| self.atlas.disturb(placed));
        body.attachments.iter().for_each(|attachment| self.atlas.rouse(self.attachments[attachment].actor));
    }

    /// Gives each coupled actor its place in a coupling.
    fn seat_parties(&mut self) {
        let Islands { forest, seats, pairs, bonds, sorted, sizes, count, .. } = &mut self.islands;
        forest.reset(self.awake.len());
        bonds.iter().for_each(|(rank, other)| _ = forest.join(*rank, self.actors[other].rank));
        let radius = |rank: usize| self.backend.actor(self.awake[rank]).member.widest_radius;
        for run in pairs.chunk_by(|a, b| a.map(|of| of.party) == b.map(|of| of.party)) {
            let [a, b] = run[0].map(|of| of.party);
            forest.join(a, b);
            for (own, other) in [(a, b), (b, a)] {
                seats[own] =
                    Seat { coupled: true, finest: seats[own].finest.min(radius(other)), ..seats[own] };
            }
        }
        let coupled = (0..seats.len()).filter(|&rank| seats[rank].coupled);
        sizes.clear();
        sizes.resize(seats.len(), 0);
        coupled
            .clone()
            .for_each(|rank| sizes[forest.root(rank)] += self.actors[&self.awake[rank]].indices.len());
        sorted.clear();
        sorted.extend(
            coupled
                .map(|rank| (forest.root(rank), rank))
                .map(|(root, rank)| ((Reverse(sizes[root]), root), self.awake[rank], rank)),
        );
        sorted.sort_unstable();
        let islands = sorted.chunk_by(|a, b| a.0 == b.0);
        *count = islands.clone().count();
        self.backend.reset_couplings(*count);
        for (coupling, island) in islands.enumerate() {
            for (party, &(_, id, rank)) in island.iter().enumerate() {
                seats[rank] = Seat { coupling, party, ..seats[rank] };
                let (actor, flags) = (self.backend.actor(id), self.actors[&id].flags);
                let hole = actor.blueprint().widest_hole * actor.member.scale;
                let leaks = hole > SEALED * (actor.member.widest_radius + seats[rank].finest);
                let strained = self.actors[&id].refinement.strained > 0.0;
                let snags = flags.surface || strained && !flags.particles_only;
                let surface = snags || leaks && !flags.particles_only;
                self.backend.coupling(coupling).parties.push(Party { actor: id, surface, snags, dent: 0.0 });
            }
        }
    }

    /// Gives each coupling its pairs, colliders, ties and bodies.
    fn hand_out(&mut self, dt: f32) {
        let Islands { seats, pairs, approaches, bodies, sorted, count, .. } = &mut self.islands;
        let seated = |of: TileOf| TileOf { party: seats[of.party].party, ..of };
        for &[a, b] in pairs.iter() {
            let pair = [seated(a).min(seated(b)), seated(a).max(seated(b))];
            self.backend.coupling(seats[a.party].coupling).pairs.push(pair);
        }
        // A body with mass has one stand-in; one without has a copy for each use.
        let mut stand_in = |list: &mut Vec<(Option<Id>, StandIn)>, body: Option<Id>| {
            let (mount, next) = (mount_of(&self.bodies, body), list.len());
            let Some((id, dynamics)) = body.and_then(|id| Some((id, self.bodies[&id].dynamics.as_ref()?)))
            else {
                list.push((None, StandIn::driven(mount.sweep, mount.centre, dt)));
                return next;
            };
            let place = *bodies.get_mut(&id).expect("the body is felt").1.get_or_insert(next);
            list.extend((place == next).then_some((body, dynamics.stand_in)));
            place
        };
        for approach in approaches.iter() {
            let (coupling, placed) =
                (self.backend.coupling(seats[approach.tile.party].coupling), self.world.get(approach.key));
            let body = placed.yields().then(|| stand_in(&mut coupling.bodies, placed.mount.body));
            coupling.approaches.push(Approach { tile: seated(approach.tile), body, ..*approach });
        }
        for &(_, id, rank) in sorted.iter() {
            let Seat { coupling: index, party, .. } = seats[rank];
            let mut coupling = std::mem::take(self.backend.coupling(index));
            for (&attachment, tied) in self.actors[&id].ties.iter().map(|tie| (tie, &self.attachments[tie])) {
                let tie = |count: usize, slot, end| {
                    let (compliance, max_force) =
                        (tied.strength.compliance * count as f32, tied.strength.max_force / count as f32);
                    Tie { attachment, party, slot, end, compliance, max_force, impulse: Screw::default() }
                };
                match &tied.stitch {
                    Some(stitch) if tied.actor == id && self.backend.actor(stitch.other).member.enabled => {
                        let party = seats[self.actors[&stitch.other].rank].party;
                        let pairs = stitch.pairs.iter();
                        coupling.ties.extend(
                            pairs.map(|&[own, slot]| {
                                tie(stitch.pairs.len(), own, End::Particle { party, slot })
                            }),
                        );
                    }
                    Some(_) => {}
                    None => {
                        let grip = &self.backend.actor(id).member.rigging.grips[&attachment];
                        let (body, pins) = (stand_in(&mut coupling.bodies, grip.body), grip.pins.iter());
                        coupling.ties.extend(
                            pins.map(|pin| {
                                tie(grip.pins.len(), pin.slot, End::Body { body, point: pin.point })
                            }),
                        );
                    }
                }
            }
            *self.backend.coupling(index) = coupling;
        }
        for index in 0..*count {
            self.backend.coupling(index).pairs.sort_unstable();
            self.backend.coupling(index).approaches.sort_unstable();
        }
    }

    /// Ends a step of `dt` seconds: takes the stand-ins' poses and the ties' forces out of the couplings.
    pub(super) fn dissolve_islands(&mut self, dt: f32) {
        for index in 0..self.islands.count {
            let coupling = std::mem::take(self.backend.coupling(index));
            let substeps = self.backend.pace(index).fields.len() as u32;
            coupling.parties.iter().for_each(|party| self.refine(party, dt, substeps));
            for (body, stand_in) in &coupling.bodies {
                body.iter().for_each(|&body| self.recall(body, *stand_in.stride.to()));
            }
            for ties in coupling.ties.chunk_by(|a, b| a.attachment == b.attachment) {
                let mut load = Screw::default();
                ties.iter().for_each(|tie| load.add(&tie.impulse, 1.0 / f64::from(dt)));
                self.load_tie(ties[0].attachment, load);
            }
            *self.backend.coupling(index) = coupling;
        }
    }
}
