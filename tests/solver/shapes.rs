//! Every collider shape, and what is fast enough to pass through one.

use glam::{Affine3A, Quat};
use sinew_scenes::host::{Geometry, at, move_vertices, pose, set_collider};

use super::*;

fn sphere(radius: f32) -> SinewColliderDef {
    SinewColliderDef { shape: SINEW_SHAPE_SPHERE, radius, ..Default::default() }
}

/// A level square with no thickness, centred on the origin.
fn square(side: u32, size: f32) -> Mesh {
    Mesh::grid(side, side, size, size).transformed(Affine3A::from_translation(Vec3::NEG_Z * 0.5 * size))
}

/// Where a pebble comes to rest.
fn rest_on(def: SinewColliderDef, start: Vec3) -> Vec3 {
    let solver = Solver::new(SinewSolverDef { sleep_speed: 0.0, ..defaults() });
    solver.add_collider(SinewColliderDef { friction: 2.0, ..def });
    let actor = solver.add(&pebble(), start);
    solver.run(2.0, 60.0);
    assert!(top_speed(actor) < 1e-3, "{} m/s at {}", top_speed(actor), actor.positions()[0]);
    actor.positions()[0]
}

#[test]
fn a_pebble_rests_on_every_geometry_at_any_scale_and_thickness() {
    let cube = Mesh::cube(1.0);
    let kinds = [SINEW_GEOMETRY_MESH, SINEW_GEOMETRY_HULL, SINEW_GEOMETRY_DISTANCE_FIELD];
    let geometries: Vec<_> = kinds
        .iter()
        .map(|&kind| Geometry::of(kind, &cube))
        .chain([Geometry::heights(&[0.5; 9], 3)])
        .collect();
    let defs =
        geometries.iter().map(Geometry::collider).chain([mesh_collider(&cube), cuboid(Vec3::splat(0.5))]);
    for (index, def) in defs.enumerate() {
        for (scale, thickness) in
            [(Vec3::ONE, 0.0), (Vec3::new(2.0, 3.0, 1.5), 0.05), (Vec3::splat(0.8), -0.004)]
        {
            let def = SinewColliderDef {
                scale: scale.into(),
                thickness,
                pose: at(Vec3::new(30.0, 2.0, 0.0)),
                ..def
            };
            let height = rest_on(def, Vec3::new(30.2, 4.5, 0.1)).y - 2.0;
            assert!(
                (height - (0.5 * scale.y + thickness + 0.01)).abs() < 1e-3,
                "{height} on {index} at {scale}"
            );
        }
    }
}

#[test]
fn a_pebble_rests_3_01_m_from_the_centre_of_a_unit_sphere_scaled_by_3() {
    assert_near(
        rest_on(SinewColliderDef { scale: Vec3::splat(3.0).into(), ..sphere(1.0) }, Vec3::Y * 4.0).y,
        3.01,
        1e-5,
    );
}

#[test]
fn a_tapered_capsule_is_the_hull_of_its_two_spheres() {
    let def = SinewColliderDef {
        shape: SINEW_SHAPE_CAPSULE,
        radius: 0.5,
        top_radius: 0.2,
        half_height: 0.5,
        ..Default::default()
    };
    assert_near(rest_on(def, Vec3::Y * 2.0).y, 0.71, 1e-4);
    assert_near(
        rest_on(SinewColliderDef { scale: Vec3::new(1.0, -1.0, 1.0).into(), ..def }, Vec3::Y * 2.0).y,
        1.01,
        1e-4,
    );
    // One end's ball holds the other's.
    assert_near(
        rest_on(SinewColliderDef { half_height: 0.1, top_radius: 0.1, ..def }, Vec3::Y).y,
        0.41,
        1e-4,
    );
    // Leaning so that its side is level.
    let lying = pose(Vec3::ZERO, Quat::from_rotation_z(0.3f32.acos()));
    assert_near(rest_on(SinewColliderDef { pose: lying, ..def }, Vec3::new(0.1, 1.0, 0.0)).y, 0.36, 1e-4);
}

#[test]
fn an_inverted_shape_holds_fast_particles_inside() {
    let cube = Mesh::cube(1.0);
    let [hull, field] =
        [SINEW_GEOMETRY_HULL, SINEW_GEOMETRY_DISTANCE_FIELD].map(|kind| Geometry::of(kind, &cube));
    let capsule = SinewColliderDef {
        shape: SINEW_SHAPE_CAPSULE,
        radius: 0.3,
        top_radius: 0.1,
        half_height: 0.2,
        ..Default::default()
    };
    for (index, def) in [sphere(0.5), capsule, cuboid(Vec3::splat(0.5)), hull.collider(), field.collider()]
        .into_iter()
        .enumerate()
    {
        let def = SinewColliderDef { flags: SINEW_COLLIDER_INVERTED, ..def };
        assert_near(rest_on(def, Vec3::ZERO).y, -0.49, 2e-3);
        let solver = Solver::new(defaults());
        solver.add_collider(def);
        let actor = shower(&solver, Vec3::ZERO, 60.0);
        for _ in 0..30 {
            solver.step(1.0 / 60.0);
            assert!(
                actor.positions().iter().all(|position| position.abs().max_element() < 0.5),
                "shape {index}"
            );
        }
    }
    let ceiling = SinewColliderDef {
        flags: SINEW_COLLIDER_INVERTED,
        pose: pose(Vec3::ZERO, Quat::from_rotation_x(PI)),
        ..Default::default()
    };
    assert_near(rest_on(ceiling, Vec3::Y).y, 0.01, 1e-3);
}

/// Pebbles in one place that fly apart at `speed`.
fn shower(solver: &Solver, place: Vec3, speed: f32) -> Actor {
    let directions = Mesh::sphere(speed, 13, 9).positions;
    let actor = solver.add(
        &Blueprint::custom(&vec![Vec3::ZERO; directions.len()], &vec![1.0; directions.len()], &[], 0.01),
        place,
    );
    actor.write(SINEW_CHANNEL_VELOCITY, 0, &directions);
    actor
}

#[test]
fn a_particle_at_100_m_s_stays_on_its_own_side_of_a_thin_wall() {
    let (flat, slab) =
        (square(9, 40.0), Mesh::cube(1.0).transformed(Affine3A::from_scale(Vec3::new(40.0, 0.01, 40.0))));
    let hull = Geometry::of(SINEW_GEOMETRY_HULL, &slab);
    for (index, def) in
        [mesh_collider(&flat), hull.collider(), cuboid(Vec3::new(20.0, 0.005, 20.0))].into_iter().enumerate()
    {
        for (side, rate, radius) in [1.0, -1.0]
            .into_iter()
            .flat_map(|side| RATES.map(|rate| [(side, rate, 0.01f32), (side, rate, 0.0)]))
            .flatten()
        {
            let solver = Solver::new(weightless());
            solver.add_collider(def);
            let actor = shower(&solver, Vec3::new(0.3, 0.77 * side, -0.2), 100.0);
            actor.write(SINEW_CHANNEL_RADIUS, 0, &vec![radius; actor.positions().len()]);
            solver.run(0.1, rate);
            assert!(
                actor.positions().iter().all(|position| position.y * side > 0.0),
                "wall {index}, side {side}, {rate} Hz"
            );
        }
    }
}

#[test]
fn a_fast_particle_hits_a_thin_rod_and_passes_beside_it() {
    let rod = SinewColliderDef { shape: SINEW_SHAPE_CAPSULE, radius: 0.005, ..Default::default() };
    let post = Mesh::cube(1.0).transformed(Affine3A::from_scale(Vec3::new(0.01, 1.0, 0.01)));
    for def in [rod, cuboid(Vec3::new(0.005, 0.5, 0.005)), mesh_collider(&post)] {
        for (offset, speed) in [(0.0, 0.0), (0.03, 100.0)] {
            let solver = Solver::new(weightless());
            solver.add_collider(def);
            let actor = solver.add(&pebble(), Vec3::new(-0.75, 0.0, offset));
            actor.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::X * 100.0]);
            solver.step(1.0 / 60.0);
            assert!(
                gap(&actor.velocities(), &[Vec3::X * speed]) < 1e-3,
                "{} at {offset}",
                actor.velocities()[0]
            );
        }
    }
}

#[test]
fn a_thin_blade_that_moves_or_turns_fast_takes_particles_with_it() {
    let flat = square(2, 2.0);
    for def in [mesh_collider(&flat), cuboid(Vec3::new(1.0, 0.002, 1.0))] {
        for end in [at(Vec3::Y * 2.0), pose(Vec3::ZERO, Quat::from_rotation_z(2.5))] {
            let solver = Solver::new(weightless());
            let body = solver.add_body(at(Vec3::ZERO));
            solver.add_collider(SinewColliderDef { body: body.0, ..def });
            let actor = solver.add(&pebble(), Vec3::new(0.2, 0.1, 0.0));
            body.move_to(end);
            solver.step(1.0 / 60.0);
            let rotation: Quat = bytemuck::cast(end.rotation);
            let local = rotation.inverse() * (actor.positions()[0] - Vec3::from(end.position));
            assert!(local.y > 0.0 && top_speed(actor) > 20.0, "{local} at {} m/s", top_speed(actor));
        }
    }
}

#[test]
fn nothing_leaves_a_shaken_mesh_with_no_thickness() {
    let (solver, shell) = (Solver::new(defaults()), Mesh::sphere(0.3, 12, 8));
    let body = solver.add_body(at(Vec3::ZERO));
    solver.add_collider(SinewColliderDef { body: body.0, ..mesh_collider(&shell) });
    let actor = shower(&solver, Vec3::ZERO, 20.0);
    for frame in 1..=120 {
        let t = frame as f32 / 60.0;
        let centre = Vec3::new((31.0 * t).sin(), (17.0 * t).sin(), 0.0) * 0.6;
        body.move_to(pose(centre, Quat::from_rotation_x(40.0 * t)));
        solver.step(1.0 / 60.0);
        assert!(actor.positions().iter().all(|position| position.distance(centre) < 0.3), "frame {frame}");
    }
}

#[test]
fn a_pebble_slides_over_a_flat_mesh_as_over_a_plane() {
    let (floor, terrain) = (square(60, 8.0), Geometry::heights(&[0.0; 3600], 60));
    let terrain = SinewColliderDef {
        pose: at(Vec3::new(-4.0, 0.0, -4.0)),
        scale: Vec3::new(0.13, 1.0, 0.13).into(),
        ..terrain.collider()
    };
    for def in [mesh_collider(&floor), terrain] {
        let solver = Solver::new(undamped());
        solver.add_collider(def);
        let actor = solver.add(&pebble(), Vec3::new(-3.0, 0.01, 0.0));
        actor.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::new(6.4, 0.0, 2.0)]);
        for _ in 0..120 {
            solver.step(1.0 / 60.0);
            assert!((actor.positions()[0].y - 0.01).abs() < 1e-4);
        }
        assert_near(actor.positions()[0].distance(Vec3::NEG_X * 3.0), (6.4 * 6.4 + 4.0) / G, 0.01);
    }
}

#[test]
fn a_mesh_that_changes_shape_carries_what_lies_on_it_and_leaves_its_geometry_alone() {
    let (solver, flat) = (Solver::new(undamped()), square(5, 2.0));
    let geometry = Geometry::of(SINEW_GEOMETRY_MESH, &flat);
    let [skin, _] = [0.0, 10.0]
        .map(|x| solver.add_collider(SinewColliderDef { pose: at(Vec3::X * x), ..geometry.collider() }));
    drop(geometry);
    let [rider, bystander] = [0.0, 10.0].map(|x| solver.add(&pebble(), Vec3::new(x + 0.1, 0.01, 0.2)));
    solver.run(1.0, 60.0);
    let shift = |by: Vec3| move_vertices(skin, &flat.transformed(Affine3A::from_translation(by)).positions);
    for frame in 1..=60 {
        shift(Vec3::new(0.3, 0.5, 0.0) * frame as f32 / 60.0);
        solver.step(1.0 / 60.0);
    }
    assert!(gap(&rider.velocities(), &[Vec3::new(0.3, 0.5, 0.0)]) < 0.02, "{}", rider.velocities()[0]);
    shift(Vec3::new(0.3, 2.0, 0.0));
    solver.step(1.0 / 60.0);
    assert!(rider.positions()[0].y > 2.0);
    assert_near(bystander.positions()[0].y, 0.01, 1e-3);
}

#[test]
fn a_buried_pebble_leaves_a_solid_geometry_at_a_capped_speed() {
    let cube = Mesh::cube(1.0);
    let [hull, field] =
        [SINEW_GEOMETRY_HULL, SINEW_GEOMETRY_DISTANCE_FIELD].map(|kind| Geometry::of(kind, &cube));
    for geometry in [hull, field, Geometry::heights(&[0.5; 4], 2)] {
        let (solver, start) = (Solver::new(weightless()), Vec3::new(0.05, 0.2, 0.05));
        solver.add_collider(geometry.collider());
        let actor = solver.add(&pebble(), start);
        solver.run(0.1, 60.0);
        assert!(gap(&actor.positions(), &[start]) < 0.2 + 1e-3);
        solver.run(1.0, 60.0);
        assert!(
            gap(&actor.positions(), &[start.with_y(0.51)]) < 0.02 && top_speed(actor) < 1e-3,
            "{}",
            actor.positions()[0]
        );
    }
}

#[test]
fn a_collider_can_be_changed_in_place() {
    let solver = Solver::new(defaults());
    let (collider, actor) = (solver.add_collider(sphere(1.0)), solver.add(&pebble(), Vec3::Y * 1.01));
    solver.run(1.0, 60.0);
    set_collider(collider, SinewColliderDef { pose: at(Vec3::Y * 0.4), ..Default::default() });
    solver.run(1.0, 60.0);
    assert_near(actor.positions()[0].y, 0.41, 1e-4);
    assert_eq!((sinew_collider_destroy(collider), solver.info().collider_count), (SINEW_OK, 0));
}

#[test]
fn cloth_with_surface_contact_hangs_on_a_bar_between_its_rows() {
    let bar = Mesh::cube(1.0).transformed(Affine3A::from_scale(Vec3::new(0.02, 3.0, 0.02)));
    let capsule =
        SinewColliderDef { shape: SINEW_SHAPE_CAPSULE, radius: 0.01, half_height: 1.5, ..Default::default() };
    for (index, def) in
        [capsule, cuboid(Vec3::new(0.01, 1.5, 0.01)), mesh_collider(&bar)].into_iter().enumerate()
    {
        for flags in [0, SINEW_ACTOR_SURFACE_CONTACT] {
            let solver = Solver::new(defaults());
            solver.add_collider(SinewColliderDef {
                pose: pose(Vec3::Z * 0.55, Quat::from_rotation_z(0.5 * PI)),
                ..def
            });
            let cloth = Blueprint::cloth(&Mesh::grid(12, 12, 1.1, 1.1), Default::default());
            let actor = solver
                .add_with(&cloth, SinewActorDef { flags, pose: at(Vec3::Y * 0.5), ..Default::default() });
            solver.run(4.0, 60.0);
            let top = actor.positions().iter().fold(f32::MIN, |top, position| top.max(position.y));
            assert!(
                if flags == 0 { top < -10.0 } else { top.abs() < 0.1 },
                "bar {index}, flags {flags}: {top}"
            );
        }
    }
}

#[test]
fn cloth_with_surface_contact_rests_on_a_point_under_one_triangle() {
    let solver = Solver::new(defaults());
    solver.add_collider(SinewColliderDef { pose: at(Vec3::new(0.1, -0.03, 0.2)), ..sphere(0.02) });
    let def =
        SinewActorDef { flags: SINEW_ACTOR_SURFACE_CONTACT, pose: at(Vec3::ZERO), ..Default::default() };
    let flap = Blueprint::cloth(
        &Mesh::grid(2, 2, 1.0, 1.0),
        SinewClothDef { bend_stiffness: 100.0, ..Default::default() },
    );
    let actor = solver.add_with(&flap, def);
    actor.pin(&[0, 1]);
    solver.run(3.0, 60.0);
    assert!(actor.positions().iter().all(|position| position.y > -0.05), "{:?}", actor.positions());
}

#[test]
fn a_teleported_cape_and_its_colliders_keep_their_motion_and_hit_nothing_on_the_way() {
    // Exactly 180°: a cape that slips about its colliders magnifies a rounding error ten thousand times in a second.
    let half_turn = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
    let (jump, torso) =
        (Affine3A::from_rotation_translation(half_turn, Vec3::X * 100.0), Mesh::sphere(0.1, 10, 8));
    let run = |teleports: bool| {
        let solver = Solver::new(defaults());
        let body = solver.add_body(at(Vec3::ZERO));
        solver.add_collider(SinewColliderDef {
            body: body.0,
            pose: at(Vec3::new(0.1, -0.2, -0.05)),
            ..sphere(0.1)
        });
        solver.add_collider(SinewColliderDef {
            body: body.0,
            pose: at(Vec3::new(-0.1, -0.2, -0.05)),
            ..mesh_collider(&torso)
        });
        let cape = solver.add(&Blueprint::cloth(&Mesh::grid(5, 5, 0.3, 0.3), Default::default()), Vec3::ZERO);
        cape.attach(&first_row(5), body);
        let bystander = solver.add(&pebble(), Vec3::new(50.0, 0.0, -0.05));
        solver.run(0.2, 60.0);
        if teleports {
            body.teleport(pose(Vec3::X * 100.0, half_turn));
        }
        solver.run(1.0, 60.0);
        assert_eq!(bystander.velocities()[0].with_y(0.0), Vec3::ZERO);
        cape.positions()
    };
    let expected: Vec<_> = run(false).into_iter().map(|position| jump.transform_point3(position)).collect();
    assert!(gap(&run(true), &expected) < 1e-3, "{}", gap(&run(true), &expected));
}
