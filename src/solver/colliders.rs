//! Adding, changing and removing colliders.

use glam::Vec3;

use super::Solver;
use super::bodies::mount_of;
use crate::collision::{Collider, Geometry};
use crate::error::{Result, error};
use crate::id::Id;

impl Solver {
    /// With no body, the collider is fixed in the solver's frame.
    pub fn add_collider(&mut self, body: Option<Id>, collider: Collider) -> Id {
        let id = Id::fresh();
        self.define_collider(id, body, collider);
        id
    }

    /// Adds a collider, or replaces the one with this id.
    pub fn define_collider(&mut self, id: Id, body: Option<Id>, collider: Collider) {
        self.remove_collider(id);
        let key = self.world.insert(id, collider, mount_of(&self.bodies, body));
        self.colliders.insert(id, key);
        self.atlas.disturb(self.world.get(key));
        if let Some(body) = body {
            self.body_mut(body).colliders.insert(key);
            self.review_exemptions(body);
        }
    }

    pub fn remove_collider(&mut self, id: Id) {
        if self.colliders.contains_key(&id) {
            self.settle_loads();
        }
        let Some(key) = self.colliders.remove(&id) else { return };
        let placed = self.world.remove(key);
        self.atlas.disturb(&placed);
        if let Some(body) = placed.mount.body {
            self.body_mut(body).colliders.remove(&key);
            self.review_exemptions(body);
        }
    }

    /// Sets the vertices that a mesh reaches by the next step's end.
    pub fn deform_collider(
        &mut self,
        id: Id,
        positions: impl ExactSizeIterator<Item = Vec3> + Clone,
    ) -> Result {
        let key = self.colliders[&id];
        let geometry = self.world.get(key).collider.shape.geometry.as_ref();
        geometry
            .ok_or_else(|| error!(InvalidArgument, "the collider is not a mesh"))?
            .0
            .check_deform(positions.clone())?;
        self.world.reshape(key, |geometry| geometry.deform(positions));
        self.atlas.disturb(self.world.get(key));
        if !self.deforming.contains(&id) {
            self.deforming.push(id);
        }
        Ok(())
    }

    /// Ends a step: meshes keep their new shapes.
    pub(super) fn land_meshes(&mut self) {
        for key in self.deforming.drain(..).filter_map(|id| self.colliders.get(&id)) {
            self.world.reshape(*key, Geometry::arrive);
        }
    }
}
