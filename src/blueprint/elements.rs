//! The edges and triangles with which a blueprint touches things, grouped by leaf.

use std::ops::Range;

use glam::Vec4;

use super::buckets::Buckets;
use super::table::WIDEST;
use super::{Blueprint, LEAF};
use crate::constraint::Kind;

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
        Self {
            rests: rests.collect(),
            edges: ByLeaf::new(leaves, edges.chain(loose)),
            triangles: ByLeaf::new(leaves, triangles),
        }
    }
}
