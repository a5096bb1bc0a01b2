//! Contact between actors, and of an actor with itself.

use glam::Quat;
use sinew_scenes::host::{at, pose};

use super::*;

const ALL: u32 = SINEW_ACTOR_SELF_COLLIDE | SINEW_ACTOR_COLLIDE_WITH_ACTORS;

fn sleepless() -> SinewSolverDef {
    SinewSolverDef { sleep_speed: 0.0, ..defaults() }
}

fn crossings(mesh: &Mesh, actors: &[Actor]) -> usize {
    let mut all = Mesh::default();
    actors.iter().for_each(|actor| all.append(&Mesh { positions: actor.vertices(), ..mesh.clone() }));
    all.crossings()
}

fn ball(solver: &Solver, position: Vec3, radius: f32, mass: f32) -> Actor {
    solver.add(&Blueprint::custom(&[Vec3::ZERO], &[1.0 / mass], &[], radius), position)
}

#[test]
fn balls_of_any_size_and_speed_hit_and_keep_their_momentum() {
    for (radius, speed) in [(0.001, 100.0), (0.01, 1.0), (2.0, 10.0)] {
        let solver = Solver::new(weightless());
        let (bullet, target) = (
            ball(&solver, Vec3::X * 50.0, 0.004, 1.0),
            ball(&solver, Vec3::X * (50.4 + radius), radius, 3.0),
        );
        bullet.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::X * speed]);
        solver.run(0.5, 60.0);
        for actor in [bullet, target] {
            assert!(
                gap(&actor.velocities(), &[Vec3::X * 0.25 * speed]) < 0.002 * speed,
                "{} at {radius}",
                actor.velocities()[0]
            );
        }
    }
}

#[test]
fn only_actors_that_both_have_the_flag_collide() {
    let solver = Solver::new(defaults());
    let (floor, pebble) =
        (ball(&solver, Vec3::ZERO, 1.0, f32::INFINITY), ball(&solver, Vec3::Y * 1.2, 0.1, 1.0));
    solver.run(1.0, 60.0);
    assert_near(pebble.positions()[0].y, 1.1, 1e-4);
    floor.set_flags(SINEW_ACTOR_SELF_COLLIDE);
    solver.run(1.0, 60.0);
    assert!(pebble.positions()[0].y < -1.0 && floor.info().flags == SINEW_ACTOR_SELF_COLLIDE);
}

#[test]
fn a_pebble_sticks_and_slides_on_pinned_cloth_by_coulombs_law() {
    for (degrees, acceleration) in [(25.0f32, 0.0), (35.0, 1.6088)] {
        let (solver, tilt) = (
            Solver::new(SinewSolverDef { damping: 0.0, ..sleepless() }),
            Quat::from_rotation_x(degrees.to_radians()),
        );
        let slope = solver.add_with(
            &sheet(6),
            SinewActorDef { pose: pose(Vec3::ZERO, tilt), scale: 2.0, ..Default::default() },
        );
        slope.pin(&(0..36).collect::<Vec<_>>());
        let start = tilt * Vec3::new(0.13, 0.015, 0.3);
        let pebble = solver.add(&pebble(), start);
        solver.run(1.0, 60.0);
        assert!(
            (pebble.positions()[0].distance(start) - 0.5 * acceleration).abs() < 0.001 + 0.015 * acceleration,
            "{}",
            pebble.positions()[0].distance(start)
        );
    }
}

#[test]
fn overlap_at_the_start_is_undone_at_a_capped_speed() {
    for apart in [0.0, 0.3] {
        let solver = Solver::new(weightless());
        let [a, b] = [0.0, apart].map(|x| ball(&solver, Vec3::X * x, 0.5, 1.0));
        solver.run(0.2, 60.0);
        assert_near(gap(&a.positions(), &b.positions()), apart + 0.4, 0.01);
        solver.run(0.5, 60.0);
        assert_near(gap(&a.positions(), &b.positions()), 1.0, 1e-5);
        assert!(top_speed(a) < 1e-4);
    }
}

/// Steps for `seconds`, after which the sheets must be at rest. They may never cross.
#[track_caller]
fn assert_settles_uncrossed(solver: &Solver, mesh: &Mesh, sheets: &[Actor], seconds: u32) {
    let mut contacts = 0;
    for frame in 1..=60 * seconds {
        solver.step(1.0 / 60.0);
        contacts += solver.stats().contact_solves;
        assert!(frame % 20 > 0 || crossings(mesh, sheets) == 0, "frame {frame}");
    }
    assert!(contacts > 1000 && sheets.iter().all(|&sheet| top_speed(sheet) < 1e-3), "{contacts} contacts");
}

#[test]
fn three_sheets_dropped_on_each_other_come_to_rest_with_no_crossings() {
    for under in [SinewColliderDef::default(), cuboid(Vec3::new(0.3, 0.1, 0.3))] {
        let (solver, mesh) = (Solver::new(defaults()), Mesh::irregular_grid(20, 20, 1.0, 1.0, 7));
        solver.add_collider(SinewColliderDef::default());
        solver.add_collider(under);
        let cloth = Blueprint::cloth(&mesh, Default::default());
        let sheets = [0.0, 1.0, 2.0].map(|i| {
            let turn = Quat::from_rotation_y(0.5 * i) * Quat::from_rotation_x(0.1 * i);
            let pose = pose(Vec3::Y * (0.5 + 0.3 * i) + turn * Vec3::NEG_Z * 0.5, turn);
            solver.add_with(&cloth, SinewActorDef { pose, flags: ALL, ..Default::default() })
        });
        assert_settles_uncrossed(&solver, &mesh, &sheets, 5);
    }
}

#[test]
fn a_thin_sheet_dropped_edge_first_folds_on_itself_and_comes_to_rest_with_no_crossings() {
    for (lean, height) in [(0.02, 0.1), (0.1, 0.5), (0.003, 1.0)] {
        let (solver, mesh) = (Solver::new(defaults()), Mesh::grid(25, 25, 0.4, 0.4));
        solver.add_collider(SinewColliderDef::default());
        let cloth = Blueprint::cloth(&mesh, SinewClothDef { thickness: 0.003, ..Default::default() });
        let pose = pose(Vec3::Y * height, Quat::from_rotation_x(lean - 0.5 * PI));
        let sheet = solver
            .add_with(&cloth, SinewActorDef { pose, flags: SINEW_ACTOR_SELF_COLLIDE, ..Default::default() });
        assert_settles_uncrossed(&solver, &mesh, &[sheet], 5);
    }
}

#[test]
fn a_sheet_folded_in_half_rests_in_two_layers_even_without_sleep() {
    let (solver, flat) = (Solver::new(sleepless()), Mesh::irregular_grid(16, 31, 0.5, 1.0, 2));
    let fold = |p: &Vec3| {
        let beyond = (p.z - 0.5).max(0.0);
        Vec3::new(p.x + 0.2 * beyond, 0.01 + 0.5 * beyond, p.z - 1.84 * beyond)
    };
    solver.add_collider(SinewColliderDef::default());
    let def = SinewActorDef { flags: SINEW_ACTOR_SELF_COLLIDE, ..Default::default() };
    let sheet = solver.add_with(&Blueprint::cloth(&flat, Default::default()), def);
    sheet.write(SINEW_CHANNEL_POSITION, 0, &sheet.positions().iter().map(fold).collect::<Vec<_>>());
    assert_settles_uncrossed(&solver, &flat, &[sheet], 8);
    assert!(sheet.positions().iter().filter(|position| position.y > 0.014).count() > 150);
}

#[test]
fn a_garment_that_starts_crossed_stays_still() {
    let Some(meshes) = sinew_scenes::shared_meshes() else { return };
    let mesh = &meshes.iter().find(|(name, _)| name.starts_with("blouse")).unwrap().1;
    let solver = Solver::new(SinewSolverDef { sleep_speed: 0.0, ..weightless() });
    let cloth = Blueprint::cloth(mesh, SinewClothDef { thickness: 0.003, ..Default::default() });
    let garment =
        solver.add_with(&cloth, SinewActorDef { flags: SINEW_ACTOR_SELF_COLLIDE, ..Default::default() });
    let start = garment.positions();
    solver.run(1.0, 60.0);
    assert!(gap(&garment.positions(), &start) < 1e-4 && top_speed(garment) < 1e-3);
}

#[test]
fn ropes_with_surface_contact_cannot_slip_through_each_other() {
    for (flags, hangs) in [(0, false), (SINEW_ACTOR_SURFACE_CONTACT, true)] {
        let solver = Solver::new(defaults());
        let add = |end, position| {
            let def = SinewActorDef {
                flags: flags | SINEW_ACTOR_COLLIDE_WITH_ACTORS,
                pose: at(position),
                ..Default::default()
            };
            solver.add_with(&chain(7, end, 0.0), def)
        };
        let (line, rope) =
            (add(Vec3::X * 1.4, Vec3::NEG_X * 0.7), add(Vec3::Z * 1.4, Vec3::new(0.0, 0.4, -0.7)));
        line.pin(&[7]);
        rope.write(SINEW_CHANNEL_INVERSE_MASS, 0, &[1.0f32]);
        solver.run(3.0, 60.0);
        assert_eq!(rope.positions()[3].y > -0.5, hangs, "{:?}", rope.positions());
    }
}

#[test]
fn a_pebble_cannot_pass_between_the_particles_of_a_cloth_unless_it_is_told_to_use_only_those() {
    for (flags, caught) in [(0, true), (SINEW_ACTOR_PARTICLE_CONTACT, false)] {
        let solver = Solver::new(defaults());
        let net = solver.add_with(
            &sheet(8),
            SinewActorDef { flags: flags | SINEW_ACTOR_COLLIDE_WITH_ACTORS, ..Default::default() },
        );
        net.pin(&[0, 7, 56, 63]);
        let pebble = ball(&solver, Vec3::new(0.03, 2.0, 0.52), 0.01, 0.02);
        solver.run(2.0, 60.0);
        assert_eq!(pebble.positions()[0].y > -0.5, caught, "{}", pebble.positions()[0]);
    }
}

#[test]
fn a_ball_that_is_struck_hits_its_neighbour_in_the_same_step() {
    for (mass, speed) in [(1.0, 20.0), (10.0, 5.0), (100.0, 20.0)] {
        let solver = Solver::new(weightless());
        let row =
            [(-0.05, mass), (0.0, 1.0), (0.06, 1.0)].map(|(x, mass)| ball(&solver, Vec3::X * x, 0.02, mass));
        row[0].write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::X * speed]);
        solver.run(0.1, 60.0);
        assert!(row.is_sorted_by_key(|ball| ball.positions()[0].x), "{mass} kg at {speed} m/s");
    }
}

#[test]
fn cloth_catches_a_ball_that_a_force_or_a_zone_throws_at_it_from_rest() {
    for by_zone in [false, true] {
        let solver = Solver::new(weightless());
        let net = solver.add(&sheet(21), Vec3::NEG_Z * 0.5);
        net.pin(&net.select(|position| position.abs().max_element() > 0.49));
        let ball = ball(&solver, Vec3::Y * 0.06, 0.03, 0.01);
        if by_zone {
            let zone = SinewZone { acceleration: (Vec3::NEG_Y * 2000.0).into(), ..Default::default() };
            let (shape, flags, pose) = (SINEW_SHAPE_SPHERE, SINEW_COLLIDER_ZONE, at(Vec3::Y * 0.08));
            solver.add_collider(SinewColliderDef {
                shape,
                radius: 0.05,
                pose,
                flags,
                zone,
                ..Default::default()
            });
        } else {
            ball.write(SINEW_CHANNEL_FORCE, 0, &[Vec3::NEG_Y * 7.2]);
        }
        solver.run(0.05, 60.0);
        assert!(ball.positions()[0].y > net.positions()[220].y && net.positions()[220].y < -0.01);
    }
}
