//! One shape in several materials, side by side.

use glam::Vec3;
use sinew::ffi::*;

use super::kit::*;
use crate::Scene;
use crate::host::{Blueprint, at};
use crate::scene::{Carrier, Form, Paint, View};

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

pub fn bounce(def: SinewSolverDef) -> Scene {
    const RADIUS: f32 = 0.12;
    let mut scene = stage(def, View { yaw: 0.15, pitch: 0.15, ..View::at(0.9, 4.2) });
    let blueprint = Blueprint::custom(&[Vec3::ZERO], &[2.0], &[], RADIUS);
    for (i, restitution) in [0.0, 0.4, 0.6, 0.8, 0.95].into_iter().enumerate() {
        let def = SinewActorDef {
            restitution,
            restitution_combine: SINEW_COMBINE_MAX,
            ..placed(Vec3::new(in_row(i, 5, 0.6), 1.8, 0.0))
        };
        scene.add_actor(&blueprint, def, Form::Ball { radius: RADIUS }, Paint::plain(HUES[i]));
    }
    scene
}

pub fn sticky(def: SinewSolverDef) -> Scene {
    let mut scene = stage(def, View { yaw: 0.45, pitch: 0.15, ..View::at(0.95, 4.2) });
    let cloth = Sheet::new(21, 21, fabric(2e-5), |across, down| {
        Vec3::new(0.6 * across, -0.6 * down, 0.0).rotate_x(0.1).rotate_z(0.2)
    });
    for (i, stickiness) in [0.0, 18.0, 60.0].into_iter().enumerate() {
        let x = in_row(i, 3, 1.0);
        let wall = block(Vec3::new(x, 1.0, -0.4), Vec3::new(0.48, 1.0, 0.06));
        scene.solver.add_collider(SinewColliderDef {
            stickiness,
            stick_distance: 0.02,
            stickiness_combine: SINEW_COMBINE_MAX,
            ..wall.as_sinew()
        });
        scene.add_scenery(Carrier::default(), wall, STONE);
        let paint = Paint::checked([CREAM, HUES[i]], [Vec3::X, Vec3::Y], 8.0);
        let actor = cloth.add_to(
            &mut scene,
            flagged(SINEW_ACTOR_SELF_COLLIDE, at(Vec3::new(x - 0.06, 1.6, 0.8))),
            paint,
        );
        actor.write(SINEW_CHANNEL_VELOCITY, 0, &vec![Vec3::new(0.0, 2.2, -3.5); actor.positions().len()]);
    }
    scene
}
