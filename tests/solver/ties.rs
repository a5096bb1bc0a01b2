//! Attachments that give, and stitches.

use glam::Quat;
use sinew_scenes::host::{Body, at, pose};

use super::*;

fn tie(compliance: f32, max_force: f32, break_force: f32) -> SinewAttachmentDef {
    SinewAttachmentDef { compliance, max_force, break_force, user_id: 9, ..Default::default() }
}

#[test]
fn compliance_is_that_of_the_whole_attachment() {
    let solver = Solver::new(settling(10));
    let pair = solver.add(&Blueprint::custom(&[Vec3::ZERO, Vec3::X], &[1.0; 2], &[], 0.01), Vec3::ZERO);
    let attachment = pair.attach_with(&[0, 1], Body::default(), tie(0.002, 0.0, 0.0));
    solver.run(3.0, 60.0);
    assert_near(pair.positions()[1].y, -2.0 * G * 0.002, 0.01);
    assert_near(attachment.force().y, 2.0 * G, 0.01);
}

#[test]
fn a_force_limit_lets_a_particle_lag_and_catch_up_calmly() {
    let solver = Solver::new(weightless());
    let (hand, pebble) = (solver.add_body(at(Vec3::ZERO)), solver.add(&pebble(), Vec3::ZERO));
    let attachment = pebble.attach_with(&[0], hand, tie(0.0, 30.0, 0.0));
    hand.move_to(at(Vec3::X));
    solver.run(0.05, 60.0);
    assert_near(attachment.force().x, 30.0, 1e-3);
    assert_near(pebble.velocities()[0].x, 1.5, 1e-3);
    solver.run(2.0, 60.0);
    assert!(gap(&pebble.positions(), &[Vec3::X]) < 1e-4 && top_speed(pebble) < 1e-4);
}

#[test]
fn a_hand_pulled_past_a_ropes_reach_pulls_with_its_limit_and_no_jitter() {
    let solver = Solver::new(SinewSolverDef { sleep_speed: 0.0, damping: 2.0, ..weightless() });
    let (hand, rope) = (solver.add_body(at(Vec3::X)), solver.add(&chain(10, Vec3::X, 0.0), Vec3::ZERO));
    let attachment = rope.attach_with(&[10], hand, tie(0.0, 100.0, 0.0));
    hand.move_to(at(Vec3::X * 2.0));
    solver.run(3.0, 60.0);
    assert!(top_speed(rope) < 1e-3 && rope.positions()[10].x < 1.01);
    assert_near(attachment.force().x, 100.0, 1e-3);
}

#[test]
fn an_overloaded_attachment_breaks_with_an_event() {
    for compliance in [0.0, 1e-6] {
        let solver = Solver::new(defaults());
        let pebble = solver.add_with(&pebble(), SinewActorDef { user_id: 4, ..Default::default() });
        let attachment = pebble.attach_with(&[0], Body::default(), tie(compliance, 0.0, 15.0));
        solver.run(1.0, 60.0);
        assert_eq!(solver.info().attachment_count, 1);
        pebble.write(SINEW_CHANNEL_FORCE, 0, &[Vec3::NEG_Y * 6.0]);
        solver.step(1.0 / 60.0);
        let [event] = solver.events()[..] else { panic!("{:?}", solver.events()) };
        assert_eq!(
            (event.kind, event.attachment, event.actor, event.particle),
            (SINEW_EVENT_BREAK, attachment.0, pebble.0, 0)
        );
        assert_eq!((event.user_id, event.other_user_id), (4, 9));
        assert_near(event.impulse.y * 60.0, G + 6.0, 0.02);
        solver.run(1.0, 60.0);
        assert!(pebble.positions()[0].y < -4.0 && solver.events().is_empty());
        assert_eq!(sinew_attachment_destroy(attachment.0), SINEW_ERROR_INVALID_HANDLE);
    }
}

#[test]
fn an_attachment_that_holds_orientation_turns_the_actor_with_its_body() {
    for hold_orientation in [0, 1] {
        let solver = Solver::new(settling(10));
        let (body, rope) = (solver.add_body(at(Vec3::ZERO)), solver.add(&chain(4, Vec3::X, 0.0), Vec3::ZERO));
        rope.attach_with(&[0], body, SinewAttachmentDef { hold_orientation, ..Default::default() });
        body.move_to(pose(Vec3::ZERO, Quat::from_rotation_y(0.5 * PI)));
        solver.run(8.0, 60.0);
        assert!(
            rope.positions()[1]
                .distance(if hold_orientation == 1 { Vec3::NEG_Z } else { Vec3::NEG_Y } * 0.25)
                < 0.01
        );
    }
}

#[test]
fn an_actor_falls_free_when_the_body_that_it_hangs_on_is_destroyed() {
    for mass in [0.0, 100.0] {
        let solver = Solver::new(undamped());
        let body = solver.add_body_with(SinewBodyDef { mass, gravity_scale: 0.0, ..Default::default() });
        solver.add_collider(SinewColliderDef { body: body.0, pose: at(Vec3::NEG_Y), ..Default::default() });
        let pebble = solver.add(&pebble(), Vec3::ZERO);
        let attachment = pebble.attach(&[0], body);
        solver.run(1.0, 60.0);
        body.destroy();
        solver.add_body_with(SinewBodyDef { mass, pose: at(Vec3::X * 5.0), ..Default::default() });
        solver.run(1.0, 60.0);
        assert!(gap(&pebble.positions(), &[Vec3::NEG_Y * 0.5 * G]) < 0.05);
        assert_eq!(sinew_attachment_destroy(attachment.0), SINEW_ERROR_INVALID_HANDLE);
    }
}

#[test]
fn a_teleport_takes_along_an_actor_that_is_tied_to_the_body() {
    let solver = Solver::new(defaults());
    let (body, cape) = (solver.add_body(at(Vec3::ZERO)), solver.add(&sheet(5), Vec3::ZERO));
    cape.attach_with(&first_row(5), body, tie(1e-4, 0.0, 0.0));
    solver.run(0.2, 60.0);
    body.teleport(at(Vec3::X * 100.0));
    solver.step(1.0 / 60.0);
    assert!(top_speed(cape) < 3.0 && cape.positions().iter().all(|position| position.x > 99.0));
}

#[test]
fn a_stitched_sheet_hangs_from_another_and_falls_when_that_goes() {
    let (solver, blueprint) = (Solver::new(settling(10)), sheet(8));
    let (upper, lower) = (solver.add(&blueprint, Vec3::ZERO), solver.add(&blueprint, Vec3::Z * 1.3));
    let top = upper.attach(&first_row(8), Body::default());
    let stitch = lower.stitch(upper, &(0..8).map(|i| [i, 56 + i]).collect::<Vec<_>>(), Default::default());
    solver.run(0.05, 60.0);
    assert_near(lower.positions()[3].distance(upper.positions()[59]), 0.2, 0.01);
    solver.run(8.0, 60.0);
    assert!(gap(&lower.positions()[..8], &upper.positions()[56..]) < 1e-5);
    assert_near(stitch.force().y, 0.2 * G, 0.02);
    assert_near(top.force().y, 0.4 * G, 0.02);
    assert_eq!(solver.info().sleeping_actor_count, 2);
    upper.destroy();
    solver.run(2.0, 60.0);
    assert!(lower.positions()[0].y < -3.0 && solver.info().attachment_count == 0);
}

#[test]
fn a_teleport_takes_along_what_only_stitches_hold() {
    let (solver, rope) = (Solver::new(defaults()), chain(5, Vec3::NEG_Y * 0.5, 0.0));
    let body = solver.add_body(at(Vec3::ZERO));
    let [upper, lower] = [0.0, -0.5].map(|y| solver.add(&rope, Vec3::Y * y));
    [upper, lower].iter().for_each(|actor| actor.write(SINEW_CHANNEL_INVERSE_MASS, 0, &[1.0f32]));
    upper.attach(&[0], body);
    upper.stitch(lower, &[[5, 0]], Default::default());
    solver.run(0.3, 60.0);
    body.teleport(at(Vec3::X * 100.0));
    solver.step(1.0 / 60.0);
    assert!(lower.positions()[5].distance(Vec3::new(100.0, -1.0, 0.0)) < 0.01 && top_speed(lower) < 0.1);
}
