//! Contact between actors, of an actor with itself, and on edges and triangles.

use glam::{Quat, Vec3};
use sinew::ffi::*;

use super::kit::*;
use crate::Scene;
use crate::host::{at, pose};
use crate::scene::{Carrier, Paint, View};

pub fn layers(def: SinewSolverDef) -> Scene {
    let mut scene = stage(def, View { yaw: 0.2, pitch: 0.4, ..View::at(0.25, 2.5) });
    let centre = Vec3::new(-0.5, 0.1, 0.0);
    scene.add_solid(Carrier::default(), ball(centre, 0.25), 0.5, STONE);
    let sheet = Sheet::square(25, 1.0, SinewClothDef::default());
    for (i, color) in [RED, AMBER, TEAL].into_iter().enumerate() {
        let tier = i as f32;
        let turn = Quat::from_rotation_y(0.5 * tier) * Quat::from_rotation_x(0.1 * tier);
        let def = flagged(SINEW_ACTOR_SELF_COLLIDE, pose(centre + Vec3::Y * (0.4 + 0.3 * tier), turn));
        sheet.add_to(&mut scene, SinewActorDef { scale: 1.2 - 0.2 * tier, ..def }, gingham(color, 6.0));
    }
    let strip = Sheet::new(13, 61, SinewClothDef::default(), |across, down| {
        Vec3::new(0.015 * wave(3.0 * down), 1.6 * (1.0 - down), 0.4 * across)
    });
    let def = flagged(SINEW_ACTOR_SELF_COLLIDE, at(Vec3::new(0.7, 0.05, 0.0)));
    strip.add_to(&mut scene, def, Paint::striped([BLUE, CREAM], Vec3::Z * 6.25));
    scene
}

pub fn thin(def: SinewSolverDef) -> Scene {
    const HEIGHT: f32 = 1.4;
    let mut scene = stage(SinewSolverDef { damping: 0.5, ..def }, View { yaw: 0.6, ..View::at(0.75, 4.2) });
    let tops = [-1.5, 0.0, 1.5].map(|x| Vec3::new(x, HEIGHT, 0.0));
    tops.into_iter().for_each(|top| add_post(&mut scene, top));
    let dropped = |position| flagged(SINEW_ACTOR_SURFACE_CONTACT | SINEW_ACTOR_SELF_COLLIDE, at(position));

    // The wire is 6 mm thick, and the particles are 9 cm apart.
    scene.add_solid(Carrier::default(), rod(tops[0], tops[1], 0.003), 0.8, STEEL);
    let cloth = Sheet::square(12, 1.0, fabric(1e-5));
    cloth.add_to(&mut scene, dropped(tops[0].midpoint(tops[1]) + Vec3::Y * 0.15), gingham(RED, 5.0));

    Rope::new(10, tops[2] - tops[1]).add_to(&mut scene, dropped(tops[1]), braid(BLUE)).pin(&[0, 10]);
    let rope = Rope::new(13, Vec3::Z * 1.5);
    for (i, color) in [AMBER, TEAL, PLUM].into_iter().enumerate() {
        let start = Vec3::new(0.82 + in_row(i, 3, 0.3), HEIGHT + 0.15, -0.75);
        rope.add_to(&mut scene, dropped(start), braid(color));
    }
    scene
}
