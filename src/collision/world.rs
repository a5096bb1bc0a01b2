//! A solver's colliders, in a tree.

use glam::{DVec3, Vec3};
use slab::Slab;

use super::{Collider, Course, Geometry, Role, Tree};
use crate::id::Id;
use crate::math::{Bounds, Sweep};

/// What a collider needs to know of its body. The default is the solver's frame.
#[derive(Clone, Copy, Default)]
pub struct Mount {
    pub body: Option<Id>,
    /// Over the coming step; for a body with mass, if nothing touches it.
    pub sweep: Sweep,
    /// The centre of mass, on the body.
    pub centre: DVec3,
    pub has_mass: bool,
}

impl Mount {
    /// The centre of mass at a share `t` of the step, relative to `origin`.
    pub fn centre_at(&self, t: f32, origin: Vec3) -> Vec3 {
        (self.sweep.at(t.into()).apply(self.centre) - origin.as_dvec3()).as_vec3()
    }
}

/// A collider with its motion over the coming step.
pub struct Placed {
    pub id: Id,
    pub collider: Collider,
    pub mount: Mount,
    pub course: Course,
    /// Changes whenever its shape does.
    pub revision: u64,
}

/// The colliders that need more of a step than the particle pass.
#[derive(Clone, Copy, Default)]
pub struct Census {
    /// Solids on bodies with mass.
    pub yielding: usize,
    pub triggers: usize,
    pub zones: usize,
    /// Those whose contacts make events.
    pub reporters: usize,
}

impl Placed {
    /// Whether particles push it back.
    pub fn yields(&self) -> bool {
        self.mount.has_mass && self.collider.role == Role::Solid
    }

    fn count(&self, census: &mut Census, change: isize) {
        let (Census { yielding, triggers, zones, reporters }, Collider { role, reports, .. }) =
            (census, &self.collider);
        let kinds = [self.yields(), *role == Role::Trigger, matches!(role, Role::Zone(_)), *reports];
        for (count, applies) in [yielding, triggers, zones, reporters].into_iter().zip(kinds) {
            *count = count.wrapping_add_signed(change * isize::from(applies));
        }
    }
}

fn course(collider: &Collider, mount: &Mount) -> Course {
    let mut course = Course::new(collider, &mount.sweep);
    if mount.has_mass {
        // Particles may turn it aside.
        course.bounds = course.bounds.grown(course.furthest().into());
    }
    course
}

#[derive(Default)]
pub struct World {
    placed: Slab<Placed>,
    tree: Tree,
    census: Census,
    version: u64,
}

impl World {
    /// Returns the key of the new collider, which is the key removed last if there is one.
    pub fn insert(&mut self, id: Id, collider: Collider, mount: Mount) -> usize {
        self.version += 1;
        let placed =
            Placed { id, course: course(&collider, &mount), collider, mount, revision: self.version };
        placed.count(&mut self.census, 1);
        self.tree.insert(self.placed.vacant_key(), &placed.course.bounds);
        self.placed.insert(placed)
    }

    pub fn remove(&mut self, key: usize) -> Placed {
        self.version += 1;
        let placed = self.placed.remove(key);
        placed.count(&mut self.census, -1);
        self.tree.remove(key, &placed.course.bounds);
        placed
    }

    /// Gives a collider its body's motion over the coming step.
    pub fn sweep(&mut self, key: usize, sweep: Sweep) {
        self.version += 1;
        let placed = &mut self.placed[key];
        placed.mount.sweep = sweep;
        placed.course = course(&placed.collider, &placed.mount);
        let bounds = &placed.course.bounds;
        self.tree.update(key, bounds, 0.1 * (bounds.high - bounds.low).min_element());
    }

    /// Changes a collider's geometry, which becomes its own.
    pub fn reshape(&mut self, key: usize, change: impl FnOnce(&mut Geometry)) {
        let placed = &mut self.placed[key];
        if let Some((geometry, _)) = &mut placed.collider.shape.geometry {
            change(std::sync::Arc::make_mut(geometry));
            placed.revision = self.version + 1;
            self.sweep(key, self.placed[key].mount.sweep);
        }
    }

    #[inline]
    pub fn get(&self, key: usize) -> &Placed {
        &self.placed[key]
    }

    pub fn len(&self) -> usize {
        self.placed.len()
    }

    pub fn census(&self) -> Census {
        self.census
    }

    /// Changes whenever a collider does.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Visits every collider whose course meets `bounds`, with its key, in no set order.
    pub fn query(&self, bounds: &Bounds, mut visit: impl FnMut(usize, &Placed)) {
        self.tree.query(bounds, |key| {
            if self.placed[key].course.bounds.meets(bounds) {
                visit(key, &self.placed[key]);
            }
        });
    }
}
