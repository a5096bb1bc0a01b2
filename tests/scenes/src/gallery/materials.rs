//! One shape in several fabrics, side by side.

use glam::Vec3;
use sinew::ffi::*;

use super::kit::*;
use crate::Scene;
use crate::scene::{Carrier, Paint, View};

pub fn stiffness(def: SinewSolverDef) -> Scene {
    let def = SinewSolverDef { substeps: 16, damping: 1.5, ..def };
    let mut scene = stage(def, View { yaw: 0.15, ..View::at(0.6, 4.2) });
    for (i, bend_stiffness) in [0.0, 1e-4, 1e-3, 1e-2].into_iter().enumerate() {
        let centre = Vec3::new(in_row(i, 4, 0.95) - 0.15, 0.8, 0.0);
        add_post(&mut scene, centre);
        scene.add_solid(Carrier::default(), ball(centre, 0.18), 1.0, STONE);
        let def = SinewActorDef { friction: 1.0, ..placed(centre + Vec3::Y * 0.2) };
        Sheet::square(31, 0.9, fabric(bend_stiffness)).add_to(&mut scene, def, gingham(HUES[i], 6.0));
    }
    scene
}

pub fn elastic(def: SinewSolverDef) -> Scene {
    const HEIGHT: f32 = 2.0;
    const WIDTH: f32 = 0.5;
    const COLUMNS: u32 = 11;
    const ROWS: u32 = 21;
    /// In kg: it pulls with 5 N/m.
    const HEM_MASS: f32 = 0.255;
    let def = SinewSolverDef { substeps: 16, damping: 0.5, ..def };
    let mut scene = stage(def, View { pitch: 0.12, ..View::at(1.1, 4.4) });
    add_rail(&mut scene, HEIGHT, 1.5);
    for (i, stretch_compliance) in [0.0, 0.02, 0.05, 0.1].into_iter().enumerate() {
        let def = SinewClothDef { stretch_compliance, ..fabric(1e-4) };
        let strip = Sheet::new(COLUMNS, ROWS, def, |across, down| {
            Vec3::new(WIDTH * across, -0.8 * down, 0.15 * down)
        });
        let paint = Paint::checked([CREAM, HUES[i]], [Vec3::X, Vec3::Y], 6.0);
        let actor = strip.add_to(&mut scene, placed(Vec3::new(in_row(i, 4, 0.7), HEIGHT, 0.0)), paint);
        actor.pin(&strip.first_row());
        let hem = [COLUMNS as f32 / HEM_MASS; COLUMNS as usize];
        actor.write(SINEW_CHANNEL_INVERSE_MASS, COLUMNS * (ROWS - 1), &hem);
    }
    scene
}
