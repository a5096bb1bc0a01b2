//! Bodies with mass, with Rapier as the host.

use glam::Quat;
use sinew_scenes::host::{Attachment, Body, at};
use sinew_scenes::rigid::{Rigid, Twin};
use sinew_scenes::{Obstacle, Shape};

use super::*;

fn block(half: f32, position: Vec3) -> Obstacle {
    Obstacle { shape: Shape::Box { half_extents: Vec3::splat(half) }, position, rotation: Quat::IDENTITY }
}

fn momentum(actor: Actor) -> Vec3 {
    let masses = actor.read::<f32>(SINEW_CHANNEL_INVERSE_MASS);
    actor
        .velocities()
        .into_iter()
        .zip(masses)
        .map(|(velocity, inverse)| velocity.as_dvec3() / f64::from(inverse))
        .sum::<glam::DVec3>()
        .as_vec3()
}

/// A default cloth of 1.2 m by 2 m, slack between its ends, and a box that falls into it.
fn hammock(solver: &Solver, host: &mut Rigid, mass: f32) -> (Actor, [Attachment; 2], Twin) {
    let cloth = solver.add(&Blueprint::cloth(&Mesh::grid(25, 41, 1.2, 2.0), Default::default()), Vec3::NEG_Z);
    let ends = [-1.0, 1.0].map(|z| cloth.select(|position| position.z == z));
    let sag = |p: &Vec3| Vec3::new(p.x, 0.3 * (p.z * p.z - 1.0), 0.94 * p.z);
    cloth.write(SINEW_CHANNEL_POSITION, 0, &cloth.positions().iter().map(sag).collect::<Vec<_>>());
    let ends = ends.map(|end| cloth.attach(&end, Body::default()));
    (cloth, ends, host.add(solver, block(0.2, Vec3::new(0.02, 0.1, 0.05)), mass, 0.0))
}

#[test]
fn a_box_comes_to_rest_in_a_hammock_whose_attachments_read_its_weight() {
    for (mass, as_forces) in [(20.0, true), (20.0, false), (0.5, true)] {
        let solver = Solver::new(SinewSolverDef { sleep_speed: 0.0, ..defaults() });
        let mut host = Rigid::new(&solver);
        host.as_forces = as_forces;
        let (cloth, ends, twin) = hammock(&solver, &mut host, mass);
        host.run(&solver, 15.0, 60.0);
        let weight = Vec3::Y * (mass + 0.48) * G;
        for _ in 0..60 {
            let (place, velocity) = (host.position(twin), host.velocity(twin));
            host.step(&solver, 1.0 / 60.0);
            assert!((ends[0].force() + ends[1].force()).distance(weight) < 0.02 * weight.y);
            // All that is left is a slow sway, which nothing but the cloth's own damping takes out.
            assert!(
                host.position(twin).distance(place) < 2e-4 && host.velocity(twin).distance(velocity) < 3e-3
            );
        }
        println!(
            "{mass} kg: {} N, {} stretch",
            (ends[0].force() + ends[1].force()).y,
            cloth.stretch(&solver)
        );
        assert!(host.position(twin).y > -0.16 && cloth.stretch(&solver) < 0.01);
    }
}

#[test]
fn only_cloth_under_a_heavy_body_takes_more_substeps_and_only_while_it_lies_there() {
    let (solver, plain) =
        (Solver::new(defaults()), Solver::new(SinewSolverDef { max_substeps: 10, ..defaults() }));
    let [(mut host, twin), (mut plain_host, _)] = [&solver, &plain].map(|solver| {
        let mut host = Rigid::new(solver);
        let twin = hammock(solver, &mut host, 20.0).2;
        (host, twin)
    });
    host.run(&solver, 2.0, 60.0);
    plain_host.run(&plain, 2.0, 60.0);
    let usual = plain.stats().constraint_solves;
    assert!(solver.stats().constraint_solves > 2 * usual);
    host.set_velocity(twin, Vec3::Y * 20.0);
    host.run(&solver, 1.0, 60.0);
    assert_eq!(solver.stats().constraint_solves, usual);
}

#[test]
fn a_sheet_that_hits_a_free_box_with_ten_thousand_contacts_keeps_the_momentum() {
    let solver = Solver::new(weightless());
    let mut host = Rigid::new(&solver);
    let sheet = solver.add(
        &Blueprint::cloth(
            &Mesh::grid(100, 100, 1.0, 1.0),
            SinewClothDef { area_density: 1.0, ..Default::default() },
        ),
        Vec3::new(0.0, 0.6, -0.5),
    );
    sheet.write(SINEW_CHANNEL_VELOCITY, 0, &vec![Vec3::NEG_Y; 10_000]);
    let twin = host.add(&solver, block(0.55, Vec3::ZERO), 1.0, 0.0);
    let mut most = 0;
    for _ in 0..30 {
        host.step(&solver, 1.0 / 60.0);
        most = most.max(solver.stats().contact_solves);
        assert!(
            (momentum(sheet) + host.velocity(twin)).distance(Vec3::NEG_Y) < 1e-3,
            "{}",
            momentum(sheet) + host.velocity(twin)
        );
    }
    assert!(most >= 10_000 && host.velocity(twin).y < -0.45);
}

#[test]
fn a_body_that_drags_a_rope_keeps_their_momentum_and_stays_attached() {
    let solver = Solver::new(weightless());
    let mut host = Rigid::new(&solver);
    let twin = host.add(&solver, block(0.2, Vec3::ZERO), 5.0, 0.0);
    // Its end is inside the box.
    let rope = solver.add(&chain(10, Vec3::X * 2.0, 0.0), Vec3::new(0.15, 0.1, 0.0));
    rope.write(SINEW_CHANNEL_INVERSE_MASS, 0, &[1.0f32]);
    rope.attach(&[0], twin.body);
    host.run(&solver, 0.5, 60.0);
    assert!(top_speed(rope) < 1e-4);
    let push = Vec3::new(-2.0, 0.0, 1.0);
    host.set_velocity(twin, push);
    for _ in 0..120 {
        host.step(&solver, 1.0 / 60.0);
        assert!(
            (momentum(rope) + host.velocity(twin) * 5.0).distance(push * 5.0) < 1e-3 * 5.0 * push.length()
        );
        let rotation: Quat = bytemuck::cast(host.state(twin).pose.rotation);
        let off = rope.positions()[0].distance(host.position(twin) + rotation * Vec3::new(0.15, 0.1, 0.0));
        assert!(off < 0.02, "{off}");
    }
    assert!(momentum(rope).length() > 4.0);
}

#[test]
fn a_stand_in_ends_where_a_host_that_takes_one_step_puts_the_body() {
    let solver = Solver::new(undamped());
    let body = solver.add_body_with(SinewBodyDef { pose: at(Vec3::X), mass: 3.0, ..Default::default() });
    let rope = solver.add(&chain(1, Vec3::X, 0.0), Vec3::ZERO);
    rope.attach(&[1], body);
    let (mut position, mut velocity) = (Vec3::X, Vec3::ZERO);
    for _ in 0..200 {
        body.set_state(SinewBodyState {
            pose: at(position),
            linear_velocity: velocity.into(),
            ..Default::default()
        });
        solver.step(1.0 / 60.0);
        velocity += Vec3::NEG_Y * G / 60.0 + body.impulse()[0] / 3.0;
        position += velocity / 60.0;
        assert!(rope.positions()[1].distance(position) < 1e-5 && position.y < 1e-3);
    }
}

#[test]
fn cloth_comes_to_rest_and_sleeps_on_a_box_that_the_hosts_ground_holds_up() {
    let solver = Solver::new(defaults());
    let mut host = Rigid::new(&solver);
    host.add_fixed(Obstacle { shape: Shape::Plane, ..block(0.0, Vec3::ZERO) });
    let twin = host.add(&solver, block(0.6, Vec3::Y * 0.6), 10.0, 0.0);
    let cloth = solver.add(&sheet(12), Vec3::new(0.0, 1.4, -0.5));
    host.run(&solver, 3.0, 60.0);
    assert!(
        cloth.positions().iter().all(|position| (position.y - 1.205).abs() < 1e-3),
        "{}",
        cloth.positions()[0]
    );
    assert_eq!(cloth.info().asleep, 1);
    assert_near(twin.body.impulse()[0].y * 60.0, -0.2 * G, 0.02);
    host.set_velocity(twin, Vec3::Y * 3.0);
    host.run(&solver, 0.1, 60.0);
    assert!(cloth.positions().iter().all(|position| position.y > 1.4));
}

#[test]
fn a_body_without_mass_reads_the_force_and_torque_of_contacts_and_attachments() {
    let solver = Solver::new(settling(10));
    let body = solver.add_body_with(SinewBodyDef {
        pose: at(Vec3::X * 7.0),
        mass_frame: at(Vec3::Z),
        ..Default::default()
    });
    solver.add_collider(SinewColliderDef { body: body.0, ..Default::default() });
    solver.add(&pebble(), Vec3::new(9.0, 0.01, 1.0));
    let rope = solver.add(&chain(2, Vec3::NEG_Y, 0.0), Vec3::new(7.0, 3.0, 0.0));
    let attachment = rope.attach(&[0], body);
    // Awake, and then asleep.
    for seconds in [0.3, 2.0] {
        solver.run(seconds, 60.0);
        let [force, torque] = body.impulse().map(|impulse| impulse * 60.0 / G);
        assert!(
            force.distance(Vec3::NEG_Y * 3.0) < 0.01 && torque.distance(Vec3::new(-2.0, 0.0, -2.0)) < 0.01,
            "{force} {torque}"
        );
    }
    let before = body.impulse();
    attachment.destroy();
    assert!(gap(&body.impulse(), &before) < 1e-6);
    solver.step(1.0 / 60.0);
    assert_near(body.impulse()[0].y * 60.0, -G, 0.01);
}

#[test]
fn a_body_can_gain_and_lose_its_mass() {
    let solver = Solver::new(undamped());
    let (body, pebble) = (solver.add_body(at(Vec3::ZERO)), solver.add(&pebble(), Vec3::ZERO));
    pebble.attach(&[0], body);
    solver.run(1.0, 60.0);
    assert_eq!(
        unsafe { sinew_bodies_set_states(&body.0, &Default::default(), 1) },
        SINEW_ERROR_INVALID_ARGUMENT
    );
    body.set_def(SinewBodyDef { mass: 1.0, gravity_scale: 0.0, ..Default::default() });
    assert_eq!(unsafe { sinew_bodies_move(&body.0, &at(Vec3::X), 1) }, SINEW_ERROR_INVALID_ARGUMENT);
    solver.step(1.0 / 60.0);
    assert!(pebble.positions()[0].y < -1e-4);
    assert_near(body.impulse()[0].y + pebble.velocities()[0].y, -G / 60.0, 1e-3);
    body.set_def(SinewBodyDef { pose: at(Vec3::X), ..Default::default() });
    solver.run(0.2, 60.0);
    assert_eq!((pebble.positions(), pebble.read(SINEW_CHANNEL_INVERSE_MASS)), (vec![Vec3::X], vec![1.0f32]));
}

fn globe(radius: f32, position: Vec3) -> Obstacle {
    Obstacle { shape: Shape::Sphere { radius }, position, rotation: Quat::IDENTITY }
}

#[test]
fn an_attachment_holds_a_body_where_the_host_has_just_put_it() {
    let (solver, place) = (Solver::new(weightless()), Vec3::X * 10.0);
    let body = solver.add_body_with(SinewBodyDef { mass: 1.0, ..Default::default() });
    let pebble = solver.add(&pebble(), place);
    body.set_state(SinewBodyState { pose: at(place), ..Default::default() });
    pebble.attach(&[0], body);
    solver.step(1.0 / 60.0);
    assert_eq!((pebble.positions()[0], body.impulse()), (place, [Vec3::ZERO; 2]));
}

#[test]
fn an_elastic_bounce_off_a_body_of_any_mass_keeps_their_relative_speed() {
    for (mass, start) in [(0.01, 0.2), (1.0, 0.23), (1.0, 0.275), (100.0, 0.26)] {
        let solver = Solver::new(weightless());
        let mut host = Rigid::new(&solver);
        host.as_forces = false;
        let twin = host.add(&solver, globe(0.1, Vec3::ZERO), mass, 0.0);
        let def = SinewActorDef {
            pose: at(Vec3::NEG_X * start),
            restitution: 1.0,
            restitution_combine: SINEW_COMBINE_MAX,
            ..Default::default()
        };
        let ball = solver.add_with(&Blueprint::custom(&[Vec3::ZERO], &[1.0], &[], 0.05), def);
        ball.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::X * 5.0]);
        host.run(&solver, 0.3, 60.0);
        let (own, other) = (ball.velocities()[0].x, host.velocity(twin).x);
        assert_near(other - own, 5.0, 0.01);
        assert_near(own + mass * other, 5.0, 0.001);
    }
}

#[test]
fn a_heavy_ball_rests_on_a_light_box_that_the_hosts_ground_holds_up() {
    let solver = Solver::new(defaults());
    let mut host = Rigid::new(&solver);
    host.add_fixed(Obstacle { shape: Shape::Plane, ..block(0.0, Vec3::ZERO) });
    let crate_shape = Shape::Box { half_extents: Vec3::new(0.3, 0.1, 0.3) };
    let twin = host.add(&solver, Obstacle { shape: crate_shape, ..block(0.0, Vec3::Y * 0.1) }, 1.0, 0.0);
    let ball = solver.add(&Blueprint::custom(&[Vec3::ZERO], &[0.5], &[], 0.05), Vec3::new(0.02, 0.3, 0.0));
    host.run(&solver, 4.0, 60.0);
    assert_near(ball.positions()[0].y, 0.25, 0.01);
    assert_near(twin.body.impulse()[0].y * 60.0, -2.0 * G, 0.02);
}

#[test]
fn fine_light_cloth_catches_a_ball_that_is_dropped_into_it() {
    for (mass, height) in [(0.45, 5.0), (5.0, 1.0)] {
        let solver = Solver::new(defaults());
        let mut host = Rigid::new(&solver);
        let net = solver.add(&sheet(41), Vec3::NEG_Z * 0.5);
        net.pin(&net.select(|position| position.abs().max_element() > 0.49));
        let twin = host.add(&solver, globe(0.1, Vec3::new(0.01, 0.1 + height, 0.005)), mass, 0.0);
        for _ in 0..90 {
            host.step(&solver, 1.0 / 60.0);
            assert!(host.position(twin).y > -0.4, "{mass} kg");
        }
    }
}

/// A rigid pendulum would swing 0.167 m. The first stiffening of the rope adds a little, once.
#[test]
fn changes_of_substeps_do_not_drive_a_weight_on_a_light_rope() {
    for (mass, rate) in [(1.0, 60.0), (1.0, 30.0), (20.0, 60.0), (20.0, 144.0)] {
        let solver = Solver::new(defaults());
        let mut host = Rigid::new(&solver);
        let places: Vec<_> = (0..11).map(|i| Vec3::NEG_Y * 0.1 * i as f32).collect();
        let links: Vec<_> =
            (0..10).map(|i| constraint(SINEW_CONSTRAINT_DISTANCE, &[i, i + 1], 0.0)).collect();
        let rope = solver.add(&Blueprint::custom(&places, &[100.0; 11], &links, 0.01), Vec3::ZERO);
        let twin = host.add(&solver, globe(0.1, Vec3::NEG_Y * 1.1), mass, 0.0);
        rope.attach(&[0], Body::default());
        rope.attach(&[10], twin.body);
        host.set_velocity(twin, Vec3::X * 0.5);
        for _ in 0..(10.0 * rate) as u32 {
            host.step(&solver, 1.0 / rate);
            assert!(host.position(twin).x.abs() < 0.21, "{mass} kg at {rate} Hz: {}", host.position(twin));
        }
    }
}
