//! Tethers each particle of a cloth to its nearest pin, by distance along the cloth.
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
        let paths = shortest_paths(blueprint.len(), edges, pins);
        let tethers: Vec<Description> = (0..)
            .zip(tiling.slots())
            .filter_map(|(particle, &slot)| {
                let path = paths[slot as usize].filter(|path| path.pin != slot)?;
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

/// The path to each slot from its nearest pin, where one is connected.
fn shortest_paths(slot_count: usize, edges: &Table, pins: &[u32]) -> Vec<Option<Path>> {
    let graph = graph(slot_count, edges);
    let mut paths: Vec<Option<Path>> = vec![None; slot_count];
    let mut settled = vec![false; slot_count];
    // For the neighbours of the slot being settled: that slot, and the edge's length.
    let mut beside = vec![(u32::MAX, 0.0); slot_count];
    let mut queue = BinaryHeap::new();
    for &pin in pins {
        paths[pin as usize] = Some(Path { pin, length: 0.0 });
        queue.push(Reverse((0, pin)));
    }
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
            if paths[c as usize].is_none_or(|known| length < known.length) {
                paths[c as usize] = Some(Path { pin: to_a.pin, length });
                queue.push(Reverse((length.to_bits(), c)));
            }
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
