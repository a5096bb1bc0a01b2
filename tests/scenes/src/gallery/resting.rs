//! Cloth that only colliders and friction hold up.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};
use sinew::ffi::*;

use super::kit::*;
use crate::Scene;
use crate::host::pose;
use crate::scene::{Carrier, Paint, View};

pub fn tablecloth(def: SinewSolverDef) -> Scene {
    let mut scene = stage(SinewSolverDef { damping: 1.0, ..def }, View { pitch: 0.4, ..View::at(0.5, 3.2) });
    scene.add_solid(Carrier::default(), block(Vec3::Y * 0.72, Vec3::new(0.65, 0.04, 0.45)), 0.8, WOOD);
    for (x, z) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let leg = block(Vec3::new(0.56 * x, 0.34, 0.36 * z), Vec3::new(0.035, 0.34, 0.035));
        scene.add_solid(Carrier::default(), leg, 0.5, WOOD);
    }
    let def = SinewClothDef { thickness: 0.024, ..fabric(1e-4) };
    let cloth = Sheet::new(73, 57, def, |across, down| Vec3::new(1.9 * across, 0.0, 1.5 * (down - 0.5)));
    cloth.add_to(&mut scene, placed(Vec3::Y * 1.1), gingham(RED, 6.0));
    scene
}

pub fn spin(def: SinewSolverDef) -> Scene {
    let mut scene = stage(SinewSolverDef { damping: 0.5, ..def }, View::at(0.9, 3.6));
    let spindle = scene.add_carrier(|time| Affine3A::from_rotation_y(spin_angle(time, 5.0, 10.0)));
    let centre = Vec3::Y * 1.05;
    add_post(&mut scene, centre);
    scene.add_solid(spindle, ball(centre, 0.35), 1.2, Paint::striped([CREAM, AMBER], Vec3::X * 4.0));
    let def = SinewActorDef { friction: 1.2, ..placed(Vec3::Y * 1.45) };
    Sheet::square(57, 1.7, fabric(1e-4)).add_to(&mut scene, def, gingham(BLUE, 4.0));
    scene
}

pub fn turntable(def: SinewSolverDef) -> Scene {
    let mut scene = stage(def, View { pitch: 0.6, ..View::at(0.1, 4.6) });
    let table = scene.add_carrier(|time| Affine3A::from_rotation_y(spin_angle(time, 3.0, 14.0)));
    scene.add_scenery(table, block(Vec3::Y * 0.12, Vec3::new(0.3, 0.12, 0.3)), STEEL);
    let paint = Paint::checked([0x9a6a42, 0xb8875a], [Vec3::X, Vec3::Z], 2.0);
    scene.add_solid(table, block(Vec3::Y * 0.28, Vec3::new(1.0, 0.04, 1.0)), 0.2, paint);
    let mat = Sheet::square(15, 0.45, fabric(1e-4));
    for (i, (color, friction)) in HUES.into_iter().zip([0.1, 0.35, 0.7, 1.4, 2.0]).enumerate() {
        let turn = Quat::from_rotation_y(TAU * i as f32 / HUES.len() as f32);
        let pose = pose(turn * Vec3::new(0.0, 0.35, 0.62), turn);
        mat.add_to(
            &mut scene,
            SinewActorDef { pose, friction, ..SinewActorDef::default() },
            gingham(color, 9.0),
        );
    }
    scene
}
