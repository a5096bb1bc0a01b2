//! Tethers each particle of a cloth to its nearest pin, by distance along the cloth; and where the cloth lies between
//! pins, also to the nearest on its other side. With the first alone, a load in a hammock would draw the halves apart.
//!
//! This is Dijkstra's algorithm over the edges, with paths straightened across triangles by
//! unfolding them (Novotni and Klein 2002). Every length is an upper bound on how far the particle
//! can get from the pin without stretching an edge, so a tether never pulls on a sound cloth.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::buckets::Buckets;
use super::{Blueprint, Table};
use crate::constraint::{Description, Kind};

/// Paths are not straightened at a particle with more edges than this, which would take quadratic time.
const HUB: usize = 32;
/// Two pins are on opposite sides of a particle if they are further apart than this share of the way through it.
const OPPOSED: f64 = 0.7;
/// Lengthens every tether by more than rounding can shorten it.
const MARGIN: f32 = 1e-5;

pub struct Tethering {
    /// The strain at which tethers go taut.
    pub slack: f32,
    /// The tables that live actors use, by pinned slots. Sharing them lets those actors share lanes.
    in_use: Mutex<FxHashMap<Vec<u32>, Weak<Table>>>,
}

impl Tethering {
    pub(super) fn new(slack: f32) -> Self {
        Self { slack, in_use: Mutex::default() }
    }

    /// The tethers of an actor of `blueprint` with these edges and these pinned slots, in rising order.
    pub fn table(&self, blueprint: &Blueprint, edges: &Arc<Table>, pins: Vec<u32>) -> Arc<Table> {
        if pins.is_empty() {
            return blueprint.tables[Kind::Tether as usize].clone();
        }
        if !Arc::ptr_eq(edges, &blueprint.tables[Kind::Distance as usize]) {
            return self.build(blueprint, edges, &pins);
        }
        if let Some(table) = self.in_use.lock().get(&pins).and_then(Weak::upgrade) {
            return table;
        }
        // Built outside the lock, which other solvers share.
        let (table, mut in_use) = (self.build(blueprint, edges, &pins), self.in_use.lock());
        if in_use.len() == in_use.capacity() {
            in_use.retain(|_, table| table.strong_count() > 0);
            let live = in_use.len();
            in_use.reserve(live);
        }
        in_use.insert(pins, Arc::downgrade(&table));
        table
    }

    fn build(&self, blueprint: &Blueprint, edges: &Table, pins: &[u32]) -> Arc<Table> {
        let tiling = &blueprint.tiling;
        let (count, graph) = (blueprint.len(), &graph(blueprint.len(), edges));
        let nearest =
            shortest_paths(count, graph, pins.iter().map(|&pin| (pin, Path { pin, length: 0.0 })), |_, _| {
                true
            });
        let place = |slot: u32| blueprint.positions[tiling.particles()[slot as usize] as usize].as_dvec3();
        let opposes = |slot: u32, path: Path| {
            nearest[slot as usize].is_some_and(|own| {
                own.length > 0.0
                    && place(own.pin).distance(place(path.pin)) > OPPOSED * (own.length + path.length)
            })
        };
        let across = (0..count as u32).flat_map(|slot| {
            let onward =
                move |path: Path| graph.get(slot).iter().map(move |&(next, edge)| (next, path.longer(edge)));
            nearest[slot as usize].filter(|path| path.length > 0.0).into_iter().flat_map(onward)
        });
        let opposite =
            shortest_paths(count, graph, across.filter(|&(slot, path)| opposes(slot, path)), opposes);
        let tethers: Vec<Description> = [&nearest, &opposite]
            .into_iter()
            .flat_map(|paths| {
                (0..).zip(tiling.slots()).map(|(particle, &slot)| (particle, slot, paths[slot as usize]))
            })
            .filter_map(|(particle, slot, path)| {
                let path = path.filter(|path| path.pin != slot)?;
                let particles = [tiling.particles()[path.pin as usize], particle, 0, 0];
                let rest = path.length as f32 * (1.0 + MARGIN + self.slack);
                Some(Description { kind: Kind::Tether, particles, rest, compliance: 0.0 })
            })
            .collect();
        Arc::new(Table::new(Kind::Tether, tethers.iter(), tiling))
    }
}

/// Each slot's neighbours, with the rest length of the edge to each.
fn graph(slot_count: usize, edges: &Table) -> Buckets<(u32, f32)> {
    let links = edges.constraints().flat_map(|(entry, ends)| {
        let length = edges.rests()[entry];
        [(ends[0], (ends[1], length)), (ends[1], (ends[0], length))]
    });
    Buckets::new(slot_count, links)
}

#[derive(Clone, Copy)]
struct Path {
    pin: u32,
    length: f64,
}

impl Path {
    fn longer(self, edge: f32) -> Self {
        Self { length: self.length + f64::from(edge), ..self }
    }
}

/// The shortest path to each slot that continues one of the `seeds`, and that it and those on the way accept.
fn shortest_paths(
    slot_count: usize,
    graph: &Buckets<(u32, f32)>,
    seeds: impl Iterator<Item = (u32, Path)>,
    accepts: impl Fn(u32, Path) -> bool,
) -> Vec<Option<Path>> {
    let mut paths: Vec<Option<Path>> = vec![None; slot_count];
    let mut settled = vec![false; slot_count];
    // For the neighbours of the slot being settled: that slot, and the edge's length.
    let mut beside = vec![(u32::MAX, 0.0); slot_count];
    let mut queue = BinaryHeap::new();
    let offer = |paths: &mut [Option<Path>], queue: &mut BinaryHeap<_>, slot: u32, path: Path| {
        if paths[slot as usize].is_none_or(|known| path.length < known.length) && accepts(slot, path) {
            paths[slot as usize] = Some(path);
            queue.push(Reverse((path.length.to_bits(), slot)));
        }
    };
    seeds.for_each(|(slot, path)| offer(&mut paths, &mut queue, slot, path));
    while let Some(Reverse((_, a))) = queue.pop() {
        let Some(to_a) = paths[a as usize].filter(|_| !settled[a as usize]) else { continue };
        settled[a as usize] = true;
        graph.get(a).iter().for_each(|&(b, ab)| beside[b as usize] = (a, ab));
        for &(c, ac) in graph.get(a).iter().filter(|(c, _)| !settled[*c as usize]) {
            let mut length = to_a.length + f64::from(ac);
            for &(b, bc) in Some(graph.get(c)).filter(|around| around.len() <= HUB).unwrap_or_default() {
                if let ((of, ab), Some(to_b)) = (beside[b as usize], paths[b as usize])
                    && of == a
                    && to_b.pin == to_a.pin
                {
                    length = length.min(unfold([to_a.length, to_b.length], [ab, ac, bc].map(f64::from)));
                }
            }
            offer(&mut paths, &mut queue, c, Path { length, ..to_a });
        }
    }
    paths
}

/// The straight distance to `c` from a source at the given distances from `a` and `b`, with the source
/// and triangle `abc` laid flat on either side of `ab`. Infinite if that line misses the edge.
fn unfold([to_a, to_b]: [f64; 2], [ab, ac, bc]: [f64; 3]) -> f64 {
    let place = |from_a: f64, from_b: f64| {
        let along = (from_a * from_a - from_b * from_b + ab * ab) / (2.0 * ab);
        (along, (from_a * from_a - along * along).sqrt())
    };
    let ((source_x, source_y), (c_x, c_y)) = (place(to_a, to_b), place(ac, bc));
    let (dx, dy) = (c_x - source_x, c_y + source_y);
    let crossing = source_x + dx * source_y / dy;
    if (0.0..=ab).contains(&crossing) { (dx * dx + dy * dy).sqrt() } else { f64::INFINITY }
}
