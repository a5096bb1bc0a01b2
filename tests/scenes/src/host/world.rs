//! Geometry, bodies with mass, attachments that give, events and debug lines.

use glam::Vec3;
use sinew::ffi::*;

use super::{Actor, Attachment, Body, Solver, fetch, fetch_all, ok};
use crate::Mesh;

// SAFETY, of every block in this file: pointers are to locals or to slices, with their own lengths.

pub struct Geometry(pub SinewGeometry);

impl Geometry {
    #[track_caller]
    pub fn new(def: SinewGeometryDef) -> Self {
        Self(fetch(|out| unsafe { sinew_geometry_create(&def, out) }))
    }

    /// A `SINEW_GEOMETRY_*` that is made from a mesh.
    #[track_caller]
    pub fn of(kind: u32, mesh: &Mesh) -> Self {
        Self::new(SinewGeometryDef { kind, mesh: mesh.as_sinew(), ..Default::default() })
    }

    #[track_caller]
    pub fn heights(heights: &[f32], columns: u32) -> Self {
        let (kind, rows) = (SINEW_GEOMETRY_HEIGHT_FIELD, heights.len() as u32 / columns);
        Self::new(SinewGeometryDef { kind, heights: heights.as_ptr(), columns, rows, ..Default::default() })
    }

    pub fn collider(&self) -> SinewColliderDef {
        SinewColliderDef { shape: SINEW_SHAPE_GEOMETRY, geometry: self.0, ..Default::default() }
    }

    /// Three corners for each triangle.
    pub fn corners(&self) -> Vec<Vec3> {
        fetch_all(|out: *mut Vec3, capacity, count| unsafe {
            sinew_geometry_read_triangles(self.0, out.cast(), capacity, count)
        })
    }
}

impl Drop for Geometry {
    fn drop(&mut self) {
        sinew_geometry_destroy(self.0);
    }
}

#[track_caller]
pub fn set_collider(collider: SinewCollider, def: SinewColliderDef) {
    ok(unsafe { sinew_collider_set_def(collider, &def) });
}

#[track_caller]
pub fn move_vertices(collider: SinewCollider, positions: &[Vec3]) {
    ok(unsafe {
        sinew_collider_move_vertices(collider, positions.as_ptr().cast(), 0, positions.len() as u32)
    });
}

impl Solver {
    #[track_caller]
    pub fn add_body_with(&self, def: SinewBodyDef) -> Body {
        Body(fetch(|out| unsafe { sinew_body_create(self.0, &def, out) }))
    }

    pub fn events(&self) -> Vec<SinewEvent> {
        fetch_all(|out, capacity, count| unsafe { sinew_solver_read_events(self.0, out, capacity, count) })
    }

    /// `SINEW_LINES_*` bits.
    #[track_caller]
    pub fn lines(&self, what: u32) -> Vec<SinewLine> {
        fetch_all(|out, capacity, count| unsafe {
            sinew_solver_read_debug_lines(self.0, what, out, capacity, count)
        })
    }
}

impl Body {
    #[track_caller]
    pub fn set_def(self, def: SinewBodyDef) {
        ok(unsafe { sinew_body_set_def(self.0, &def) });
    }

    #[track_caller]
    pub fn set_state(self, state: SinewBodyState) {
        ok(unsafe { sinew_bodies_set_states(&self.0, &state, 1) });
    }

    /// Linear and angular.
    pub fn impulse(self) -> [Vec3; 2] {
        let impulse: SinewImpulse = fetch(|out| unsafe { sinew_bodies_read_impulses(&self.0, out, 1) });
        [impulse.linear, impulse.angular].map(Vec3::from)
    }
}

impl Actor {
    #[track_caller]
    pub fn set_flags(self, flags: u32) {
        ok(sinew_actor_set_flags(self.0, flags));
    }

    /// `def` gives all but the actor, the particles and the body.
    #[track_caller]
    pub fn attach_with(self, particles: &[u32], body: Body, def: SinewAttachmentDef) -> Attachment {
        let (particle_count, particles) = (particles.len() as u32, particles.as_ptr());
        let def = SinewAttachmentDef { actor: self.0, body: body.0, particles, particle_count, ..def };
        Attachment(fetch(|out| unsafe { sinew_attachment_create(&def, out) }))
    }

    /// `def` gives all but the actors and the particles.
    #[track_caller]
    pub fn stitch(self, other: Self, pairs: &[[u32; 2]], def: SinewStitchDef) -> Attachment {
        let (own, others): (Vec<u32>, Vec<u32>) = pairs.iter().map(|&[own, other]| (own, other)).unzip();
        let def = SinewStitchDef {
            actor: self.0,
            other_actor: other.0,
            particles: own.as_ptr(),
            other_particles: others.as_ptr(),
            pair_count: pairs.len() as u32,
            ..def
        };
        Attachment(fetch(|out| unsafe { sinew_stitch_create(&def, out) }))
    }
}
