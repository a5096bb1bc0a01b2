//! The constraints of one kind, in solve order.
//!
//! Two colourings nest. The constraints whose lowest moved slot lies in one tile form a *block*;
//! blocks that share no particle form a *stage*, which threads divide. Within a block, constraints
//! that share no particle form a *run*, which SIMD lanes divide. Neither depends on how many threads
//! or lanes there are, so the result does not either.
//!
//! The CPU backend's unsafe code relies on all this, and on every slot being in range.

use std::ops::Range;

use super::colouring::Colouring;
use super::{TILE, Tiling};
use crate::constraint::{Description, Kind};

/// The most lanes of any instruction set. A run is padded to a multiple of it by repeating its last
/// constraint, so that spare lanes compute and store what that constraint's own lane does.
pub const WIDEST: usize = 16;

#[derive(Clone)]
pub struct Table {
    kind: Kind,
    /// `kind.arity()` slots for each entry. An *entry* is a constraint or padding.
    corners: Vec<u32>,
    rests: Vec<f32>,
    compliances: Vec<f32>,
    /// Whether no compliance has ever been above zero.
    rigid: bool,
    /// Ranges of entries, less padding.
    runs: Vec<Range<u32>>,
    /// Ranges of runs.
    blocks: Vec<Range<u32>>,
    /// Ranges of blocks.
    stages: Vec<Range<u32>>,
    /// The entry of each constraint, in the order they were given.
    entries: Vec<u32>,
}

/// A constraint on its way into a table.
#[derive(Clone, Copy)]
struct Item {
    slots: [u32; 4],
    rest: f32,
    compliance: f32,
    index: u32,
    tile: u32,
    colour: u32,
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

#[inline(always)]
fn walk(ranges: &[Range<u32>], backward: bool) -> impl Iterator<Item = Range<usize>> {
    (0..ranges.len()).map(move |i| widen(&ranges[if backward { ranges.len() - 1 - i } else { i }]))
}

impl Table {
    pub fn new<'a>(kind: Kind, constraints: impl Iterator<Item = &'a Description>, tiling: &Tiling) -> Self {
        let (moved, slot) = (kind.moved(), |particle: u32| tiling.slots()[particle as usize]);
        let mut items: Vec<Item> = constraints
            .zip(0..)
            .map(|(&Description { particles, rest, compliance, .. }, index)| {
                let slots = [slot(particles[0]), slot(particles[1]), slot(particles[2]), slot(particles[3])];
                let tile =
                    slots[moved.clone()].iter().fold(u32::MAX, |low, &slot| low.min(slot)) / TILE as u32;
                Item { slots, rest, compliance, index, tile, colour: 0 }
            })
            .collect();
        items.sort_by_key(|item| item.tile);

        let particle_count = if items.is_empty() { 0 } else { tiling.slots().len() };
        let (mut run_colours, mut block_colours) =
            (Colouring::new(particle_count), Colouring::new(particle_count));
        let touches =
            |item: &Item| item.slots.into_iter().take(moved.end).zip((0..).map(|i| i >= moved.start));
        let constraint_count = items.len();
        let mut blocks: Vec<(u32, &[Item])> = Vec::new();
        for block in items.chunk_by_mut(|a, b| a.tile == b.tile) {
            block.iter_mut().for_each(|item| item.colour = run_colours.assign(touches(item)));
            block.iter().flat_map(touches).for_each(|(slot, _)| run_colours.forget(slot));
            block.sort_by_key(|item| item.colour);
            blocks.push((block_colours.assign(block.iter().flat_map(touches)), block));
        }
        blocks.sort_by_key(|block| block.0);
        Self::lay_out(kind, &blocks, constraint_count)
    }

    /// `blocks` are sorted by stage, and their items by colour.
    fn lay_out(kind: Kind, blocks: &[(u32, &[Item])], constraint_count: usize) -> Self {
        let same_run = |a: &Item, b: &Item| a.colour == b.colour;
        let padded = |run: &[Item]| run.len().next_multiple_of(WIDEST);
        let entry_count = blocks.iter().flat_map(|block| block.1.chunk_by(same_run)).map(padded).sum();
        let arity = kind.arity();
        let mut table = Self {
            kind,
            corners: Vec::with_capacity(entry_count * arity),
            rests: Vec::with_capacity(entry_count),
            compliances: Vec::with_capacity(entry_count),
            rigid: true,
            runs: Vec::new(),
            blocks: Vec::new(),
            stages: Vec::new(),
            entries: vec![0; constraint_count],
        };
        for stage in blocks.chunk_by(|a, b| a.0 == b.0) {
            let first_block = table.blocks.len() as u32;
            for (_, block) in stage {
                let first_run = table.runs.len() as u32;
                for run in block.chunk_by(same_run) {
                    let first = table.rests.len() as u32;
                    table.runs.push(first..first + run.len() as u32);
                    (first..).zip(run).for_each(|(entry, item)| table.entries[item.index as usize] = entry);
                    for item in run.iter().chain(std::iter::repeat(&run[run.len() - 1])).take(padded(run)) {
                        table.corners.extend(&item.slots[..arity]);
                        table.rests.push(item.rest);
                        table.compliances.push(item.compliance);
                        table.rigid &= item.compliance == 0.0;
                    }
                }
                table.blocks.push(first_run..table.runs.len() as u32);
            }
            table.stages.push(first_block..table.blocks.len() as u32);
        }
        table
    }

    /// The number of constraints.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// If so, iterations need not remember their multipliers.
    pub fn is_rigid(&self) -> bool {
        self.rigid
    }

    /// The blocks of each stage, in solve order or against it.
    pub fn stages(&self, backward: bool) -> impl Iterator<Item = Range<usize>> {
        walk(&self.stages, backward)
    }

    /// The entries of each run of a block, less padding, in solve order or against it.
    #[inline(always)]
    pub fn runs(&self, block: usize, backward: bool) -> impl Iterator<Item = Range<usize>> {
        walk(&self.runs[widen(&self.blocks[block])], backward)
    }

    /// The entry and the slots of every constraint, in solve order.
    pub fn constraints(&self) -> impl Iterator<Item = (usize, &[u32])> + Clone {
        let arity = self.kind.arity();
        self.runs.iter().flat_map(widen).map(move |entry| (entry, &self.corners[entry * arity..][..arity]))
    }

    pub fn corners(&self) -> &[u32] {
        &self.corners
    }

    pub fn rests(&self) -> &[f32] {
        &self.rests
    }

    pub fn compliances(&self) -> &[f32] {
        &self.compliances
    }

    /// Constraint number `index`, with each slot turned into `name(slot)`.
    pub fn describe(&self, index: usize, name: impl Fn(u32) -> u32) -> Description {
        let (entry, arity) = (self.entries[index] as usize, self.kind.arity());
        let particles =
            std::array::from_fn(|i| if i < arity { name(self.corners[entry * arity + i]) } else { 0 });
        Description {
            kind: self.kind,
            particles,
            rest: self.rests[entry],
            compliance: self.compliances[entry],
        }
    }

    pub fn set(&mut self, index: usize, rest: f32, compliance: f32) {
        let entry = self.entries[index];
        let ends_run = self.runs.binary_search_by_key(&(entry + 1), |run| run.end).is_ok();
        let end = (entry as usize + 1).next_multiple_of(if ends_run { WIDEST } else { 1 });
        self.rests[entry as usize..end].fill(rest);
        self.compliances[entry as usize..end].fill(compliance);
        self.rigid &= compliance == 0.0;
    }

    pub fn scale_rests(&mut self, factor: f32) {
        self.rests.iter_mut().for_each(|rest| *rest *= factor);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use glam::Vec3;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Fails if one of `parts`, each a list of entries, writes a slot that another touches.
    fn assert_independent(table: &Table, parts: impl Iterator<Item = Vec<usize>>) {
        let moved = table.kind.moved();
        let mut users: BTreeMap<u32, Vec<(usize, bool)>> = BTreeMap::new();
        for (part, entries) in parts.enumerate() {
            for (entry, corner) in
                entries.iter().flat_map(|entry| (0..moved.end).map(move |corner| (entry, corner)))
            {
                users
                    .entry(table.corners[entry * moved.end + corner])
                    .or_default()
                    .push((part, corner >= moved.start));
            }
        }
        for users in users.values().filter(|users| users.iter().any(|user| user.1)) {
            assert!(users.iter().all(|user| user.0 == users[0].0), "{users:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(2), ..Default::default() })]

        #[test]
        fn runs_and_stages_never_share_a_written_particle(
            kind in prop::sample::select(&Kind::ALL),
            picks in prop::collection::vec((0..3000u32, 1..700u32, any::<bool>()), 0..2000),
        ) {
            let positions: Vec<_> = (0..3000).map(|i| Vec3::new((i * 7 % 61) as f32, (i % 53) as f32, 0.0)).collect();
            let tiling = Tiling::new(&positions);
            let constraints: Vec<_> = picks.iter().map(|&(first, gap, hub)| {
                let at = |i: usize| if i < kind.arity() { (first * u32::from(!hub) + i as u32 * gap) % 3000 } else { 0 };
                Description { kind, particles: std::array::from_fn(at), rest: gap as f32, compliance: first as f32 }
            }).collect();
            let table = Table::new(kind, constraints.iter(), &tiling);
            for stage in table.stages(false) {
                assert_independent(&table, stage.clone().map(|block| table.runs(block, false).flatten().collect()));
                for run in stage.flat_map(|block| table.runs(block, false)) {
                    assert_independent(&table, run.map(|entry| vec![entry]));
                }
            }
            prop_assert_eq!(table.constraints().count(), constraints.len());
            for (index, given) in constraints.iter().enumerate() {
                prop_assert_eq!(&table.describe(index, |slot| tiling.particles()[slot as usize]), given);
            }
        }
    }
}
