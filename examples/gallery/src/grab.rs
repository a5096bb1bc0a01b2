//! Dragging an actor: what a ray hits is attached to a body, and the body follows the mouse.

use glam::{Vec2, Vec3};
use sinew::ffi::*;
use sinew_scenes::Scene;
use sinew_scenes::host::{Actor, Body, at};
use sinew_scenes::spec::DT;

use crate::camera::Camera;

/// In pixels, at the camera's target: how far a click may miss.
const REACH: f32 = 12.0;
/// In N for each kg of the actor: the hardest pull.
const STRENGTH: f32 = 60.0;
/// The share of the way to the mouse that the body goes in a step, which smooths uneven mouse events.
const FOLLOW: f32 = 0.3;

pub struct Grab {
    body: Body,
    /// The body's, in the world.
    pub position: Vec3,
    goal: Vec3,
}

impl Grab {
    /// Takes hold of what is under the mouse, or else of what is near it.
    pub fn new(scene: &Scene, camera: &Camera, mouse: Vec2) -> Option<Self> {
        let frame = scene.frame_at(scene.time());
        let ray = |radius| SinewRay {
            origin: frame.inverse().transform_point3(camera.eye()).into(),
            direction: frame.inverse().transform_vector3(camera.sight(mouse)).into(),
            max_distance: f32::INFINITY,
            radius,
            filter: SinewFilter { categories: u32::MAX, mask: u32::MAX },
            ..SinewRay::default()
        };
        let reach = camera.world_shift(Vec2::X * REACH, camera.view.distance).length();
        let hits = scene.solver.cast_rays(&[ray(0.0), ray(reach)]);
        let hit = hits.iter().find(|hit| hit.actor != SinewActor::default())?;

        let (actor, body) = (Actor(hit.actor), scene.solver.add_body(at(hit.point.into())));
        let inverse_masses = actor.read::<f32>(SINEW_CHANNEL_INVERSE_MASS);
        let mass: f32 =
            inverse_masses.iter().filter(|&&inverse| inverse > 0.0).map(|inverse| inverse.recip()).sum();
        // Zero would be no limit.
        let def =
            SinewAttachmentDef { max_force: (STRENGTH * mass).max(1e-6), ..SinewAttachmentDef::default() };
        let particles: Vec<_> =
            hit.particles.into_iter().filter(|&particle| particle != SINEW_NO_PARTICLE).collect();
        actor.attach_with(&particles, body, def);
        let position = frame.transform_point3(hit.point.into());
        Some(Self { body, position, goal: position })
    }

    /// Moves the goal to under the mouse, keeping its depth.
    pub fn aim(&mut self, camera: &Camera, mouse: Vec2) {
        let (point, depth) = camera.projector()(self.goal);
        self.goal += camera.world_shift(mouse - point, depth);
    }

    /// Call it before each step.
    pub fn follow(&mut self, scene: &Scene) {
        self.position = self.position.lerp(self.goal, FOLLOW);
        self.body.move_to(at(scene.frame_at(scene.time() + DT).inverse().transform_point3(self.position)));
    }
}

impl Drop for Grab {
    /// The attachment goes with the body, and both may already have gone with the solver.
    fn drop(&mut self) {
        sinew_body_destroy(self.body.0);
    }
}
