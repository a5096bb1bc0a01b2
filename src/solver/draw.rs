//! Reads for rendering: between two steps, and in the host's own coordinates.

use glam::{Affine3A, Mat3, Vec3};

use super::{Sink, Solver};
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

impl Solver {
    /// The number of values in a drawing.
    pub fn drawing_len(&self, id: Id, what: Drawing) -> Result<usize> {
        let blueprint = self.backend.actor(id).blueprint();
        Ok(if what == Drawing::Particles { blueprint.len() } else { blueprint.mesh()?.vertices.len() })
    }

    /// Writes [`Self::drawing_len`] values.
    pub fn draw(&self, id: Id, what: Drawing, viewpoint: &Viewpoint, out: &mut impl Sink) {
        let blueprint = self.backend.actor(id).blueprint();
        let (position, offset) = self.shape(id, viewpoint);
        match (what, &blueprint.surface) {
            (Drawing::Particles, _) => {
                out.fill((0..blueprint.len()).map(|particle| offset + position(particle)))
            }
            (Drawing::Vertices, Some(surface)) => {
                out.fill(surface.vertices.iter().map(|vertex| offset + position(vertex.particle as usize)));
            }
            (Drawing::Normals, Some(surface)) => {
                let mirrored = self.actors[&id].mirrored != (viewpoint.transform.matrix3.determinant() < 0.0);
                let mut workspace = self.workspaces.lock().pop().unwrap_or_default();
                out.fill(workspace.normals(surface, (0..blueprint.len()).map(position), mirrored));
                self.workspaces.lock().push(workspace);
            }
            (_, None) => unreachable!("drawing_len refuses this"),
        }
    }

    /// A function from particle to its position, and the offset that has been left out of it. The offset is
    /// added last, so that an actor far from the origin loses nothing.
    fn shape(&self, id: Id, viewpoint: &Viewpoint) -> (impl Fn(usize) -> Vec3, Vec3) {
        let actor = self.backend.actor(id);
        let (slots, lag) = (actor.blueprint().tiling.slots(), 1.0 - viewpoint.blend);
        let matrix = Some(Mat3::from(viewpoint.transform.matrix3)).filter(|&matrix| matrix != Mat3::IDENTITY);
        let position = move |particle: usize| {
            let mut local = actor.local(slots[particle]);
            if lag != 0.0 {
                local += (actor.local_before(slots[particle]) - local) * lag;
            }
            matrix.map_or(local, |matrix| matrix * local)
        };
        (
            position,
            viewpoint.transform.as_daffine3().transform_point3(actor.member.origin.as_dvec3()).as_vec3(),
        )
    }
}
