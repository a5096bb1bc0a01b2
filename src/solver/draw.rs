//! Reads for rendering: between two steps, and in the host's own coordinates.

use glam::{Affine3A, Mat3, Vec3};

use super::{Sink, Solver};
use crate::backend::cpu::ActorRef;
use crate::blueprint::Blueprint;
use crate::error::Result;
use crate::id::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawing {
    Particles,
    Vertices,
    Normals,
}

#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    /// 0 is the start of the last step, and 1 its end.
    pub blend: f32,
    /// From the solver's frame to the host's.
    pub transform: Affine3A,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { blend: 1.0, transform: Affine3A::IDENTITY }
    }
}

/// Exact for a particle that stands still, which glam's `lerp` is not.
fn blended(actor: ActorRef, matrix: Mat3, lag: f32) -> impl Fn(u32) -> Vec3 {
    #[inline(always)]
    move |slot| matrix * (actor.local(slot) + (actor.local_before(slot) - actor.local(slot)) * lag)
}

impl Solver {
    /// The number of values in a drawing.
    pub fn drawing_len(&self, id: Id, what: Drawing) -> Result<usize> {
        let blueprint = self.backend.actor(id).blueprint();
        Ok(if what == Drawing::Particles { blueprint.len() } else { blueprint.mesh()?.vertices.len() })
    }

    /// Writes [`Self::drawing_len`] values.
    pub fn draw(&self, id: Id, what: Drawing, viewpoint: &Viewpoint, out: &mut impl Sink) {
        let (actor, lag) = (self.backend.actor(id), 1.0 - viewpoint.blend);
        let matrix = Mat3::from(viewpoint.transform.matrix3);
        let origin =
            viewpoint.transform.as_daffine3().transform_point3(actor.member.origin.as_dvec3()).as_vec3();
        let mirrored = || self.actors[&id].mirrored != (matrix.determinant() < 0.0);
        if lag == 0.0 && matrix == Mat3::IDENTITY {
            self.draw_shape(actor.blueprint(), what, (origin, move |slot| actor.local(slot)), mirrored, out);
        } else {
            let shape = blended(actor, matrix, lag);
            self.draw_shape(actor.blueprint(), what, (origin, shape), mirrored, out);
        }
    }

    /// `shape` takes a slot to its position less `origin`, which is added last so that an actor far away loses
    /// nothing.
    fn draw_shape(
        &self,
        blueprint: &Blueprint,
        what: Drawing,
        (origin, shape): (Vec3, impl Fn(u32) -> Vec3),
        mirrored: impl FnOnce() -> bool,
        out: &mut impl Sink,
    ) {
        let slots = blueprint.tiling.slots();
        match (what, &blueprint.surface) {
            (Drawing::Particles, _) => out.fill(slots.iter().map(|&slot| origin + shape(slot))),
            (Drawing::Vertices, Some(surface)) => {
                out.fill(
                    surface.vertices.iter().map(|vertex| origin + shape(slots[vertex.particle as usize])),
                );
            }
            (Drawing::Normals, Some(surface)) => {
                let mut workspace = self.workspaces.lock().pop().unwrap_or_default();
                out.fill(workspace.normals(surface, slots.iter().map(|&slot| shape(slot)), mirrored()));
                self.workspaces.lock().push(workspace);
            }
            (_, None) => unreachable!("drawing_len refuses this"),
        }
    }
}
