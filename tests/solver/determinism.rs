//! The same calls give the same bits, whatever the threads, the instruction set and the layout.

use glam::{Affine3A, Quat};
use sinew_scenes::host::{Body, Geometry, at, move_vertices, pose};
use sinew_scenes::rigid::Rigid;
use sinew_scenes::{Obstacle, Shape};

use super::*;

/// A large cloth and many small ones among every shape, on a moving body in a turning frame, with actors coming and
/// going and every way of evaluating. Returns the small ones' positions too.
fn busy_scene(def: SinewSolverDef, share_blueprints: bool) -> (u64, Vec<Vec3>, SinewStepStats) {
    let solver = Solver::new(def);
    let body = solver.add_body(at(Vec3::ZERO));
    let large = solver
        .add(&Blueprint::cloth(&Mesh::irregular_grid(70, 67, 2.0, 2.0, 5), Default::default()), Vec3::ZERO);
    large.attach(&large.select(|position| position.z == 0.0), body);
    let shapes = [
        Shape::Sphere { radius: 0.15 },
        Shape::Capsule { radius: 0.1, half_height: 0.2 },
        Shape::Box { half_extents: Vec3::new(0.2, 0.1, 0.15) },
    ];
    solver.add_collider(SinewColliderDef { pose: at(Vec3::Y * -0.5), ..Default::default() });
    for i in 0..30 {
        let position = Vec3::new(0.4 * i as f32 - 1.0, -0.3, 0.3 + 0.1 * (i % 4) as f32);
        let def =
            Obstacle { shape: shapes[i % 3], position, rotation: Quat::from_rotation_z(i as f32) }.as_sinew();
        solver.add_collider(SinewColliderDef { body: if i % 2 == 0 { body.0 } else { def.body }, ..def });
    }
    let tetrahedron = || {
        let corners = [Vec3::ZERO, Vec3::X * 0.2, Vec3::Y * 0.2, Vec3::Z * 0.2];
        Blueprint::custom(
            &corners,
            &[1.0, 2.0, 3.0, 4.0],
            &[constraint(SINEW_CONSTRAINT_VOLUME, &[0, 1, 2, 3], 1e-7)],
            0.02,
        )
    };
    let shared = (sheet(7), tetrahedron());
    let add = |i: u32| {
        let own = (sheet(7), tetrahedron());
        let (cloth, solid) = if share_blueprints { &shared } else { &own };
        let (scale, friction) = (0.5 + 0.02 * i as f32, 0.03 * i as f32);
        let def =
            SinewActorDef { pose: at(Vec3::X * 0.5 * i as f32), scale, friction, mirror: i % 2, ..ghost() };
        let actor = solver.add_with(cloth, def);
        actor.attach(&first_row(7), body);
        [actor, solver.add_with(solid, def)]
    };
    let mut small: Vec<Actor> = (0..21).flat_map(add).collect();
    for frame in 1..=40 {
        let t = frame as f32 / 60.0;
        body.move_to(pose(Vec3::Z * t * t, Quat::from_rotation_x(0.2 * t)));
        solver.set_pose(pose(Vec3::X * t * t, Quat::from_rotation_y(0.3 * t * t)));
        small[frame % 8].write(SINEW_CHANNEL_FORCE, 3, &[Vec3::X * 0.1]);
        match frame {
            12 => small.drain(10..36).for_each(Actor::destroy),
            18 => small.extend((5..18).flat_map(add)),
            34 => solver.set_def(SinewSolverDef { substeps: 30, ..solver.def() }),
            24 | 30 => (0..4).for_each(|kind| {
                let evaluation = (kind + frame as u32 / 6) % 2;
                solver.set_constraint_settings(
                    kind,
                    SinewConstraintSettings { iterations: 2, evaluation, ..Default::default() },
                );
            }),
            _ => {}
        }
        solver.step(1.0 / 60.0);
    }
    assert!(small.iter().all(|actor| actor.info().faulted == 0));
    (solver.hash(), small.iter().flat_map(|actor| actor.positions()).collect(), solver.stats())
}

/// Cloth that lands on itself, on other cloth and on every geometry, with bodies that Rapier moves, ties, zones and a
/// trigger; and pebbles in lanes that bounce, meet, sleep and are woken. Returns what the host reads, too.
fn crowded_scene(def: SinewSolverDef) -> (u64, Vec<u8>, SinewStepStats) {
    let solver = Solver::new(def);
    let (mut host, ball, mut read) = (Rigid::new(&solver), Mesh::sphere(0.3, 14, 9), Vec::new());
    let ground = solver.add_body(at(Vec3::ZERO));
    solver.add_collider(SinewColliderDef { body: ground.0, restitution: 0.6, ..Default::default() });
    let kinds = [SINEW_GEOMETRY_MESH, SINEW_GEOMETRY_HULL, SINEW_GEOMETRY_DISTANCE_FIELD];
    let geometries = kinds
        .map(|kind| Geometry::of(kind, &ball))
        .into_iter()
        .chain([Geometry::heights(&[0.1, 0.3, 0.2, 0.0], 2)]);
    let place = |i: usize| at(Vec3::new(i as f32 - 1.0, 0.0, 0.5));
    let solids: Vec<_> = geometries
        .enumerate()
        .map(|(i, shape)| solver.add_collider(SinewColliderDef { pose: place(i), ..shape.collider() }))
        .collect();
    let zone = SinewZone { wind: Vec3::Z.into(), vortex: 3.0, falloff: 0.3, ..Default::default() };
    solver.add_collider(SinewColliderDef {
        flags: SINEW_COLLIDER_ZONE,
        zone,
        pose: place(1),
        ..cuboid(Vec3::splat(0.7))
    });
    solver.add_collider(SinewColliderDef {
        flags: SINEW_COLLIDER_TRIGGER,
        pose: place(3),
        ..cuboid(Vec3::splat(0.35))
    });

    let flags = SINEW_ACTOR_SELF_COLLIDE | SINEW_ACTOR_COLLIDE_WITH_ACTORS | SINEW_ACTOR_REPORT_CONTACTS;
    let dense = Blueprint::cloth(
        &Mesh::irregular_grid(75, 61, 0.75, 0.6, 4),
        SinewClothDef { thickness: 0.012, ..Default::default() },
    );
    let dense = solver.add_with(
        &dense,
        SinewActorDef {
            flags,
            pose: pose(Vec3::new(-1.0, 0.35, 0.5), Quat::from_rotation_x(-1.2)),
            ..Default::default()
        },
    );
    let [lower, upper] = [(0.32, SINEW_ACTOR_SURFACE_CONTACT), (0.4, 0)].map(|(height, more)| {
        let pose = pose(Vec3::new(0.5, height, 0.0), Quat::from_rotation_y(height));
        solver.add_with(
            &sheet(11),
            SinewActorDef { flags: flags | more, pose, stickiness: 4.0, ..Default::default() },
        )
    });
    upper.write(SINEW_CHANNEL_MATERIAL, 30, &[SinewMaterial { friction: 0.1, ..Default::default() }; 40]);
    upper.stitch(lower, &[[0, 0], [10, 10]], SinewStitchDef { break_force: 3.0, ..Default::default() });
    let twins = [(0.5, 0.6), (-1.0, 1.2)].map(|(x, y)| {
        let block = Obstacle {
            shape: Shape::Box { half_extents: Vec3::splat(0.1) },
            position: Vec3::new(x, y, 0.4),
            rotation: Quat::from_rotation_z(0.3),
        };
        host.add(&solver, block, 2.0, 0.0)
    });
    dense.attach_with(
        &dense.select(|position| position.y > 0.9),
        twins[1].body,
        SinewAttachmentDef { compliance: 1e-3, ..Default::default() },
    );
    let stone = pebble();
    let pebbles: Vec<_> = (0..37)
        .map(|i| {
            solver.add(
                &stone,
                Vec3::new(0.09 * i as f32, 0.01 + 0.13 * (i % 5) as f32, 0.6 + 0.5 * (i % 3) as f32),
            )
        })
        .collect();

    let mut stats = solver.stats();
    for frame in 1..=50 {
        move_vertices(
            solids[0],
            &ball.transformed(Affine3A::from_scale(Vec3::splat(1.0 + 0.002 * frame as f32))).positions,
        );
        if frame == 42 {
            assert!(solver.info().sleeping_actor_count > 0);
            pebbles
                .iter()
                .step_by(2)
                .for_each(|pebble| pebble.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::new(-30.0, 0.0, -9.0)]));
        }
        host.step(&solver, 1.0 / 60.0);
        stats = if frame == 20 { solver.stats() } else { stats };
        let events = solver
            .events()
            .into_iter()
            .map(|event| [event.point, event.normal, event.impulse].map(Vec3::from));
        let impulses = [ground, twins[0].body, twins[1].body].map(Body::impulse);
        read.extend(
            events
                .flatten()
                .chain(impulses.into_iter().flatten())
                .flat_map(|vector| bytemuck::cast::<_, [u8; 12]>(vector + 0.0)),
        );
    }
    (solver.hash(), read, stats)
}

#[test]
fn contacts_bodies_events_and_sleep_are_the_same_for_any_workers_and_instruction_set() {
    let (hash, read, stats) = crowded_scene(defaults());
    println!("hash {hash:016x}");
    assert!(stats.contact_solves > 1000 && stats.lane_actor_count > 8 && read.len() > 50 * 72 + 10 * 36);
    for (simd, worker_count) in Solver::instruction_sets().into_iter().flat_map(|simd| [(simd, 1), (simd, 3)])
    {
        let other = crowded_scene(SinewSolverDef { simd, worker_count, ..defaults() });
        assert!(other.0 == hash && other.1 == read, "simd {simd}, {worker_count} workers");
        assert_eq!(other.2.split_island_count > 0, worker_count > 1);
    }
}

#[test]
fn one_hash_for_any_workers_and_instruction_set() {
    let expected = busy_scene(defaults(), true).0;
    println!("hash {expected:016x} on instruction sets {:?}", Solver::instruction_sets());
    for simd in Solver::instruction_sets() {
        for worker_count in [1, 2, 3, 8] {
            let (hash, _, stats) = busy_scene(SinewSolverDef { simd, worker_count, ..defaults() }, true);
            assert_eq!(hash, expected, "simd {simd}, {worker_count} workers");
            assert_eq!(
                (stats.worker_count, stats.split_island_count),
                (worker_count, u32::from(worker_count > 1))
            );
        }
    }
}

#[test]
fn an_actor_moves_alike_in_a_lane_and_alone() {
    let (shared, alone) = (busy_scene(defaults(), true), busy_scene(defaults(), false));
    assert!(shared.2.lane_actor_count >= 32 && alone.2.lane_actor_count == 0);
    assert_eq!((shared.0, shared.1), (alone.0, alone.1));
}

#[test]
fn actors_with_the_same_pins_share_lanes_and_an_edited_one_leaves() {
    let (solver, blueprint) = (Solver::new(SinewSolverDef { profile: 1, ..defaults() }), sheet(4));
    let actors: Vec<_> = (0..32).map(|_| hang(&solver, &blueprint, 4)).collect();
    let layouts =
        || (solver.step(0.01), (solver.stats().lane_actor_count, solver.stats().gathered_actor_count)).1;
    assert_eq!(layouts(), (32, 0));
    let stats = solver.stats();
    assert_eq!(stats.constraint_solves, 32 * 10 * (33 + 21 + 12));
    assert!(
        stats.bend_ms > 0.0 && stats.volume_ms == 0.0 && stats.total_ms > stats.bend_ms + stats.particle_ms
    );
    let bend = SinewConstraint { rest: 0.5, ..actors[0].constraints(SINEW_CONSTRAINT_BEND)[0] };
    actors[0].write_constraints(SINEW_CONSTRAINT_BEND, 0, &[bend]);
    actors[20].pin(&[15]);
    assert_eq!(layouts(), (30, 2));
    actors[20].write(SINEW_CHANNEL_INVERSE_MASS, 15, &[1.0f32]);
    assert_eq!(layouts(), (31, 1));
}
