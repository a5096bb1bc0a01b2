//! Cloth that is pinned or attached.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3};
use sinew::ffi::*;

use super::kit::*;
use super::wind::{add_wind, gusts};
use crate::Scene;
use crate::scene::{Carrier, Paint, View};

pub fn flags(def: SinewSolverDef) -> Scene {
    let mut scene = stage(def, View { target: Vec3::new(0.7, 1.45, 0.0), yaw: 0.2, ..View::at(0.0, 7.2) });
    let flag = Sheet::new(21, 31, fabric(1e-5), |across, down| Vec3::new(1.2 * down, 0.8 * across, 0.0));
    for (i, color) in HUES.into_iter().enumerate() {
        let along = in_row(i, HUES.len(), 1.0);
        let top = Vec3::new(1.3 * along, 2.8 - 0.4 * along.abs(), 0.5 * along.abs() - 0.6);
        add_post(&mut scene, top);
        let paint = Paint::striped([color, CREAM], Vec3::Y * 3.125);
        flag.add_to(&mut scene, placed(top - Vec3::Y * 0.46), paint).pin(&flag.first_row());
    }
    add_wind(&mut scene, gusts(Vec3::new(8.0, 0.0, -1.0)));
    scene
}

pub fn curtain(def: SinewSolverDef) -> Scene {
    const WIDTH: f32 = 1.5;
    const HEIGHT: f32 = 2.2;
    const PLEATS: u32 = 8;
    const COLUMNS_IN_PLEAT: u32 = 8;
    let mut scene =
        stage(SinewSolverDef { damping: 1.0, ..def }, View { pitch: 0.12, ..View::at(1.15, 5.0) });
    add_rail(&mut scene, HEIGHT + 0.02, WIDTH + 0.2);
    let panel = Sheet::new(PLEATS * COLUMNS_IN_PLEAT + 1, 40, fabric(1e-4), |across, down| {
        Vec3::new((across + 0.5) * WIDTH, -2.1 * down, 0.04 * wave(across * PLEATS as f32))
    });
    for (side, mirror) in [(1.0, 0), (-1.0, SINEW_MIRROR_X)] {
        let def = SinewActorDef { mirror, ..placed(Vec3::new(0.04 * side, HEIGHT, 0.0)) };
        let actor = panel.add_to(&mut scene, def, Paint::plain(RED));
        let positions = actor.positions();
        for particle in panel.first_row().into_iter().step_by(COLUMNS_IN_PLEAT as usize / 2) {
            let closed = positions[particle as usize];
            let open = closed.lerp(closed.with_x(side * (WIDTH + 0.04)), 0.6);
            let ring = scene
                .add_carrier(move |time| Affine3A::from_translation(closed.lerp(open, swell(time / 7.0))));
            scene.add_scenery(ring, ball(Vec3::Y * 0.02, 0.024), BRASS);
            actor.attach(&[particle], ring.body);
        }
    }
    scene
}

pub fn cape(def: SinewSolverDef) -> Scene {
    let mut scene = stage(SinewSolverDef { substeps: 12, ..def }, View { pitch: 0.32, ..View::at(0.8, 4.6) });
    let torso = add_runner(&mut scene);
    let cape = Sheet::new(33, 33, fabric(2e-5), |across, down| {
        let around = Vec2::from_angle(2.6 * across);
        let (half_width, depth) = (0.26 + 0.36 * down, 0.1 + 0.1 * down.sqrt() + 0.25 * down);
        Vec3::new(half_width * around.y, 1.48 - 1.1 * down, -depth * around.x)
    });
    let start = scene.carrier_at(torso, 0.0).translation.into();
    cape.add_to(&mut scene, placed(start), Paint::plain(RED)).attach(&cape.first_row(), torso.body);
    add_wind(&mut scene, |_, _| Vec3::ZERO);
    scene
}

/// A figure that runs in a circle, and starts at rest facing +z. Returns its torso.
fn add_runner(scene: &mut Scene) -> Carrier {
    const TRACK_RADIUS: f32 = 1.1;
    const STRIDES_IN_LAP: f32 = 4.0;
    let laps = |time: f32| 0.3 * time * time / (time + 1.0);
    let run = move |time| {
        let bob = 0.04 * swell(2.0 * STRIDES_IN_LAP * laps(time));
        Affine3A::from_rotation_y(TAU * laps(time))
            * Affine3A::from_translation(Vec3::new(-TRACK_RADIUS, bob, 0.0))
    };
    let torso = scene.add_carrier(run);
    let shoulder = |side: f32| Vec3::new(0.19 * side, 1.4, 0.0);
    for part in [
        ball(Vec3::Y * 1.64, 0.115),
        rod(Vec3::Y * 1.42, Vec3::Y * 1.56, 0.045),
        rod(Vec3::Y * 0.98, Vec3::Y * 1.32, 0.14),
        rod(shoulder(-1.0), shoulder(1.0), 0.07),
    ] {
        scene.add_solid(torso, part, 0.2, STEEL);
    }
    for side in [-1.0, 1.0] {
        let leg = (Vec3::new(0.085 * side, 0.9, 0.0), Vec3::new(0.0, -0.82, 0.0), 0.07, 0.5);
        let arm = (shoulder(side), Vec3::new(0.07 * side, -0.52, 0.1), 0.05, -0.45);
        for (joint, tip, radius, swing) in [leg, arm] {
            let limb = scene.add_carrier(move |time| {
                let angle = side * swing * wave(STRIDES_IN_LAP * laps(time));
                run(time) * Affine3A::from_translation(joint) * Affine3A::from_rotation_x(angle)
            });
            scene.add_solid(limb, rod(Vec3::ZERO, tip, radius), 0.2, STEEL);
        }
    }
    torso
}

pub fn instances(def: SinewSolverDef) -> Scene {
    const HEIGHT: f32 = 2.2;
    let mut scene = stage(def, View { yaw: 0.2, pitch: 0.12, ..View::at(1.25, 5.4) });
    add_rail(&mut scene, HEIGHT, 2.3);
    let banner = Sheet::new(17, 33, fabric(1e-4), |across, down| {
        Vec3::new(0.8 * across, -down * (1.4 - 0.9 * across), 0.0)
    });
    for (x, scale, color) in [(0.46, 1.0, BLUE), (1.26, 0.7, TEAL), (1.84, 0.45, AMBER)] {
        for (side, mirror) in [(1.0, 0), (-1.0, SINEW_MIRROR_X)] {
            let def = SinewActorDef { scale, mirror, ..placed(Vec3::new(side * x, HEIGHT, 0.0)) };
            let paint = Paint::striped([color, CREAM], Vec3::new(-2.5, 2.5, 0.0));
            banner.add_to(&mut scene, def, paint).pin(&banner.first_row());
        }
    }
    add_wind(&mut scene, gusts(Vec3::new(0.0, 0.0, -0.8)));
    scene
}
