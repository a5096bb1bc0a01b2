//! A dynamic bounding-volume tree over small keys.

use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;

use crate::math::Bounds;

#[derive(Default)]
pub struct Tree {
    bounded: Bvh2,
    boundless: Vec<usize>,
}

/// The smallest `f32` box around `bounds`.
fn outward(bounds: &Bounds) -> Aabb {
    Aabb::new(bounds.low.as_vec3().map(f32::next_down).into(), bounds.high.as_vec3().map(f32::next_up).into())
}

/// A key's bounds must be boundless in every call, or in none.
impl Tree {
    pub fn insert(&mut self, key: usize, bounds: &Bounds) {
        match bounds.is_boundless() {
            true => self.boundless.push(key),
            false => _ = self.bounded.insert_primitive(outward(bounds), key as u32),
        }
    }

    pub fn remove(&mut self, key: usize, bounds: &Bounds) {
        match bounds.is_boundless() {
            true => self.boundless.retain(|&other| other != key),
            false => self.bounded.remove_primitive(key as u32),
        }
    }

    /// A leaf is left with `room` on every side, so that small motions do not touch the tree.
    pub fn update(&mut self, key: usize, bounds: &Bounds, room: f64) {
        if bounds.is_boundless() {
            return;
        }
        let leaf = self.bounded.nodes[self.bounded.primitives_to_nodes[key] as usize].aabb();
        let (needed, roomy) = (outward(bounds), outward(&bounds.grown(room)));
        let fits = leaf.contains_point(needed.min) && leaf.contains_point(needed.max);
        if !fits || leaf.half_area() > 3.0 * roomy.half_area() {
            self.bounded.move_primitive(roomy, key as u32);
        }
    }

    /// Visits every key that may meet `bounds`, in no set order.
    pub fn query(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) {
        self.boundless.iter().copied().for_each(&mut visit);
        self.bounded.aabb_traverse(outward(bounds), |tree, leaf| {
            visit(tree.primitive_indices[tree.nodes[leaf as usize].first_index as usize] as usize);
            true
        });
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use slab::Slab;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        /// Few distinct places, so that many boxes coincide.
        #[test]
        fn a_query_misses_nothing_through_inserts_moves_and_removals(
            edits in prop::collection::vec((0..4u8, 0..1000usize, [0..5i8, 0..5, 0..2]), 1..400),
        ) {
            let (mut tree, mut model) = (Tree::default(), Slab::new());
            for (edit, pick, place) in edits {
                let position = DVec3::from_array(place.map(f64::from));
                let bounds = Bounds::around(position, DVec3::splat(0.4));
                match (edit, model.iter().nth(pick % model.len().max(1)).map(|entry| entry.0)) {
                    (0, Some(key)) => {
                        model.remove(key);
                        tree.remove(key, &bounds);
                    }
                    (1, Some(key)) => {
                        model[key] = position;
                        tree.update(key, &bounds, 0.08);
                    }
                    _ => tree.insert(model.insert(position), &bounds),
                }
                let mut found = Vec::new();
                tree.query(&Bounds::around(position, DVec3::splat(0.1)), |key| found.push(key));
                found.sort_unstable();
                let expected: Vec<_> = model.iter().filter(|m| *m.1 == position).map(|m| m.0).collect();
                prop_assert_eq!(found, expected);
            }
        }
    }
}
