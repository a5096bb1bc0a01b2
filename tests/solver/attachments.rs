//! Attachments and the forces that they report.

use glam::Quat;
use sinew_scenes::host::{Body, at, pose};

use super::*;

#[test]
fn attachments_carry_the_weight_of_a_cloth_with_or_without_tethers() {
    for (tethers, copies) in [(0, 1), (1, 1), (1, 16)] {
        let solver = Solver::new(settling(8));
        let cloth =
            Blueprint::cloth(&Mesh::grid(26, 26, 1.0, 1.0), SinewClothDef { tethers, ..Default::default() });
        let add = |scale| solver.add_with(&cloth, SinewActorDef { scale, ..ghost() });
        let actors: Vec<_> =
            (0..copies).map(|copy| add(if copy == copies - 1 { 1.0 } else { 0.5 })).collect();
        let corners: Vec<_> = actors
            .iter()
            .map(|actor| [0, 25].map(|corner| actor.attach(&[corner], Body::default())))
            .collect();
        solver.run(10.0, 60.0);
        let [left, right] = corners[copies - 1].map(|corner| corner.force());
        assert!((left + right).distance(Vec3::Y * 0.2 * G) < 0.01 * 0.2 * G, "{left} and {right}");
        // Each corner's share follows from where the centre of mass hangs between them.
        let actor = actors[copies - 1];
        let moments = actor.positions().into_iter().zip(actor.read::<f32>(SINEW_CHANNEL_INVERSE_MASS));
        assert_near(right.y, moments.map(|(position, inverse)| (position.x + 0.5) * G / inverse).sum(), 0.02);
    }
}

#[test]
fn the_force_is_what_changes_the_momentum_in_every_step() {
    let solver = Solver::new(undamped());
    solver.set_constraint_settings(
        SINEW_CONSTRAINT_DISTANCE,
        SinewConstraintSettings { iterations: 3, ..Default::default() },
    );
    let (actor, body) = (solver.add(&chain(2, Vec3::X, 0.0), Vec3::ZERO), solver.add_body(at(Vec3::ZERO)));
    actor.write(SINEW_CHANNEL_INVERSE_MASS, 0, &[1.0f32]);
    let attachment = actor.attach(&[0], body);
    let momentum = || actor.velocities().iter().sum::<Vec3>();
    for frame in 1..40 {
        let (before, t) = (momentum(), frame as f32 / 60.0);
        actor.write(SINEW_CHANNEL_FORCE, 0, &[Vec3::X * 5.0]);
        body.move_to(at(Vec3::Z * t * t));
        solver.step(1.0 / 60.0);
        let expected = (momentum() - before) * 60.0 + Vec3::Y * 3.0 * G - Vec3::X * 5.0;
        assert!(
            attachment.force().distance(expected) < 0.02 * expected.length(),
            "{} against {expected}",
            attachment.force()
        );
    }
}

#[test]
fn the_force_survives_later_changes_to_the_actor() {
    let run = |change: &dyn Fn(Actor)| {
        let solver = Solver::new(defaults());
        let actor = solver.add(&sheet(6), Vec3::ZERO);
        let attachment = actor.attach(&first_row(6), Body::default());
        solver.run(0.4, 60.0);
        change(actor);
        solver.hash();
        attachment.force()
    };
    let untouched = run(&|_| {});
    assert!(untouched.length() > 1.0);
    assert_eq!(run(&|actor| actor.write(SINEW_CHANNEL_POSITION, 7, &[Vec3::ONE])), untouched);
    assert_eq!(run(&|actor| actor.pin(&[35])), untouched);
    assert_eq!(run(&|actor| actor.attach(&[30], Body::default()).destroy()), untouched);
    assert_eq!(run(&|actor| actor.set_enabled(false)), untouched);
}

#[test]
fn attached_particles_follow_a_turning_body_and_keep_their_mass_and_velocity_when_released() {
    let solver = Solver::new(weightless());
    let (actor, body) =
        (solver.add(&pebble(), Vec3::new(11.0, 0.0, 0.0)), solver.add_body(at(Vec3::X * 10.0)));
    let attachment = actor.attach(&[0, 0], body);
    actor.write(SINEW_CHANNEL_INVERSE_MASS, 0, &[0.25f32]);
    let turn = |frame: u32| Quat::from_rotation_z(0.05 * frame as f32);
    for frame in 1..=200 {
        body.move_to(pose(Vec3::X * 10.0, turn(frame)));
        solver.step(1.0 / 60.0);
        assert!(gap(&actor.positions(), &[Vec3::X * 10.0 + turn(frame) * Vec3::X]) < 1e-5);
    }
    assert_near(attachment.force().length(), 4.0 * 9.0, 0.01);
    assert_eq!(actor.read::<f32>(SINEW_CHANNEL_INVERSE_MASS), [0.25]);
    attachment.destroy();
    solver.step(1.0 / 60.0);
    assert_near(top_speed(actor), 3.0, 1e-3);
    assert_eq!(actor.read::<f32>(SINEW_CHANNEL_INVERSE_MASS), [0.25]);
}

#[test]
fn a_cape_keeps_up_with_a_bone_that_falls_fast_and_stops() {
    let solver = Solver::new(defaults());
    let (actor, bone) = (solver.add(&sheet(7), Vec3::ZERO), solver.add_body(at(Vec3::ZERO)));
    actor.attach(&first_row(7), bone);
    solver.run(5.0, 60.0);
    let pins = actor.positions()[..7].to_vec();
    for frame in 1..240 {
        let t = (frame as f32 / 60.0).min(30.0 / G);
        let drop = Vec3::NEG_Y * (0.5 * G * t * t);
        bone.move_to(at(drop));
        solver.step(1.0 / 60.0);
        let positions = actor.positions();
        for column in 0..7 {
            assert!(positions[column].distance(pins[column] + drop) < 1e-4);
            assert!(positions[column].distance(positions[7 + column]) < 1.05 / 6.0, "frame {frame}");
        }
    }
}

#[test]
fn a_particle_cannot_be_held_twice() {
    let solver = Solver::new(defaults());
    let actor = solver.add(&sheet(3), Vec3::ZERO);
    actor.attach(&[4], Body::default());
    let def = SinewAttachmentDef {
        actor: actor.0,
        particles: [3, 4].as_ptr(),
        particle_count: 2,
        ..Default::default()
    };
    let before = solver.hash();
    assert_eq!(
        unsafe { sinew_attachment_create(&def, &mut Default::default()) },
        SINEW_ERROR_INVALID_ARGUMENT
    );
    assert_eq!(solver.hash(), before);
}

#[test]
fn a_cape_keeps_its_motion_when_its_wearer_teleports_or_walks_on_while_it_is_disabled() {
    let jump = (Vec3::X * 100.0, Quat::from_rotation_y(std::f32::consts::PI));
    let run = |between: &dyn Fn(&Solver, Actor, Body)| {
        let solver = Solver::new(defaults());
        let cape = Blueprint::cloth(&Mesh::grid(5, 5, 0.3, 0.3), SinewClothDef::default());
        let (actor, body) = (solver.add(&cape, Vec3::ZERO), solver.add_body(at(Vec3::ZERO)));
        actor.attach(&first_row(5), body);
        solver.run(0.2, 60.0);
        between(&solver, actor, body);
        solver.run(0.5, 60.0);
        actor.positions()
    };
    let expected: Vec<_> = run(&|_, _, _| {}).iter().map(|&position| jump.0 + jump.1 * position).collect();
    assert!(gap(&run(&|_, _, body| body.teleport(pose(jump.0, jump.1))), &expected) < 1e-3);
    let culled = run(&|solver, actor, body| {
        actor.set_enabled(false);
        body.move_to(pose(jump.0, jump.1));
        solver.run(0.1, 60.0);
        actor.set_enabled(true);
    });
    assert!(gap(&culled, &expected) < 1e-3);
}

#[test]
fn a_teleport_leaves_behind_an_actor_that_something_else_holds() {
    let solver = Solver::new(weightless());
    let pair = Blueprint::custom(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[0.0, 1.0, 1.0], &[], 0.0);
    let (actor, body) = (solver.add(&pair, Vec3::ZERO), solver.add_body(at(Vec3::ZERO)));
    actor.attach(&[1], body);
    body.teleport(at(Vec3::Z));
    solver.step(0.01);
    assert_eq!(actor.positions(), [Vec3::ZERO, Vec3::X + Vec3::Z, Vec3::Y]);
}
