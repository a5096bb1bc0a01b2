//! Force zones and a trigger.

use glam::{Affine3A, Quat, Vec3};
use sinew::ffi::*;

use super::kit::*;
use crate::host::pose;
use crate::scene::{Carrier, Paint, View};
use crate::{Obstacle, Scene};

pub fn zones(def: SinewSolverDef) -> Scene {
    let mut scene = stage(def, View { yaw: 0.15, ..View::at(1.1, 5.6) });
    add_fan(&mut scene, Vec3::new(-2.3, 1.4, 0.0));
    add_gate(&mut scene, Vec3::new(-0.4, 1.3, 0.0));
    add_vortex(&mut scene, Vec3::new(1.3, 0.0, 0.0));
    scene
}

fn add_zone(scene: &Scene, carrier: Carrier, shape: Obstacle, zone: SinewZone) {
    let def = SinewColliderDef { body: carrier.body.0, flags: SINEW_COLLIDER_ZONE, zone, ..shape.as_sinew() };
    scene.solver.add_collider(def);
}

/// Scenery: a ring around x.
fn add_hoop(scene: &mut Scene, carrier: Carrier, centre: Vec3, radius: f32, paint: Paint) {
    const SIDES: u32 = 24;
    let point = |side: u32| {
        let spoke = around(side as f32 / SIDES as f32) * radius;
        centre + Vec3::new(0.0, spoke.x, spoke.y)
    };
    (0..SIDES).for_each(|side| scene.add_scenery(carrier, rod(point(side), point(side + 1), 0.02), paint));
}

/// A fan that turns from side to side, with a streamer in its wind.
fn add_fan(scene: &mut Scene, hub: Vec3) {
    let head =
        move |time| Affine3A::from_translation(hub) * Affine3A::from_rotation_y(-0.9 * wave(time / 8.0));
    let blades = scene.add_carrier(move |time| head(time) * Affine3A::from_rotation_x(14.0 * time));
    let head = scene.add_carrier(head);
    add_post(scene, hub);
    add_hoop(scene, head, Vec3::X * 0.08, 0.3, STEEL);
    for blade in [Vec3::new(0.005, 0.26, 0.045), Vec3::new(0.005, 0.045, 0.26)] {
        scene.add_scenery(blades, block(Vec3::X * 0.08, blade), BRASS);
    }
    let wind = SinewZone { wind: Vec3::new(8.0, 0.5, 0.0).into(), falloff: 0.2, ..SinewZone::default() };
    add_zone(scene, head, block(Vec3::new(1.0, -0.3, 0.0), Vec3::new(1.0, 0.8, 0.5)), wind);

    let mast = hub + Vec3::new(0.6, 0.15, 0.0);
    add_post(scene, mast);
    let streamer = Sheet::new(6, 31, fabric(1e-5), |across, down| {
        Vec3::new(1.2 * down, (0.25 - 0.15 * down) * across - 0.17, 0.01 * wave(2.0 * down))
    });
    streamer
        .add_to(scene, placed(mast), Paint::striped([RED, CREAM], Vec3::X * 2.5))
        .pin(&streamer.first_row());
}

/// A hoop around a trigger.
fn add_gate(scene: &mut Scene, centre: Vec3) {
    const RADIUS: f32 = 0.3;
    const EMPTY: Paint = Paint::plain(RED);
    const ENTERED: Paint = Paint::plain(0x30c040);
    scene
        .solver
        .add_collider(SinewColliderDef { flags: SINEW_COLLIDER_TRIGGER, ..ball(centre, RADIUS).as_sinew() });
    add_post(scene, centre - Vec3::Y * RADIUS);
    let first = scene.props.len();
    add_hoop(scene, Carrier::default(), centre, RADIUS, EMPTY);
    let (hoop, mut inside) = (first..scene.props.len(), 0);
    scene.add_listener(move |event, props| {
        inside += i32::from(event.kind == SINEW_EVENT_TRIGGER_BEGIN)
            - i32::from(event.kind == SINEW_EVENT_TRIGGER_END);
        props[hoop.clone()].iter_mut().for_each(|prop| prop.paint = if inside > 0 { ENTERED } else { EMPTY });
    });
}

/// Scraps in a column of air that turns, draws inward and rises.
fn add_vortex(scene: &mut Scene, foot: Vec3) {
    const SCRAPS: usize = 20;
    let zone = SinewZone {
        acceleration: (Vec3::Y * 9.0).into(),
        radial: -12.0,
        vortex: 5.0,
        drag: 2.0,
        falloff: 0.1,
        ..SinewZone::default()
    };
    add_zone(scene, Carrier::default(), rod(foot + Vec3::Y * 0.7, foot + Vec3::Y * 1.5, 1.1), zone);
    let scrap = Sheet::square(4, 0.14, fabric(1e-4));
    for i in 0..SCRAPS {
        let (share, turn) = (i as f32 / SCRAPS as f32, Quat::from_rotation_y(2.4 * i as f32));
        let place = foot + turn * Vec3::new(0.35 + 0.4 * share, 0.1 + 1.6 * share, 0.0);
        let def = flagged(0, pose(place, turn * Quat::from_rotation_x(0.8)));
        scrap.add_to(scene, def, Paint::plain(HUES[i % HUES.len()]));
    }
}
