//! Dragging a particle: it is attached to a body, and the body follows the mouse.

use glam::{Vec2, Vec3};
use sinew::ffi::*;
use sinew_scenes::Scene;
use sinew_scenes::host::{Actor, Body, at};
use sinew_scenes::spec::DT;

use crate::camera::Camera;

/// In pixels: how far from the mouse a particle can be picked.
const REACH: f32 = 24.0;
/// The share of its depth that a particle is handicapped for each pixel, so that front layers win.
const HANDICAP: f32 = 0.004;
/// The share of the way to the mouse that the body goes in a step, which smooths uneven mouse events.
const FOLLOW: f32 = 0.3;
/// In m. Attached particles ignore colliders, so the floor must be kept by hand.
const LOWEST: f32 = 0.02;

#[derive(Clone, Copy)]
pub struct Pick {
    actor: Actor,
    particle: u32,
    /// In the world.
    pub position: Vec3,
}

/// The particle under the mouse.
pub fn pick(scene: &Scene, camera: &Camera, mouse: Vec2) -> Option<Pick> {
    let (frame, project) = (scene.frame_at(scene.time()), camera.projector());
    let particles = scene.actors.iter().flat_map(|&actor| {
        let pick = move |(particle, local)| Pick { actor, particle, position: frame.transform_point3(local) };
        (0..).zip(actor.positions()).map(pick)
    });
    let scored = particles.filter_map(|pick| {
        let (point, depth) = project(pick.position);
        let miss = point.distance(mouse);
        (depth > 0.0 && miss < REACH).then_some((depth * (1.0 + HANDICAP * miss), pick))
    });
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pick)| pick)
}

pub struct Grab {
    body: Body,
    /// The body's, in the world.
    pub position: Vec3,
    goal: Vec3,
}

impl Grab {
    /// `None` if another attachment holds the particle.
    pub fn new(scene: &Scene, pick: Pick) -> Option<Self> {
        let local = scene.frame_at(scene.time()).inverse().transform_point3(pick.position);
        let body = scene.solver.add_body(at(local));
        let def = SinewAttachmentDef {
            actor: pick.actor.0,
            body: body.0,
            particles: &pick.particle,
            particle_count: 1,
            ..SinewAttachmentDef::default()
        };
        // SAFETY: the pointers are to locals, and `particles` is to one index.
        let result = unsafe { sinew_attachment_create(&def, &mut SinewAttachment::default()) };
        let grab = Self { body, position: pick.position, goal: pick.position };
        (result == SINEW_OK).then_some(grab)
    }

    /// Moves the goal to under the mouse, keeping its depth.
    pub fn aim(&mut self, camera: &Camera, mouse: Vec2) {
        let (point, depth) = camera.projector()(self.goal);
        self.goal += camera.world_shift(mouse - point, depth);
    }

    /// Call it before each step.
    pub fn follow(&mut self, scene: &Scene) {
        self.position = self.position.lerp(self.goal.with_y(self.goal.y.max(LOWEST)), FOLLOW);
        self.body.move_to(at(scene.frame_at(scene.time() + DT).inverse().transform_point3(self.position)));
    }
}

impl Drop for Grab {
    /// The attachment goes with the body, and both may already have gone with the solver.
    fn drop(&mut self) {
        sinew_body_destroy(self.body.0);
    }
}
