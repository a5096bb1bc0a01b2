//! The edges and triangles with which a blueprint touches things, grouped by leaf.

use std::ops::Range;

use glam::Vec4;

use super::buckets::Buckets;
use super::table::WIDEST;
use super::{Blueprint, LEAF};
use crate::constraint::Kind;
use crate::math::Forest;

/// Elements of `N` slots. Each belongs to the leaf of its lowest slot.
pub struct ByLeaf<const N: usize> {
    /// A leaf's elements are padded to a multiple of the widest vector, by repeating the last.
    pub corners: Vec<[u32; N]>,
    /// Each leaf's part of `corners`, less padding.
    runs: Vec<Range<u32>>,
}

impl<const N: usize> ByLeaf<N>
where
    [u32; N]: Default,
{
    fn new(leaves: usize, elements: impl Iterator<Item = [u32; N]> + Clone) -> Self {
        let lowest = |element: &[u32; N]| element.iter().fold(u32::MAX, |low, &slot| low.min(slot));
        let buckets = Buckets::new(leaves, elements.map(|element| (lowest(&element) / LEAF as u32, element)));
        let (mut corners, mut runs) = (Vec::<[u32; N]>::new(), Vec::with_capacity(leaves));
        for leaf in 0..leaves as u32 {
            let first = corners.len();
            corners.extend(buckets.get(leaf));
            corners[first..].sort_unstable();
            runs.push(first as u32..corners.len() as u32);
            corners
                .resize(corners.len().next_multiple_of(WIDEST), corners.last().copied().unwrap_or_default());
        }
        corners.shrink_to_fit();
        Self { corners, runs }
    }
}

impl<const N: usize> ByLeaf<N> {
    #[inline(always)]
    pub fn run(&self, leaf: usize) -> Range<usize> {
        self.runs[leaf].start as usize..self.runs[leaf].end as usize
    }
}

pub struct Elements {
    /// One for each distance constraint, and a collapsed one for each particle that has none.
    pub edges: ByLeaf<2>,
    /// Those of a cloth, with their winding and their lowest slot first.
    pub triangles: ByLeaf<3>,
    /// The rest position in each slot, padded to four floats.
    pub rests: Vec<Vec4>,
    /// For each leaf, the leaves from itself on with which it forms one patch.
    patches: Buckets<u32>,
}

impl Elements {
    pub(super) fn new(blueprint: &Blueprint) -> Self {
        let (slots, leaves) = (blueprint.tiling.slots(), blueprint.len().div_ceil(LEAF));
        let edges =
            blueprint.tables[Kind::Distance as usize].constraints().map(|(_, ends)| [ends[0], ends[1]]);
        let mut loose = vec![true; blueprint.len()];
        edges.clone().flatten().for_each(|slot| loose[slot as usize] = false);
        let loose = (0..).zip(&loose).filter(|(_, loose)| **loose).map(|(slot, _)| [slot; 2]);
        let triangles = blueprint.surface.iter().flat_map(|surface| &surface.triangles).map(|triangle| {
            let [a, b, c] = triangle.map(|particle| slots[particle as usize]);
            [a, b, c].min([b, c, a]).min([c, a, b])
        });
        let rests = blueprint
            .tiling
            .particles()
            .iter()
            .map(|&particle| blueprint.positions[particle as usize].extend(0.0));
        let triangles = ByLeaf::new(leaves, triangles);
        let patches = Buckets::new(leaves, patches(&triangles, leaves).into_iter());
        Self { rests: rests.collect(), edges: ByLeaf::new(leaves, edges.chain(loose)), triangles, patches }
    }

    /// Whether two leaves, the lower first, are one connected piece of cloth.
    #[inline]
    pub fn form_one_patch(&self, [first, second]: [usize; 2]) -> bool {
        self.patches.get(first as u32).contains(&(second as u32))
    }
}

/// The pairs of leaves that are each in one piece, and that a triangle joins. Rest positions decide the leaves, so one
/// may hold parts of two layers.
fn patches(triangles: &ByLeaf<3>, leaves: usize) -> Vec<(u32, u32)> {
    let leaf_of = |slot: u32| slot / LEAF as u32;
    let (mut forest, mut pairs) = (Forest::default(), Vec::new());
    forest.reset(leaves * LEAF);
    // Each join within a leaf leaves it one piece fewer.
    let mut pieces = vec![0u32; leaves];
    let mut used = vec![false; leaves * LEAF];
    for &[a, b, c] in &triangles.corners {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            pieces[leaf_of(from) as usize] += u32::from(!std::mem::replace(&mut used[from as usize], true));
            pairs.push((leaf_of(from.min(to)), leaf_of(from.max(to))));
        }
        for [from, to] in
            [[a, b], [b, c], [c, a]].into_iter().filter(|&[from, to]| leaf_of(from) == leaf_of(to))
        {
            pieces[leaf_of(from) as usize] -= u32::from(forest.join(from as usize, to as usize));
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs.retain(|&(a, b)| pieces[a as usize] == 1 && pieces[b as usize] == 1);
    pairs
}
