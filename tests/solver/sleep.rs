//! Sleeping and waking.

use sinew_scenes::host::{Body, at, set_collider};

use super::*;

struct Bedroom {
    solver: Solver,
    /// Two that lie on each other, and one far away.
    sheets: [Actor; 3],
    body: Body,
    floor: SinewCollider,
}

fn bedroom() -> Bedroom {
    let (solver, blueprint) = (Solver::new(defaults()), sheet(5));
    let sheets = [Vec3::Y * 0.02, Vec3::new(0.05, 0.06, 0.03), Vec3::new(20.0, 0.02, 0.0)]
        .map(|place| solver.add(&blueprint, place));
    let floor = solver.add_collider(cuboid_at(Vec3::NEG_Y * 2.0, 2.0));
    solver.add_collider(cuboid_at(Vec3::new(20.0, -2.0, 0.0), 2.0));
    let body = solver.add_body(at(Vec3::Y * 3.0));
    solver.add_collider(SinewColliderDef { body: body.0, ..cuboid_at(Vec3::ZERO, 0.2) });
    solver.run(2.0, 60.0);
    assert_eq!((solver.info().sleeping_actor_count, solver.stats().constraint_solves), (3, 0));
    Bedroom { solver, sheets, body, floor }
}

fn cuboid_at(position: Vec3, half: f32) -> SinewColliderDef {
    SinewColliderDef { pose: at(position), ..cuboid(Vec3::splat(half)) }
}

#[test]
fn an_island_wakes_on_touch_write_wind_or_a_moved_collider_and_others_sleep_on() {
    let zone = SinewZone { wind: Vec3::X.into(), ..Default::default() };
    let causes: [&dyn Fn(&Bedroom); 9] = [
        &|room| {
            room.solver.add(&pebble(), Vec3::new(0.0, 0.1, 0.5)).write(
                SINEW_CHANNEL_VELOCITY,
                0,
                &[Vec3::NEG_Y * 9.0],
            )
        },
        &|room| room.sheets[0].write(SINEW_CHANNEL_FORCE, 3, &[Vec3::Y]),
        &|room| room.sheets[0].write(SINEW_CHANNEL_POSITION, 0, &[Vec3::Y * 9.0; 25]),
        &|room| {
            _ = room.solver.add_collider(SinewColliderDef {
                flags: SINEW_COLLIDER_ZONE,
                zone,
                ..cuboid_at(Vec3::ZERO, 1.0)
            })
        },
        &|room| room.body.move_to(at(Vec3::Y * 0.1)),
        &|room| room.body.teleport(at(Vec3::Y * 0.1)),
        &|room| set_collider(room.floor, cuboid_at(Vec3::NEG_Y * 9.0, 1.0)),
        &|room| _ = sinew_collider_destroy(room.floor),
        &|room| _ = room.sheets[1].attach(&[0], room.body),
    ];
    for (index, cause) in causes.iter().enumerate() {
        let room = bedroom();
        cause(&room);
        room.solver.step(1.0 / 60.0);
        assert_eq!(room.sheets.map(|sheet| sheet.info().asleep), [0, 0, 1], "cause {index}");
    }
}

#[test]
fn what_changes_nothing_near_it_does_not_wake_it() {
    let Bedroom { solver, sheets, body, .. } = bedroom();
    let before = sheets.map(Actor::positions);
    solver.set_def(solver.def());
    solver.set_pose(SinewPose::default());
    body.move_to(at(Vec3::Y * 4.0));
    solver.add(&pebble(), Vec3::X * 10.0);
    solver.step(1.0 / 60.0);
    assert_eq!((sheets.map(Actor::positions), solver.info().sleeping_actor_count), (before, 3));
}

#[test]
fn a_sleeper_falls_when_the_actor_under_it_goes() {
    for remove in [Actor::destroy, |actor: Actor| actor.set_enabled(false)] {
        let Bedroom { solver, sheets, .. } = bedroom();
        assert_near(sheets[1].positions()[6].y, 0.015, 0.05);
        remove(sheets[0]);
        solver.run(0.3, 60.0);
        assert_near(sheets[1].positions()[6].y, 0.005, 0.01);
    }
}

#[test]
fn everything_wakes_when_gravity_changes_or_the_frame_accelerates() {
    let causes: [&dyn Fn(&Solver); 2] =
        [&|solver| solver.set_def(SinewSolverDef { gravity: Vec3::Y.into(), ..solver.def() }), &|solver| {
            solver.set_pose(at(Vec3::X * 0.01))
        }];
    for cause in causes {
        let solver = bedroom().solver;
        cause(&solver);
        solver.step(1.0 / 60.0);
        assert_eq!(solver.info().sleeping_actor_count, 0);
    }
}

#[test]
fn neither_a_weak_force_nor_a_slow_body_is_mistaken_for_rest() {
    let solver = Solver::new(SinewSolverDef { gravity: (Vec3::Y * 0.002).into(), ..undamped() });
    let (free, carried, body) =
        (solver.add(&pebble(), Vec3::ZERO), solver.add(&pebble(), Vec3::X), solver.add_body(at(Vec3::ZERO)));
    carried.attach(&[0], body);
    for frame in 1..=240 {
        body.move_to(at(Vec3::Z * 1e-5 * frame as f32));
        solver.step(1.0 / 60.0);
        assert_eq!(solver.info().sleeping_actor_count, 0);
    }
    assert_near(free.velocities()[0].y, 0.008, 1e-3);
}

#[test]
fn a_sleeper_stays_put_in_a_lane_beside_actors_that_move_and_its_attachment_keeps_its_force() {
    let (solver, blueprint) = (Solver::new(settling(10)), chain(3, Vec3::NEG_Y, 0.0));
    let ropes: Vec<_> = (0..16).map(|i| solver.add(&blueprint, Vec3::X * 3.0 * i as f32)).collect();
    let attachments: Vec<_> = ropes.iter().map(|rope| rope.attach(&[0], Body::default())).collect();
    solver.run(1.0, 60.0);
    let before = (ropes[5].positions(), attachments[5].force());
    assert_near(before.1.y, 3.0 * G, 0.01);
    ropes[4].write(SINEW_CHANNEL_VELOCITY, 3, &[Vec3::Z]);
    solver.run(0.2, 60.0);
    assert_eq!(
        (solver.stats().lane_actor_count, (ropes[5].positions(), attachments[5].force())),
        (1, before)
    );
}
