//! Colliders and friction.

use glam::Quat;
use sinew_scenes::host::{at, pose};
use sinew_scenes::{Obstacle, Shape};

use super::*;

fn solid(shape: Shape, position: Vec3, rotation: Quat) -> SinewColliderDef {
    Obstacle { shape, position, rotation }.as_sinew()
}

/// A pebble at rest on a slope through `place`, and the way down.
fn on_slope(
    solver: &Solver,
    degrees: f32,
    place: Vec3,
    friction: f32,
    static_friction: f32,
) -> (Actor, Vec3) {
    let tilt = Quat::from_rotation_y(0.4) * Quat::from_rotation_z(degrees.to_radians());
    solver.add_collider(SinewColliderDef { friction, static_friction, ..solid(Shape::Plane, place, tilt) });
    let def = SinewActorDef {
        pose: at(place + tilt * Vec3::Y * 0.01),
        friction,
        static_friction,
        ..Default::default()
    };
    (solver.add_with(&pebble(), def), tilt * Vec3::NEG_X)
}

#[test]
fn a_pebble_sticks_below_the_friction_angle_and_slides_above_it() {
    for (rate, place) in
        RATES.into_iter().flat_map(|rate| [(rate, Vec3::ZERO), (rate, Vec3::new(3.7, -2.9, 103.1))])
    {
        let solver = Solver::new(undamped());
        let (actor, _) = on_slope(&solver, 25.0, place, 0.5, -1.0);
        let start = actor.positions();
        solver.run(10.0, rate);
        assert!(gap(&actor.positions(), &start) < 1e-3, "at {rate} Hz and {place}");

        for (degrees, acceleration) in [(28.0, 0.2747), (35.0, 1.6088)] {
            let solver = Solver::new(undamped());
            let (actor, down) = on_slope(&solver, degrees, place, 0.5, -1.0);
            let start = actor.positions()[0];
            solver.run(2.0, rate);
            assert_near(actor.velocities()[0].dot(down), 2.0 * acceleration, 0.02);
            assert_near((actor.positions()[0] - start).dot(down), 2.0 * acceleration, 0.02);
        }
    }
}

#[test]
fn static_friction_holds_what_dynamic_friction_cannot_stop() {
    let solver = Solver::new(undamped());
    let (actor, down) = on_slope(&solver, 30.0, Vec3::ZERO, 0.3, 0.8);
    solver.run(2.0, 60.0);
    assert!(top_speed(actor) < 1e-3);
    actor.write(SINEW_CHANNEL_VELOCITY, 0, &[down * 0.1]);
    solver.run(1.0, 60.0);
    assert_near(top_speed(actor), 0.1 + G * (0.5 - 0.3 * 0.75f32.sqrt()), 0.02);
}

#[test]
fn a_contact_takes_the_mean_friction_of_its_sides() {
    let solver = Solver::new(undamped());
    solver.add_collider(SinewColliderDef { friction: 0.6, ..Default::default() });
    let actor = solver
        .add_with(&pebble(), SinewActorDef { pose: at(Vec3::Y * 0.01), friction: 0.0, ..Default::default() });
    actor.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::X * 3.0]);
    solver.run(2.0, 60.0);
    assert_near(actor.positions()[0].x, 9.0 / (2.0 * 0.3 * G), 0.01);
}

#[test]
fn a_dropped_particle_rests_one_radius_above_every_shape_without_a_bounce() {
    let (upright, lying) = (Quat::IDENTITY, Quat::from_rotation_z(90f32.to_radians()));
    let (capsule, cuboid) = (
        Shape::Capsule { radius: 0.3, half_height: 0.5 },
        Shape::Box { half_extents: Vec3::new(0.2, 0.4, 0.6) },
    );
    let cases = [
        (Shape::Plane, upright, 0.0),
        (Shape::Sphere { radius: 3.0 }, lying, 3.0),
        (capsule, upright, 0.8),
        (capsule, lying, 0.3),
        (cuboid, upright, 0.4),
        (cuboid, lying, 0.2),
        (cuboid, Quat::from_rotation_x(90f32.to_radians()), 0.6),
        (Shape::Box { half_extents: Vec3::new(5000.0, 1.0, 5000.0) }, upright, 1.0),
    ];
    for (shape, rotation, top) in cases {
        let (solver, centre) = (Solver::new(defaults()), Vec3::new(40.0, -7.0, 2.0));
        solver.add_collider(solid(shape, centre, rotation));
        let actor = solver.add(&pebble(), centre + Vec3::Y * (top + 1.0));
        actor.write(SINEW_CHANNEL_RADIUS, 0, &[0.25f32]);
        for _ in 0..60 {
            solver.step(1.0 / 60.0);
            assert!(actor.velocities()[0].y < 1e-4, "{shape:?}");
        }
        assert!(gap(&actor.positions(), &[centre + Vec3::Y * (top + 0.25)]) < 1e-4, "{shape:?}");
    }
}

#[test]
fn overlap_is_undone_the_shortest_way_at_a_capped_speed() {
    let cuboid = Shape::Box { half_extents: Vec3::new(1.0, 2.0, 3.0) };
    let corner = Vec3::new(-1.0, 2.0, -3.0);
    let cases = [
        (cuboid, Vec3::new(0.1, 0.3, -2.5), Vec3::new(0.1, 0.3, -3.01)),
        (cuboid, Vec3::new(-0.2, 0.3, 0.5), Vec3::new(-1.01, 0.3, 0.5)),
        (cuboid, corner + corner.signum() * 0.001, corner + corner.signum().normalize() * 0.01),
        (Shape::Sphere { radius: 1.0 }, Vec3::ZERO, Vec3::X * 1.01),
    ];
    for (shape, start, end) in cases {
        let solver = Solver::new(weightless());
        solver.add_collider(solid(shape, Vec3::ZERO, Quat::IDENTITY));
        let actor = solver.add(&pebble(), start);
        solver.run(0.1, 60.0);
        assert!(gap(&actor.positions(), &[start]) < 0.2 + 1e-4);
        solver.run(1.0, 60.0);
        assert!(gap(&actor.positions(), &[end]) < 1e-4 && top_speed(actor) < 1e-4, "{:?}", actor.positions());
    }
}

#[test]
fn a_moved_collider_sweeps_and_a_teleported_one_does_not() {
    for teleport in [false, true] {
        let solver = Solver::new(weightless());
        let body = solver.add_body(at(Vec3::X * -0.5));
        solver.add_collider(SinewColliderDef {
            body: body.0,
            ..solid(Shape::Sphere { radius: 0.2 }, Vec3::ZERO, Quat::IDENTITY)
        });
        let actor = solver.add(&pebble(), Vec3::ZERO);
        solver.step(1.0 / 60.0);
        if teleport {
            body.teleport(at(Vec3::X * 0.5))
        } else {
            body.move_to(at(Vec3::X * 0.5))
        }
        solver.step(1.0 / 60.0);
        assert_near(actor.velocities()[0].x, if teleport { 0.0 } else { 60.0 }, 1e-4);
        assert_near(actor.positions()[0].x, if teleport { 0.0 } else { 0.71 }, 1e-4);
    }
}

#[test]
fn friction_carries_a_pebble_round_a_turntable_and_stops_with_it() {
    let solver = Solver::new(undamped());
    let body = solver.add_body(at(Vec3::ZERO));
    let slab =
        solid(Shape::Box { half_extents: Vec3::splat(0.3) }, Vec3::new(1.0, -0.3, 0.0), Quat::IDENTITY);
    solver.add_collider(SinewColliderDef { body: body.0, ..slab });
    let (start, turn) = (Vec3::new(1.0, 0.01, 0.0), |frame: u32| Quat::from_rotation_y(frame as f32 / 120.0));
    let actor = solver.add(&pebble(), start);
    for frame in 1..=360 {
        body.move_to(pose(Vec3::ZERO, turn(frame)));
        solver.step(1.0 / 60.0);
    }
    assert_near(top_speed(actor), 0.5, 0.01);
    solver.run(1.0, 60.0);
    assert!(top_speed(actor) < 1e-4 && gap(&actor.positions(), &[turn(360) * start]) < 0.02);
}

#[test]
fn what_sticks_to_a_fast_turntable_keeps_its_radius() {
    let solver = Solver::new(undamped());
    let body = solver.add_body(at(Vec3::ZERO));
    solver.add_collider(SinewColliderDef { body: body.0, friction: 2.5, ..Default::default() });
    let actor = solver.add(&pebble(), Vec3::new(0.6, 0.01, 0.0));
    actor.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::NEG_Z * 1.8]);
    for frame in 1..=1800 {
        body.move_to(pose(Vec3::ZERO, Quat::from_rotation_y(0.05 * frame as f32)));
        solver.step(1.0 / 60.0);
    }
    assert_near(actor.positions()[0].with_y(0.0).length(), 0.6, 1e-3);
}

#[test]
fn a_destroyed_collider_or_body_no_longer_holds() {
    let solver = Solver::new(defaults());
    let (upper, body) = (solver.add_collider(SinewColliderDef::default()), solver.add_body(at(Vec3::NEG_Y)));
    solver.add_collider(SinewColliderDef { body: body.0, shape: SINEW_SHAPE_BOX, ..Default::default() });
    let actor = solver.add(&pebble(), Vec3::Y * 0.1);
    let height = || (solver.run(1.0, 60.0), actor.positions()[0].y).1;
    assert_near(height(), 0.01, 1e-3);
    assert_eq!(sinew_collider_destroy(upper), SINEW_OK);
    assert_near(height(), -0.49, 1e-3);
    body.destroy();
    assert!(height() < -4.0 && solver.info().collider_count == 0);
}

#[test]
fn a_thousand_far_colliders_reach_neither_the_narrow_phase_nor_the_result() {
    let drape = |extra: u32| {
        let solver = Solver::new(defaults());
        let actor = solver.add(&sheet(16), Vec3::Y * 0.3);
        for i in 0..4 + extra {
            let spacing = if i < 4 { 0.4 } else { 3.0 };
            let position = Vec3::new((i % 2) as f32 - 0.5, 0.0, (i / 2) as f32 + 0.7) * spacing;
            solver.add_collider(solid(Shape::Sphere { radius: 0.2 }, position, Quat::IDENTITY));
        }
        solver.run(1.0, 60.0);
        assert_eq!(solver.stats().collider_pair_count, 4);
        actor.positions()
    };
    assert_eq!(drape(0), drape(1000));
}

#[test]
fn cloth_that_is_yanked_out_of_its_bounds_still_meets_what_lies_there() {
    let solver = Solver::new(weightless());
    let (actor, body) =
        (solver.add(&chain(1, Vec3::NEG_Y, 0.0), Vec3::ZERO), solver.add_body(at(Vec3::ZERO)));
    solver.add_collider(solid(Shape::Box { half_extents: Vec3::ONE }, Vec3::Y * 2.0, Quat::IDENTITY));
    actor.attach(&[0], body);
    solver.step(1.0 / 60.0);
    body.move_to(at(Vec3::Y * 2.2));
    solver.step(1.0 / 60.0);
    assert_near(actor.positions()[1].y, 0.99, 1e-4);
}
