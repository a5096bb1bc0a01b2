//! Cloth on the colliders that are more than a sphere, a capsule or a box.

use glam::{Vec2, Vec3, Vec3Swizzles};
use sinew::ffi::*;

use super::kit::*;
use crate::host::{Geometry, at};
use crate::scene::{Carrier, Paint, View};
use crate::{Mesh, Scene};

const CLAY: Paint = Paint::plain(0x8d96a5);
/// The category of the one cloth that feels the bowl. To any other, all the space around the bowl would be solid.
const IN_BOWL: u32 = 2;

/// Adds a collider at a place on the floor, and returns the height of its top.
type Exhibit = fn(&mut Scene, Vec3) -> f32;

pub fn shelf(def: SinewSolverDef) -> Scene {
    let view = View { yaw: 0.12, pitch: 0.55, ..View::at(0.2, 4.5) };
    let mut scene = stage(SinewSolverDef { damping: 1.0, ..def }, view);
    let cloth = Sheet::square(21, 0.66, SinewClothDef { thickness: 0.016, ..fabric(2e-5) });
    let exhibits: [(Exhibit, u32); 6] =
        [(club, 1), (ring, 1), (arch, 1), (hills, 1), (gem, 1), (bowl, 1 | IN_BOWL)];
    for (i, (exhibit, categories)) in exhibits.into_iter().enumerate() {
        let place = Vec3::new(in_row(i % 3, 3, 1.3), 0.0, in_row(i / 3, 2, 1.5));
        let def = SinewActorDef {
            friction: 1.0,
            filter: SinewFilter { categories, ..SinewFilter::default() },
            ..placed(place.with_y(exhibit(&mut scene, place) + 0.2))
        };
        cloth.add_to(&mut scene, def, gingham(HUES[i % HUES.len()], 9.0));
    }
    scene
}

fn club(scene: &mut Scene, place: Vec3) -> f32 {
    let (radius, top_radius, half_height) = (0.3, 0.14, 0.2);
    let def = SinewColliderDef {
        shape: SINEW_SHAPE_CAPSULE,
        radius,
        top_radius,
        half_height,
        ..Default::default()
    };
    // Each normal belongs to the ball that reaches further along it.
    let mesh = Mesh::sphere(1.0, 40, 40).mapped(|normal| {
        let [low, high] =
            [normal * radius - Vec3::Y * half_height, normal * top_radius + Vec3::Y * half_height];
        if high.dot(normal) > low.dot(normal) { high } else { low }
    });
    scene.add_fixture(place.with_y(radius + half_height), def, mesh, CLAY);
    radius + 2.0 * half_height + top_radius
}

fn gem(scene: &mut Scene, place: Vec3) -> f32 {
    let points = Mesh::sphere(0.36, 5, 3).mapped(|point| point.with_y(point.y.min(0.28)));
    let hull = Geometry::of(SINEW_GEOMETRY_HULL, &points);
    scene.add_fixture(place.with_y(0.36), hull.collider(), points.soup(), CLAY);
    0.64
}

fn arch(scene: &mut Scene, place: Vec3) -> f32 {
    let mesh = patch(17, 5, |across, down| {
        let turn = around(0.25 + 0.5 * across);
        Vec3::new(0.3 * turn.x, 0.6 * turn.y, 0.9 * (down - 0.5))
    });
    scene.add_fixture(place, Geometry::of(SINEW_GEOMETRY_MESH, &mesh).collider(), mesh, CLAY);
    0.6
}

fn hills(scene: &mut Scene, place: Vec3) -> f32 {
    const SAMPLES: u32 = 29;
    const SIDE: f32 = 1.1;
    let mesh = patch(SAMPLES, SAMPLES, |across, z| {
        let x = across + 0.5;
        let height = wave(0.5 * x) * wave(0.5 * z) * (0.2 + 0.07 * wave(2.0 * x) * wave(1.5 * z));
        Vec3::new(SIDE * x, 0.002 + height, SIDE * z)
    });
    let terrain = Geometry::heights(&mesh.positions.iter().map(|point| point.y).collect::<Vec<_>>(), SAMPLES);
    let scale = Vec3::splat(SIDE / (SAMPLES - 1) as f32).with_y(1.0).into();
    let corner = place - Vec3::new(0.5, 0.0, 0.5) * SIDE;
    scene.add_fixture(corner, SinewColliderDef { scale, ..terrain.collider() }, mesh, CLAY);
    0.27
}

fn ring(scene: &mut Scene, place: Vec3) -> f32 {
    let mesh = patch(41, 21, |across, down| {
        let (spoke, tube) = (around(across), around(down) * 0.11);
        (spoke * (0.26 + tube.x) + Vec2::Y * 0.37).extend(tube.y)
    });
    let kind = SINEW_GEOMETRY_DISTANCE_FIELD;
    let field = Geometry::new(SinewGeometryDef {
        kind,
        mesh: mesh.as_sinew(),
        cell_size: 0.02,
        ..Default::default()
    });
    scene.add_fixture(place, field.collider(), mesh, CLAY);
    0.74
}

/// Only the bottom of the sphere is drawn.
fn bowl(scene: &mut Scene, place: Vec3) -> f32 {
    const RADIUS: f32 = 0.5;
    let def = SinewColliderDef {
        shape: SINEW_SHAPE_SPHERE,
        radius: RADIUS,
        flags: SINEW_COLLIDER_INVERTED,
        filter: SinewFilter { mask: IN_BOWL, ..SinewFilter::default() },
        ..Default::default()
    };
    let mut mesh = Mesh::sphere(RADIUS, 48, 30);
    mesh.triangles.retain(|corners| corners.iter().all(|&i| mesh.positions[i as usize].y < -0.35 * RADIUS));
    scene.add_fixture(place.with_y(RADIUS + 0.002), def, mesh, CLAY);
    0.3
}

const SHOULDER: Vec3 = Vec3::new(-0.8, 0.8, 0.0);
/// In m from the shoulder.
const ELBOW: f32 = 0.85;

pub fn skinned(def: SinewSolverDef) -> Scene {
    let mut scene = stage(SinewSolverDef { damping: 1.0, ..def }, View { yaw: 0.25, ..View::at(0.85, 3.2) });
    add_post(&mut scene, SHOULDER);
    scene.add_scenery(Carrier::default(), ball(SHOULDER, 0.19), CLAY);
    let arm = patch(21, 41, |across, down| {
        let tip = (12.0 * down - 11.0).clamp(0.0, 1.0);
        let rounding = (1.0 - tip * tip).sqrt();
        (around(across) * (0.13 - 0.05 * down) * rounding).extend(1.6 * down).zxy()
    });
    let def = SinewColliderDef { thickness: 0.005, friction: 0.3, ..Default::default() };
    scene.add_skinned(arm, flex, def, CLAY);
    let sleeve = Sheet::new(33, 41, fabric(2e-5), |across, down| {
        (around(across) * (0.16 + 0.03 * down)).extend(0.1 + 1.2 * down).zxy()
    });
    let paint = Paint::striped([TEAL, CREAM], Vec3::X * 8.0);
    let actor = sleeve.add_to(&mut scene, flagged(SINEW_ACTOR_SELF_COLLIDE, at(SHOULDER)), paint);
    actor.pin(&actor.select(|position| position.x < SHOULDER.x + 0.11));
    scene
}

/// Bends an arm that lies along x at its elbow, and swells the muscle above that.
fn flex(rest: Vec3, time: f32) -> Vec3 {
    let (effort, elbow) = (swell(time / 4.0), Vec3::X * ELBOW);
    let muscle = 1.0 + 0.45 * effort * swell((rest.x / ELBOW).min(1.0));
    let forearm = ((rest.x - ELBOW) / 0.4 + 0.5).clamp(0.0, 1.0);
    SHOULDER + elbow + (rest.with_y(rest.y.max(rest.y * muscle)) - elbow).rotate_z(1.2 * effort * forearm)
}
