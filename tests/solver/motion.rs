//! Gravity, damping, forces and limits, against known answers.

use super::*;

#[test]
fn free_fall_is_right_far_from_the_origin() {
    for (rate, substeps) in [(30.0, 8), (60.0, 8), (144.0, 8), (60.0, 100)] {
        for start in [Vec3::ZERO, Vec3::Y * 5000.0, Vec3::new(-5000.0, -5000.0, 5000.0)] {
            let solver = Solver::new(SinewSolverDef { substeps, ..undamped() });
            let actors = [pebble(), sheet(6)].map(|blueprint| {
                solver.add_with(&blueprint, SinewActorDef { pose: sinew_scenes::host::at(start), ..ghost() })
            });
            solver.run(1.0, rate);
            for actor in actors {
                actor
                    .positions()
                    .iter()
                    .for_each(|position| assert_near(start.y - position.y, 0.5 * G, 0.01));
            }
        }
    }
}

#[test]
fn cloth_far_from_the_origin_moves_as_it_does_at_the_origin() {
    let (solver, blueprint, far) = (Solver::new(defaults()), sheet(12), Vec3::new(5000.0, 5000.0, -5000.0));
    let (here, there) = (hang(&solver, &blueprint, 12), solver.add(&blueprint, far));
    there.pin(&first_row(12));
    solver.run(2.0, 60.0);
    assert!(gap(&here.velocities(), &there.velocities()) < 1e-3);
}

#[test]
fn an_actor_keeps_its_precision_as_it_travels() {
    let solver = Solver::new(weightless());
    let actor = solver.add(&sheet(6), Vec3::ZERO);
    actor.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::X * 100.0; 36]);
    solver.run(50.0, 60.0);
    assert_near(actor.positions()[0].x + 0.5, 5000.0, 1e-3);
    assert!(gap(&actor.velocities(), &[Vec3::X * 100.0; 36]) < 0.1);
}

#[test]
fn damping_is_exponential_at_any_rate() {
    for (rate, damping, speed) in RATES.into_iter().flat_map(|rate| [(rate, 2.0, 3.0), (rate, 0.1, 0.01)]) {
        let solver = Solver::new(SinewSolverDef { damping, sleep_speed: 0.0, ..weightless() });
        let actor = solver.add(&pebble(), Vec3::splat(3.0));
        actor.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::X * speed]);
        solver.run(1.0, rate);
        assert_near(actor.velocities()[0].x, speed * (-damping).exp(), 1e-3);
    }
}

/// The period of a 1 m pendulum's first swing, and the share of its amplitude that is lost in it.
fn swing(degrees: f32, rate: f32, substeps: u32) -> (f32, f32) {
    let solver = Solver::new(SinewSolverDef { substeps, ..undamped() });
    let (sin, cos) = degrees.to_radians().sin_cos();
    let actor = solver.add(&chain(1, Vec3::new(sin, -cos, 0.0), 0.0), Vec3::ZERO);
    let (mut crossings, mut last, mut peak) = (Vec::new(), sin, 0.0f32);
    for frame in 0.. {
        solver.step(1.0 / rate);
        let bob = actor.positions()[1];
        if (bob.x > 0.0) != (last > 0.0) {
            crossings.push((frame as f32 + last / (last - bob.x)) / rate);
        }
        match crossings[..] {
            [first, _, third] => return (third - first, 1.0 - peak / degrees),
            [_, _] => peak = peak.max(bob.x.atan2(-bob.y).to_degrees()),
            _ => {}
        }
        last = bob.x;
    }
    unreachable!()
}

#[test]
fn a_pendulum_keeps_time_at_any_rate() {
    for rate in RATES {
        for (degrees, period) in [(5.0, 2.00702), (30.0, 2.04099), (60.0, 2.15287), (90.0, 2.36784)] {
            let (converged, default) =
                (swing(degrees, rate, (2000.0 / rate) as u32), swing(degrees, rate, defaults().substeps));
            let (error, loss) = (100.0 * (default.0 / period - 1.0), 100.0 * default.1);
            println!("{rate} Hz, {degrees} degrees, at defaults: period {error:+.2}%, amplitude -{loss:.1}%");
            assert_near(converged.0, period, 0.005);
            // A wide swing loses amplitude at the defaults, and so quickens.
            if degrees <= 30.0 {
                assert_near(default.0, period, 0.005);
            }
            assert!(default.1 > -1e-3, "it gained energy");
        }
    }
}

#[test]
fn an_external_force_acts_for_one_step() {
    let solver = Solver::new(weightless());
    let actor = solver.add(&Blueprint::custom(&[Vec3::ZERO], &[0.5], &[], 0.01), Vec3::ZERO);
    actor.write(SINEW_CHANNEL_FORCE, 0, &[Vec3::Z * 120.0]);
    solver.run(1.0, 60.0);
    assert_near(actor.velocities()[0].z, 1.0, 1e-5);
    assert_eq!(actor.read::<Vec3>(SINEW_CHANNEL_FORCE), [Vec3::ZERO]);
}

#[test]
fn parameters_change_while_running() {
    let solver = Solver::new(undamped());
    let actor = solver.add(&pebble(), Vec3::ZERO);
    solver.run(1.0, 60.0);
    solver.set_def(SinewSolverDef {
        gravity: (Vec3::Y * G).into(),
        substeps: 3,
        worker_count: 2,
        ..solver.def()
    });
    solver.run(1.0, 60.0);
    assert!(top_speed(actor) < 1e-3);
    solver.set_def(SinewSolverDef { max_speed: 2.0, ..solver.def() });
    solver.run(1.0, 60.0);
    assert_near(top_speed(actor), 2.0, 1e-5);
    solver.set_def(SinewSolverDef { damping: 10.0, gravity: Vec3::ZERO.into(), ..solver.def() });
    solver.run(3.0, 60.0);
    assert_eq!(top_speed(actor), 0.0);
}

#[test]
fn a_hitch_or_sudden_slow_motion_does_not_blast_cloth() {
    // Without tethers a sheet has the most error left over; but it needs them to stay whole through a long step.
    for (dt, repeats, tethers) in [(1e-3, 20, 0), (1e-5, 20, 0), (1e-8, 1, 0), (0.25, 1, 1)] {
        let solver = Solver::new(defaults());
        let cloth =
            Blueprint::cloth(&Mesh::grid(32, 32, 1.0, 1.0), SinewClothDef { tethers, ..Default::default() });
        let actor = hang(&solver, &cloth, 32);
        solver.run(0.5, 60.0);
        let steps = std::iter::repeat_n(dt, repeats).chain([1.0 / 60.0; 30]);
        let fastest = steps.map(|dt| (solver.step(dt), top_speed(actor)).1).fold(0.0, f32::max);
        println!("steps of {dt}: {fastest} m/s");
        assert!(fastest < 12.0, "steps of {dt} gave {fastest} m/s");
    }
}

#[test]
fn cloth_at_rest_stays_at_rest_in_slow_motion_and_with_many_substeps() {
    for (rate, substeps, seconds) in
        [(144.0, 10, 2.0), (1200.0, 10, 1.0), (6000.0, 10, 0.5), (60.0, 200, 1.0)]
    {
        let solver = Solver::new(SinewSolverDef { substeps, ..defaults() });
        let upright = glam::Quat::from_rotation_y(0.4) * glam::Quat::from_rotation_x(90f32.to_radians());
        let pose = sinew_scenes::host::pose(Vec3::splat(3.3), upright);
        let actor = solver.add_with(&sheet(16), SinewActorDef { pose, ..Default::default() });
        actor.pin(&first_row(16));
        let start = actor.positions();
        solver.run(seconds, rate);
        let (speed, drift) = (top_speed(actor), gap(&actor.positions(), &start));
        println!("{rate} Hz, {substeps} substeps: {speed} m/s, {drift} m");
        assert!(speed < 0.05 && drift < 2e-3, "{rate} Hz, {substeps} substeps: {speed} m/s, {drift} m");
    }
}

#[test]
fn a_scrap_that_falls_away_does_not_disturb_the_rest_of_its_actor() {
    let mut mesh = Mesh::grid(2, 2, 0.1, 0.1).transformed(glam::Affine3A::from_translation(Vec3::X * -3.0));
    mesh.append(&Mesh::grid(10, 10, 0.8, 0.4));
    let solver = Solver::new(defaults());
    solver.add_collider(SinewColliderDef { shape: SINEW_SHAPE_BOX, ..Default::default() });
    let actor = solver.add(&Blueprint::cloth(&mesh, Default::default()), Vec3::Y * 0.505);
    let start = actor.positions();
    solver.run(100.0, 60.0);
    assert!(actor.positions()[0].y < -5000.0 && gap(&actor.positions()[4..], &start[4..]) < 1e-4);
}

#[test]
fn an_actor_that_is_written_back_from_far_away_is_as_exact_as_a_new_one() {
    let solver = Solver::new(undamped());
    let actor = solver.add(&sheet(6), Vec3::ZERO);
    let start = actor.positions();
    solver.run(35.0, 60.0);
    actor.write(SINEW_CHANNEL_POSITION, 0, &start);
    assert_eq!(actor.positions(), start);
}
