//! A solver's colliders, in a dynamic bounding-volume tree.

use glam::{DVec3, Vec3};
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use slab::Slab;

use super::{Form, Passage, Shape};
use crate::constraint::contact::Friction;
use crate::id::Id;
use crate::math::{Bounds, Pose, Sweep};

#[derive(Clone, Copy, Debug)]
pub struct Collider {
    pub shape: Shape,
    /// On its body.
    pub pose: Pose,
    pub friction: Friction<f32>,
}

/// A collider with its motion over the coming step.
pub struct Placed {
    pub id: Id,
    pub collider: Collider,
    /// Where the body starts; the collider turns about it.
    pivot: DVec3,
    /// Holds the collider throughout the step.
    bounds: Bounds,
    /// All but the fields that depend on the actor.
    passage: Passage<f32>,
}

impl Placed {
    fn new(id: Id, collider: Collider, body: &Sweep) -> Self {
        let Collider { shape, pose, .. } = collider;
        let (from, to) = (body.from().carry(&pose), body.to().carry(&pose));
        let turn = body.turn();
        // An arc leaves its chord by less than radius * angle² / 8; an uneven pace adds less than as much again.
        let bulge =
            (pose.position.length() + f64::from(shape.half_extents.length())) * turn.length_squared() / 4.0;
        let passage = Passage {
            travel: body.travel().as_vec3().into(),
            turn: turn.as_vec3().into(),
            from: from.rotation.as_quat().into(),
            to: to.rotation.as_quat().into(),
            arm: (pose.rotation.conjugate() * pose.position).as_vec3().into(),
            half_extents: shape.half_extents.into(),
            radius: shape.radius,
            ..Passage::default()
        };
        let bounds = shape.bounds(&from).union(&shape.bounds(&to)).grown(bulge);
        // A collider that stands still is its own pivot, which keeps a far-away one exact.
        match body.is_still() {
            true => Self {
                id,
                collider,
                pivot: to.position,
                bounds,
                passage: Passage { arm: Vec3::ZERO.into(), ..passage },
            },
            false => Self { id, collider, pivot: body.from().position, bounds, passage },
        }
    }

    /// The collider as an actor with the given origin and friction sees it.
    pub fn passage(&self, origin: DVec3, friction: Friction<f32>) -> Passage<f32> {
        let bounds = self.bounds.shifted(-origin);
        Passage {
            low: bounds.low.as_vec3().into(),
            high: bounds.high.as_vec3().into(),
            pivot: (self.pivot - origin).as_vec3().into(),
            friction: friction.mean(self.collider.friction),
            ..self.passage
        }
    }
}

#[derive(Default)]
pub struct World {
    placed: Slab<Placed>,
    /// Holds every collider but the planes, which have no bounds.
    tree: Bvh2,
    planes: Vec<usize>,
    version: u64,
}

/// The smallest `f32` box around `bounds`.
fn outward(bounds: &Bounds) -> Aabb {
    Aabb::new(bounds.low.as_vec3().map(f32::next_down).into(), bounds.high.as_vec3().map(f32::next_up).into())
}

impl World {
    /// Returns the key of the new collider.
    pub fn insert(&mut self, id: Id, collider: Collider, body: &Sweep) -> usize {
        let key = self.placed.insert(Placed::new(id, collider, body));
        match collider.shape.form {
            Form::Plane => self.planes.push(key),
            _ => _ = self.tree.insert_primitive(outward(&self.placed[key].bounds), key as u32),
        }
        self.version += 1;
        key
    }

    pub fn remove(&mut self, key: usize) -> Placed {
        let placed = self.placed.remove(key);
        match placed.collider.shape.form {
            Form::Plane => self.planes.retain(|&plane| plane != key),
            _ => self.tree.remove_primitive(key as u32),
        }
        self.version += 1;
        placed
    }

    /// Gives a collider its body's motion over the coming step.
    pub fn sweep(&mut self, key: usize, body: &Sweep) {
        let placed = &mut self.placed[key];
        *placed = Placed::new(placed.id, placed.collider, body);
        self.version += 1;
        if placed.collider.shape.form == Form::Plane {
            return;
        }
        // A leaf is left roomy, so that small motions do not touch the tree.
        let (leaf, needed) =
            (self.tree.nodes[self.tree.primitives_to_nodes[key] as usize], outward(&placed.bounds));
        let fits = leaf.aabb().contains_point(needed.min) && leaf.aabb().contains_point(needed.max);
        if !fits || leaf.aabb().half_area() > 4.0 * needed.half_area() {
            let room = 0.1 * f64::from(needed.diagonal().min_element());
            self.tree.move_primitive(outward(&placed.bounds.grown(room)), key as u32);
        }
    }

    pub fn get(&self, key: usize) -> &Placed {
        &self.placed[key]
    }

    pub fn len(&self) -> usize {
        self.placed.len()
    }

    /// Changes whenever a collider does.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Visits the key of every collider that may meet `bounds` in the coming step, in no set order.
    pub fn query(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) {
        self.planes.iter().copied().for_each(&mut visit);
        self.tree.aabb_traverse(outward(bounds), |tree, leaf| {
            visit(tree.primitive_indices[tree.nodes[leaf as usize].first_index as usize] as usize);
            true
        });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        /// Few distinct places, so that many boxes coincide.
        #[test]
        fn a_query_misses_nothing_through_inserts_moves_and_removals(
            edits in prop::collection::vec((0..4u8, 0..1000usize, [0..5i8, 0..5, 0..2]), 1..400),
        ) {
            let ball = Collider { shape: Shape::capsule(0.4, 0.0), pose: Pose::default(), friction: Friction::default() };
            let (mut world, mut model) = (World::default(), Vec::new());
            for (edit, pick, place) in edits {
                let position = DVec3::from_array(place.map(f64::from));
                let body = Sweep::still(Pose { position, ..Pose::default() });
                let pick = pick % model.len().max(1);
                match edit {
                    0 if !model.is_empty() => {
                        let (key, _) = model.swap_remove(pick);
                        world.remove(key);
                    }
                    1 if !model.is_empty() => {
                        model[pick].1 = position;
                        world.sweep(model[pick].0, &body);
                    }
                    _ => model.push((world.insert(Id::fresh(), ball, &body), position)),
                }
                let mut found = Vec::new();
                world.query(&Bounds::around(position, DVec3::splat(0.1)), |key| found.push(key));
                let mut expected: Vec<_> = model.iter().filter(|m| m.1 == position).map(|m| m.0).collect();
                found.sort_unstable();
                expected.sort_unstable();
                prop_assert_eq!(found, expected);
            }
        }
    }
}
