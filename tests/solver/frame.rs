//! The inertial forces of a moving solver frame.

use glam::Quat;
use sinew_scenes::host::{at, pose};

use super::*;

/// Moves the frame along `path` for a second, and returns where a free particle ends in the frame.
fn ride(def: SinewSolverDef, rate: f32, start: Vec3, path: impl Fn(f32) -> SinewPose) -> Vec3 {
    let solver = Solver::new(def);
    let actor = solver.add(&pebble(), start);
    for frame in 1..=rate as u32 {
        solver.set_pose(path(frame as f32 / rate));
        solver.step(1.0 / rate);
    }
    actor.positions()[0]
}

#[test]
fn a_free_particle_stays_behind_an_accelerating_frame_by_the_chosen_share() {
    for linear_inertia_scale in [0.0, 0.5, 1.0] {
        let def = SinewSolverDef { linear_inertia_scale, ..weightless() };
        let end = ride(def, 144.0, Vec3::ZERO, |t| pose(Vec3::X * (t * t), Quat::IDENTITY));
        assert_near(end.x, -linear_inertia_scale, 0.01);
    }
}

/// It takes the Euler, centrifugal and Coriolis terms together to keep it still.
#[test]
fn a_free_particle_stays_still_in_the_world_as_the_frame_spins_up() {
    let (start, turn) =
        (Vec3::new(1.0, 0.5, -0.3), |t: f32| Quat::from_axis_angle(Vec3::ONE.normalize(), 2.0 * t * t));
    for rate in RATES {
        let end = ride(weightless(), rate, start, |t| pose(Vec3::ZERO, turn(t)));
        // The frame's velocity is a mean over each step, so particles feel it half a step late.
        let drift = (turn(1.0 - 0.5 / rate) * end).distance(start);
        assert!(drift < 0.01, "{drift} m at {rate} Hz");
    }
    let unfelt = SinewSolverDef { angular_inertia_scale: 0.0, ..weightless() };
    assert_eq!(ride(unfelt, 60.0, start, |t| pose(Vec3::ZERO, turn(t))), start);
}

#[test]
fn a_pendulum_leans_out_on_a_roundabout() {
    let (solver, omega) = (Solver::new(SinewSolverDef { damping: 3.0, ..defaults() }), 1.5);
    let actor = solver.add(&chain(1, Vec3::NEG_Y, 0.0), Vec3::X * 20.0);
    for frame in 1..=600 {
        solver.set_pose(pose(Vec3::ZERO, Quat::from_rotation_y(omega * frame as f32 / 60.0)));
        solver.step(1.0 / 60.0);
    }
    let bob = actor.positions()[1];
    assert_near((bob.x - 20.0) / -bob.y, omega * omega * bob.x / G, 0.005);
}

#[test]
fn gravity_turns_with_the_frame_unless_it_is_in_the_world() {
    for (gravity_in_world, down) in [(0, Vec3::NEG_Y), (1, Vec3::NEG_X)] {
        let solver = Solver::new(SinewSolverDef { gravity_in_world, ..undamped() });
        solver.teleport(pose(Vec3::splat(100.0), Quat::from_rotation_z(90f32.to_radians())));
        let actor = solver.add(&pebble(), Vec3::ZERO);
        solver.run(1.0, 60.0);
        assert!(gap(&actor.velocities(), &[down * G]) < 1e-3);
    }
}

#[test]
fn a_teleport_in_mid_flight_is_not_felt() {
    let run = |jump: bool| {
        let solver = Solver::new(defaults());
        let actor = solver.add(&chain(3, Vec3::NEG_Y, 0.0), Vec3::ZERO);
        for frame in 1..=60 {
            let turned =
                |x: f32| pose(Vec3::new(100.0 - x, 0.0, 0.0), Quat::from_rotation_y(std::f32::consts::PI));
            if jump && frame == 30 {
                solver.teleport(turned(29.0 / 16.0));
            }
            let x = frame as f32 / 16.0;
            solver.set_pose(if jump && frame >= 30 { turned(x) } else { at(Vec3::X * x) });
            solver.step(1.0 / 60.0);
        }
        actor.positions()
    };
    assert!(gap(&run(true), &run(false)) < 1e-3);
}
