//! Trees over a solver's actors, each actor's tiles, and each tile's elements and particles.
//!
//! A change to the solver costs nothing here. The next query marks every tree as stale, and a tree is built again
//! when a search first enters it. The top one is in the solver's frame, and the others are about their actor's origin.

use std::cell::Cell;
use std::ops::Range;
use std::sync::OnceLock;

use glam::{DVec3, Vec3};
use parking_lot::{Mutex, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::tree::{Probe, Span, Tree, arrange};
use crate::backend::cpu::ActorRef;
use crate::blueprint::{Blueprint, ByLeaf, LEAF, TILE};
use crate::id::Id;
use crate::math::Real;
use crate::solver::Solver;

/// The actors are put in order again once their tree sprawls this many times as much as it did in order.
const DRIFT: f32 = 1.5;

/// A value that the first reader makes, in the memory of the last one.
#[derive(Default)]
struct Lazy<T> {
    ready: OnceLock<T>,
    spare: Mutex<T>,
}

impl<T: Default> Lazy<T> {
    fn new(spare: T) -> Self {
        Self { ready: OnceLock::new(), spare: Mutex::new(spare) }
    }

    #[inline]
    fn get(&self, make: impl FnOnce(&mut T)) -> &T {
        self.ready.get_or_init(|| {
            let mut value = std::mem::take(&mut *self.spare.lock());
            make(&mut value);
            value
        })
    }

    fn expire(&mut self) {
        if let Some(value) = self.ready.take() {
            *self.spare.get_mut() = value;
        }
    }
}

/// The elements that make up a blueprint's shape, as runs of slots.
#[derive(Clone, Copy)]
struct Shape<'a> {
    corners: &'a [u32],
    /// Corners in an element.
    arity: usize,
}

impl<'a> Shape<'a> {
    /// A tile's part, in which a leaf's padding repeats its last element.
    #[inline]
    fn of(blueprint: &'a Blueprint, tile: usize) -> Self {
        fn part<const N: usize>(elements: &ByLeaf<N>, slots: Range<u32>) -> Shape<'_> {
            let run = |slot: u32| elements.run(slot as usize / LEAF);
            let range = run(slots.start).start..run(slots.end - 1).end;
            Shape { corners: elements.corners[range].as_flattened(), arity: N }
        }
        let (elements, slots) = (blueprint.elements(), slots_of(blueprint, tile));
        if blueprint.surface.is_some() {
            part(&elements.triangles, slots)
        } else {
            part(&elements.edges, slots)
        }
    }

    fn len(self) -> usize {
        self.corners.len() / self.arity
    }

    #[inline]
    fn get(self, element: usize) -> &'a [u32] {
        &self.corners[element * self.arity..][..self.arity]
    }
}

#[inline]
fn slots_of(blueprint: &Blueprint, tile: usize) -> Range<u32> {
    (tile * TILE) as u32..blueprint.len().min((tile + 1) * TILE) as u32
}

/// The box around an element or a particle.
#[inline(always)]
fn span_of(actor: &ActorRef, slots: &[u32]) -> Span {
    let widest = slots.iter().map(|&slot| actor.radius(slot)).fold(0.0, Real::max);
    Span::of(slots.iter().map(|&slot| actor.local(slot))).grown(Vec3::splat(widest))
}

/// The slots of other tiles that a tile's elements reach.
fn fringe_of(blueprint: &Blueprint, tile: usize) -> Box<[u32]> {
    let (shape, slots) = (Shape::of(blueprint, tile), slots_of(blueprint, tile));
    let mut fringe: Vec<u32> = shape.corners.iter().copied().filter(|slot| !slots.contains(slot)).collect();
    fringe.sort_unstable();
    fringe.dedup();
    fringe.into()
}

struct Tile {
    elements: Lazy<Tree>,
    particles: Lazy<Tree>,
}

impl Tile {
    fn new(blueprint: &Blueprint, tile: usize) -> Self {
        let counts = [Shape::of(blueprint, tile).len(), slots_of(blueprint, tile).len()];
        let [elements, particles] = counts.map(|items| Lazy::new(Tree::with_capacity(items)));
        Self { elements, particles }
    }

    fn expire(&mut self) {
        self.elements.expire();
        self.particles.expire();
    }
}

struct Entry {
    id: Id,
    /// Of each tile but the last, which has none.
    fringes: Box<[Box<[u32]>]>,
    /// Over the tiles, with the box around them all.
    tree: Lazy<(Tree, Span)>,
    tiles: Lazy<Box<[Tile]>>,
}

impl Entry {
    fn new(id: Id, blueprint: &Blueprint) -> Self {
        let tiles = 0..blueprint.tiling.tile_count();
        Self {
            id,
            fringes: (0..tiles.end - 1).map(|tile| fringe_of(blueprint, tile)).collect(),
            tree: Lazy::new((Tree::with_capacity(tiles.end), Span::EMPTY)),
            tiles: Lazy::new(tiles.map(|tile| Tile::new(blueprint, tile)).collect()),
        }
    }

    #[inline]
    fn tree(&self, actor: ActorRef) -> &(Tree, Span) {
        self.tree.get(|(tree, span)| {
            *span = tree.build(self.fringes.len() + 1, |tile| {
                let own = Span::of(slots_of(actor.blueprint(), tile).map(|slot| actor.local(slot)));
                let fringe = self.fringes.get(tile).map_or(&[][..], |fringe| fringe);
                let fringe = Span::of(fringe.iter().map(|&slot| actor.local(slot)));
                own.join(fringe).grown(Vec3::splat(actor.member.widest_radius))
            });
        })
    }

    #[inline]
    fn tile(&self, tile: usize) -> &Tile {
        &self.tiles.get(|tiles| tiles.iter_mut().for_each(Tile::expire))[tile]
    }

    /// In the solver's frame; empty while it is disabled.
    fn span(&self, actor: ActorRef) -> Span {
        if !actor.member.enabled {
            return Span::EMPTY;
        }
        let (Span { low, high }, origin) = (self.tree(actor).1, actor.member.origin);
        Span { low: low + origin, high: high + origin }.grown(Vec3::ZERO)
    }
}

/// The tree over the actors.
#[derive(Default)]
struct Top {
    tree: Tree,
    /// By entry, which is about the order that their particles lie in memory.
    spans: Vec<Span>,
    /// The entry of each item, and where it was when they were last put in order.
    order: Vec<(Vec3, usize)>,
    /// The tree's, at that time.
    sprawl: f32,
}

impl Top {
    fn build(&mut self, spans: impl Iterator<Item = Span>) {
        self.spans.clear();
        self.spans.extend(spans);
        let (entries, span_of) = (self.spans.len(), |entry: usize| self.spans[entry]);
        if self.order.len() == entries {
            self.tree.build(entries, |item| span_of(self.order[item].1));
            if self.tree.sprawl() <= DRIFT * self.sprawl {
                return;
            }
        }
        let centre = |Span { low, high }| if low.x <= high.x { low.midpoint(high) } else { Vec3::ZERO };
        self.order.clear();
        self.order.extend((0..entries).map(|entry| (centre(span_of(entry)), entry)));
        arrange(&mut self.order);
        self.tree.build(entries, |item| span_of(self.order[item].1));
        self.sprawl = self.tree.sprawl();
    }
}

#[derive(Default)]
pub struct Index {
    /// That of the solver's views which it is of.
    version: u64,
    /// In order of id.
    entries: Vec<Entry>,
    top: Lazy<Top>,
}

impl Index {
    fn expire(&mut self, solver: &Solver) {
        self.entries.retain(|entry| solver.actors.contains_key(&entry.id));
        if self.entries.len() < solver.actors.len() {
            let newest = self.entries.last().map(|entry| entry.id);
            let added = solver.actors.keys().filter(|&&id| Some(id) > newest);
            self.entries.extend(added.map(|&id| Entry::new(id, solver.backend.actor(id).blueprint())));
            self.entries.sort_unstable_by_key(|entry| entry.id);
        }
        for entry in &mut self.entries {
            entry.tree.expire();
            entry.tiles.expire();
        }
        self.top.expire();
        self.version = solver.views.version();
    }
}

/// A solver and its up-to-date index.
pub struct Indexed<'a> {
    pub solver: &'a Solver,
    index: RwLockReadGuard<'a, Index>,
}

/// What a search looks for.
pub struct Search<F> {
    /// The one actor to look at, or else all.
    pub actor: Option<Id>,
    /// Makes the probe for boxes that are about an origin.
    pub probe: F,
    /// As for [`Tree::search`].
    pub limit: Cell<f32>,
}

impl<'a> Indexed<'a> {
    pub fn new(solver: &'a Solver, index: &'a RwLock<Index>) -> Self {
        let current = |index: &Index| index.version == solver.views.version();
        let index = Some(index.read()).filter(|index| current(index)).unwrap_or_else(|| {
            let mut index = index.write();
            if !current(&index) {
                index.expire(solver);
            }
            RwLockWriteGuard::downgrade(index)
        });
        Self { solver, index }
    }

    /// Visits the slots of each element that may be within the limit.
    #[inline]
    pub fn elements<P: Probe>(
        &self,
        search: &Search<impl Fn(DVec3) -> P>,
        mut visit: impl FnMut(&ActorRef<'a>, &'a [u32]),
    ) {
        self.tiles(search, |actor, probe, number, tile| {
            let shape = Shape::of(actor.blueprint(), number);
            let tree = tile.elements.get(|tree| {
                tree.build(shape.len(), |element| {
                    let slots = shape.get(element);
                    let repeats = element > 0 && slots.iter().eq(shape.get(element - 1));
                    if repeats { Span::EMPTY } else { span_of(actor, slots) }
                });
            });
            tree.search(probe, &search.limit, |element| visit(actor, shape.get(element)));
        });
    }

    /// Visits the slot of each particle that may be within the limit.
    #[inline]
    pub fn particles<P: Probe>(
        &self,
        search: &Search<impl Fn(DVec3) -> P>,
        mut visit: impl FnMut(&ActorRef<'a>, u32),
    ) {
        self.tiles(search, |actor, probe, number, tile| {
            let slots = slots_of(actor.blueprint(), number);
            let slot = |item: usize| slots.start + item as u32;
            let tree = tile.particles.get(|tree| {
                tree.build(slots.len(), |item| span_of(actor, &[slot(item)]));
            });
            tree.search(probe, &search.limit, |item| visit(actor, slot(item)));
        });
    }

    #[inline]
    fn tiles<P: Probe>(
        &self,
        Search { actor, probe, limit }: &Search<impl Fn(DVec3) -> P>,
        mut visit: impl FnMut(&ActorRef<'a>, &P, usize, &Tile),
    ) {
        let (entries, backend) = (&self.index.entries, &self.solver.backend);
        let mut enter = |entry: usize| {
            let (entry, actor) = (&entries[entry], backend.actor(entries[entry].id));
            if actor.member.enabled {
                let probe = probe(actor.member.origin.as_dvec3());
                entry
                    .tree(actor)
                    .0
                    .search(&probe, limit, |tile| visit(&actor, &probe, tile, entry.tile(tile)));
            }
        };
        match *actor {
            Some(id) => enter(entries.partition_point(|entry| entry.id < id)),
            None => {
                let span_of = |entry: &Entry| entry.span(backend.actor(entry.id));
                let top = self.index.top.get(|top| top.build(entries.iter().map(span_of)));
                top.tree.search(&probe(DVec3::ZERO), limit, |item| enter(top.order[item].1));
            }
        }
    }
}
