//! Air, as a host would model it with the external force channel.

use glam::Vec3;
use sinew::ffi::*;

use super::kit::wave;
use crate::Scene;

/// In 1/m: a cloth's acceleration for each (m/s)^2 of air that meets it squarely.
const FACE_DRAG: f32 = 2.5;
/// The same, for air that runs along it.
const SKIN_DRAG: f32 = 0.2;
/// In m/s. A force is held for a whole step, so drag that grew with any faster air would overshoot.
const DRAG_SPEED_LIMIT: f32 = 12.0;

/// Blows on the scene's present actors, each a [`super::kit::Sheet`]. `air` gives the velocity at a place
/// and time.
pub fn add_wind(scene: &mut Scene, air: impl Fn(Vec3, f32) -> Vec3 + Send + Sync + 'static) {
    let actors = scene.actors.clone();
    scene.add_script(move |time| {
        for actor in &actors {
            let (positions, velocities) = (actor.positions(), actor.velocities());
            let normals = actor.draw(SINEW_DRAW_NORMALS, SinewDrawDef::default());
            let inverse_masses = actor.read::<f32>(SINEW_CHANNEL_INVERSE_MASS);
            let force = |i: usize| {
                let flow = air(positions[i], time) - velocities[i];
                let drag = FACE_DRAG * flow.project_onto_normalized(normals[i]) + SKIN_DRAG * flow;
                let mass = if inverse_masses[i] > 0.0 { inverse_masses[i].recip() } else { 0.0 };
                drag * flow.length().min(DRAG_SPEED_LIMIT) * mass
            };
            actor.write(SINEW_CHANNEL_FORCE, 0, &(0..positions.len()).map(force).collect::<Vec<_>>());
        }
    });
}

/// Air that moves at about `mean`, with gusts and eddies that travel downwind.
pub fn gusts(mean: Vec3) -> impl Fn(Vec3, f32) -> Vec3 {
    let (downwind, speed) = mean.normalize_and_length();
    let sideways = downwind.cross(Vec3::Y);
    move |position, time| {
        let age = time - position.dot(downwind) / (0.4 * speed);
        let gust = 1.0 + 0.25 * wave(0.17 * age) + 0.1 * wave(0.53 * age);
        let eddy =
            0.22 * wave(2.9 * age + 0.6 * position.y) + 0.12 * wave(0.7 * age + position.dot(sideways));
        mean * gust + sideways * (speed * eddy)
    }
}
