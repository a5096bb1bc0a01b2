//! Colliders, contact, bodies with mass, events, queries and sleep, each timed through the C ABI.

use glam::{Quat, Vec3};
use sinew::ffi::*;
use sinew_scenes::host::{Actor, Blueprint, Body, Geometry, Solver, at, move_vertices, pose};
use sinew_scenes::spec::DT;
use sinew_scenes::{Mesh, benchmarks};

use crate::operations::{cloth, microseconds, print, sleepless, time, top_row};

/// The frames of a drape: its fall, and most of its coming to rest.
const FRAMES: usize = 300;

pub fn run() {
    println!("\n| Operation | Median µs | Slowest µs |\n|---|---|---|");
    [16, 50].into_iter().for_each(layers);
    [10, 100].into_iter().for_each(bodies);
    [1, 256].into_iter().for_each(sleep);
    extras();
    [128, 405].into_iter().for_each(queries);
    [(64, 2.0), (64, 0.8), (202, 2.0)].into_iter().for_each(shapes);
}

/// A default cloth of `side` particles and `size` metres each way, over a ball of radius 0.5 m on the ground.
fn drape(
    name: &str,
    (side, size): (u32, f32),
    ball: SinewColliderDef,
    flags: u32,
    mut before: impl FnMut(SinewCollider),
) {
    let solver = Solver::new(sleepless());
    solver.add_collider(SinewColliderDef::default());
    let collider = solver.add_collider(ball);
    let sheet = Blueprint::cloth(&Mesh::irregular_grid(side, side, size, size, 3), SinewClothDef::default());
    solver.add_with(
        &sheet,
        SinewActorDef { pose: at(Vec3::new(0.0, 1.25, -0.5 * size)), flags, ..Default::default() },
    );
    time(name, FRAMES, || (before(collider), solver.step(DT)));
}

fn sphere() -> SinewColliderDef {
    SinewColliderDef { shape: SINEW_SHAPE_SPHERE, pose: at(Vec3::Y * 0.5), ..Default::default() }
}

fn shapes(cloth: (u32, f32)) {
    let (side, size) = cloth;
    drape(
        &format!("Step a {size} m cloth of {} particles on a sphere", side * side),
        cloth,
        sphere(),
        0,
        drop,
    );
    let (fine, coarse) = (Mesh::sphere(0.5, 224, 225), Mesh::sphere(0.5, 16, 12));
    let kinds = [
        ("mesh of 100,352 triangles", SINEW_GEOMETRY_MESH, &fine),
        ("hull of 178 points", SINEW_GEOMETRY_HULL, &coarse),
        ("distance field", SINEW_GEOMETRY_DISTANCE_FIELD, &fine),
    ];
    for (name, kind, mesh) in kinds {
        let (building, geometry) = microseconds(|| Geometry::of(kind, mesh));
        drape(
            &format!("  on a {name}"),
            cloth,
            SinewColliderDef { pose: sphere().pose, ..geometry.collider() },
            0,
            drop,
        );
        print("    building that", vec![building]);
    }
    let dome = |i: usize| {
        (0.25 - ((i % 257) as f32 / 256.0 - 0.5).powi(2) - ((i / 257) as f32 / 256.0 - 0.5).powi(2))
            .max(0.0)
            .sqrt()
    };
    let field = Geometry::heights(&(0..257 * 257).map(dome).collect::<Vec<_>>(), 257);
    let scale = Vec3::new(1.0 / 256.0, 1.0, 1.0 / 256.0).into();
    let def = SinewColliderDef { pose: at(Vec3::new(-0.5, 0.5, -0.5)), scale, ..field.collider() };
    drape("  on a height field of 257 x 257", cloth, def, 0, drop);
    let (skin, mut frame) = (Mesh::sphere(0.5, 50, 51), 0.0f32);
    let mut breathing = skin.positions.clone();
    drape(
        "  on a mesh of 5,000 triangles that changes shape",
        cloth,
        SinewColliderDef { shape: SINEW_SHAPE_MESH, mesh: skin.as_sinew(), ..sphere() },
        0,
        |collider| {
            frame += 1.0;
            breathing
                .iter_mut()
                .zip(&skin.positions)
                .for_each(|(now, rest)| *now = *rest * (1.0 + 0.05 * (0.1 * frame).sin()));
            move_vertices(collider, &breathing);
        },
    );
    drape("  on a sphere, with surface contact", cloth, sphere(), SINEW_ACTOR_SURFACE_CONTACT, drop);
    drape("  on a sphere, with self-collision", cloth, sphere(), SINEW_ACTOR_SELF_COLLIDE, drop);
}

fn layers(side: u32) {
    for (name, flags) in [("as surfaces", 0), ("as particles", SINEW_ACTOR_PARTICLE_CONTACT)] {
        let (solver, blueprint) = (Solver::new(sleepless()), cloth(side));
        solver.add_collider(SinewColliderDef::default());
        for layer in [1.0, 2.0, 3.0] {
            let (pose, flags) = (
                pose(Vec3::Y * 0.1 * layer, Quat::from_rotation_y(0.1 * layer)),
                flags | SINEW_ACTOR_COLLIDE_WITH_ACTORS,
            );
            solver.add_with(&blueprint, SinewActorDef { pose, flags, ..Default::default() });
        }
        time(&format!("Step three layers of {} particles, {name}", side * side), 90, || solver.step(DT));
    }
}

/// Boxes that each lie in a cloth of their own. The host is the simplest that there can be.
fn bodies(count: usize) {
    let (solver, blueprint) = (Solver::new(sleepless()), cloth(8));
    let add = |i: usize| {
        let place = Vec3::new((i % 32) as f32, 0.0, (i / 32) as f32);
        let net = solver.add(&blueprint, place);
        net.attach(
            &net.select(|position| (position - place - Vec3::Z * 0.125).abs().max_element() > 0.12),
            Body::default(),
        );
        let state = SinewBodyState { pose: at(place + Vec3::new(0.0, 0.1, 0.125)), ..Default::default() };
        let body = solver.add_body_with(SinewBodyDef { pose: state.pose, mass: 0.1, ..Default::default() });
        solver.add_collider(SinewColliderDef {
            shape: SINEW_SHAPE_BOX,
            half_extents: Vec3::splat(0.06).into(),
            body: body.0,
            ..Default::default()
        });
        (body.0, state)
    };
    let (bodies, mut states): (Vec<_>, Vec<_>) = (0..count).map(add).unzip();
    let mut impulses = vec![SinewImpulse::default(); count];
    time(&format!("Set, step and read {count} boxes in nets of 64 particles"), 90, || {
        // SAFETY: each array has `count` values.
        unsafe {
            sinew_bodies_set_states(bodies.as_ptr(), states.as_ptr(), count as u32);
            solver.step(DT);
            sinew_bodies_read_impulses(bodies.as_ptr(), impulses.as_mut_ptr(), count as u32);
        }
        for (state, impulse) in states.iter_mut().zip(&impulses) {
            let velocity = Vec3::from(state.linear_velocity)
                + Vec3::from(impulse.linear) * 10.0
                + Vec3::NEG_Y * 9.81 * DT;
            (state.pose.position, state.linear_velocity) =
                ((Vec3::from(state.pose.position) + velocity * DT).into(), velocity.into());
        }
    });
}

/// Cloths of 256 particles on the ground.
fn sleep(count: usize) {
    let (solver, blueprint) = (Solver::new(sleepless()), cloth(16));
    solver.add_collider(SinewColliderDef::default());
    (0..count).for_each(|i| _ = solver.add(&blueprint, Vec3::new((i % 16) as f32, 0.1, (i / 16) as f32)));
    solver.run(0.5, 60.0);
    time(&format!("Step {count} cloths at rest, awake"), 60, || solver.step(DT));
    solver.set_def(SinewSolverDef::default());
    time("  as they fall asleep", 60, || solver.step(DT));
    assert_eq!(solver.info().sleeping_actor_count as usize, count);
    time("  asleep", 60, || solver.step(DT));
}

/// What each feature adds to a cloth of 4,096 particles that lies on the ground.
fn extras() {
    let around = SinewColliderDef { shape: SINEW_SHAPE_SPHERE, radius: 0.7, ..Default::default() };
    let wind = SinewZone { wind: Vec3::X.into(), vortex: 1.0, falloff: 0.5, ..Default::default() };
    let cases: [(&str, &dyn Fn(&Solver, Actor)); 7] = [
        ("Step a cloth of 4096 particles on the ground", &|_, _| {}),
        ("  with contact events", &|_, actor| actor.set_flags(SINEW_ACTOR_REPORT_CONTACTS)),
        ("  with a material for each particle", &|_, actor| {
            let materials =
                (0..4096).map(|i| SinewMaterial { friction: i as f32 / 4096.0, ..Default::default() });
            actor.write(SINEW_CHANNEL_MATERIAL, 0, &materials.collect::<Vec<_>>());
        }),
        ("  in a zone", &|solver, _| {
            _ = solver.add_collider(SinewColliderDef {
                flags: SINEW_COLLIDER_ZONE,
                zone: wind,
                radius: 5.0,
                ..around
            })
        }),
        ("  under a trigger that it just misses", &|solver, _| {
            solver.add_collider(SinewColliderDef {
                flags: SINEW_COLLIDER_TRIGGER,
                pose: at(Vec3::new(0.0, 0.712, 1.0)),
                ..around
            });
        }),
        ("  with an edge on an attachment that gives", &|_, actor| {
            actor.attach_with(
                &top_row(actor),
                Body::default(),
                SinewAttachmentDef { compliance: 1e-4, ..Default::default() },
            );
        }),
        ("  with 64 stitches", &|_, actor| {
            actor.stitch(
                actor,
                &(0..64).map(|i| [i, i + 64]).collect::<Vec<_>>(),
                SinewStitchDef { max_force: 0.01, ..Default::default() },
            );
        }),
    ];
    for (name, add) in cases {
        let solver = Solver::new(sleepless());
        solver.add_collider(SinewColliderDef::default());
        add(&solver, solver.add(&cloth(64), Vec3::Y * 0.005));
        time(name, 90, || (solver.step(DT), solver.events()));
    }
}

fn queries(side: u32) {
    let scene = sinew_scenes::Scene::from_spec(&benchmarks::drape(side), sleepless());
    scene.solver.run(0.5, 60.0);
    let places =
        (0..1000).map(|i| Vec3::new((i % 32) as f32 / 32.0 - 0.5, 1.2, (i / 32) as f32 / 32.0 - 0.5));
    let ray = |place: Vec3| SinewRay {
        origin: place.into(),
        direction: Vec3::NEG_Y.into(),
        max_distance: 2.0,
        ..Default::default()
    };
    let rays: Vec<_> = places.clone().map(ray).collect();
    let points: Vec<_> = places
        .map(|place| SinewPointQuery { point: place.into(), max_distance: 2.0, ..Default::default() })
        .collect();
    let firsts =
        (0..9).map(|_| (scene.solver.step(DT), microseconds(|| scene.solver.cast_rays(&rays[500..501])).0).1);
    print(&format!("One ray after a step of a drape of {} particles", side * side), firsts.collect());
    time("  1,000 more", 9, || scene.solver.cast_rays(&rays));
    time("  1,000 nearest points", 9, || scene.solver.find_nearest(&points));
}
