//! Materials and filters.

use glam::Quat;
use sinew_scenes::host::{at, pose};

use super::*;

fn drop_height(solver: &Solver, actor: Actor) -> f32 {
    while actor.velocities()[0].y <= 0.0 && actor.info().asleep == 0 {
        solver.step(1.0 / 60.0);
    }
    (0..60).map(|_| (solver.step(1.0 / 60.0), actor.positions()[0].y).1).fold(0.0, f32::max) - 0.01
}

#[test]
fn a_bounce_keeps_the_square_of_the_combined_restitution_of_its_height() {
    let floor = Mesh::grid(2, 2, 4.0, 4.0);
    let ways = [
        (SINEW_COMBINE_MEAN, 0.7),
        (SINEW_COMBINE_MIN, 0.5),
        (SINEW_COMBINE_MULTIPLY, 0.45),
        (SINEW_COMBINE_MAX, 0.9),
    ];
    for (restitution_combine, combined) in ways {
        for def in [SinewColliderDef::default(), mesh_collider(&floor)] {
            let solver = Solver::new(undamped());
            solver.add_collider(SinewColliderDef { restitution: 0.9, restitution_combine, ..def });
            let def =
                SinewActorDef { pose: at(Vec3::new(0.0, 1.01, 1.0)), restitution: 0.5, ..Default::default() };
            let actor = solver.add_with(&pebble(), def);
            assert_near(drop_height(&solver, actor), combined * combined, 0.03);
            solver.run(10.0, 60.0);
            assert_eq!(actor.info().asleep, 1);
        }
    }
}

#[test]
fn two_bouncy_pebbles_swap_their_velocities() {
    let solver = Solver::new(weightless());
    let add = |x| {
        solver.add_with(
            &pebble(),
            SinewActorDef { pose: at(Vec3::X * x), restitution: 1.0, ..Default::default() },
        )
    };
    let (bullet, target) = (add(0.0), add(0.5));
    bullet.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::X * 90.0]);
    solver.run(0.1, 60.0);
    assert!(top_speed(bullet) < 1e-3 && gap(&target.velocities(), &[Vec3::X * 90.0]) < 1e-3);
}

#[test]
fn stickiness_holds_a_pebble_on_a_ceiling_against_a_weaker_gravity() {
    for (stickiness, holds) in [(9.5, false), (10.1, true)] {
        let solver = Solver::new(defaults());
        let ceiling = pose(Vec3::ZERO, Quat::from_rotation_x(PI));
        solver.add_collider(SinewColliderDef {
            pose: ceiling,
            stickiness,
            stickiness_combine: SINEW_COMBINE_MAX,
            ..Default::default()
        });
        let actor = solver.add(&pebble(), Vec3::NEG_Y * 0.01);
        solver.run(2.0, 60.0);
        assert_eq!(actor.positions()[0].y > -0.0101, holds, "{}", actor.positions()[0]);
    }
}

#[test]
fn a_sticky_pebble_hangs_under_another() {
    for (stickiness, holds) in [(0.0, false), (20.0, true)] {
        let solver = Solver::new(defaults());
        let add = |y| {
            solver.add_with(
                &pebble(),
                SinewActorDef { pose: at(Vec3::Y * y), stickiness, ..Default::default() },
            )
        };
        let (upper, lower) = (add(0.0), add(-0.021));
        upper.pin(&[0]);
        solver.run(1.0, 60.0);
        assert_eq!((lower.positions()[0].y + 0.02).abs() < 1e-4, holds, "{}", lower.positions()[0]);
    }
}

fn row_of(count: usize) -> Blueprint {
    let positions: Vec<_> = (0..count).map(|i| Vec3::new(0.0, 0.01, i as f32)).collect();
    Blueprint::custom(&positions, &vec![1.0; count], &[], 0.01)
}

#[test]
fn each_particle_slides_by_its_own_friction() {
    let solver = Solver::new(undamped());
    solver.add_collider(SinewColliderDef {
        friction: 1.0,
        friction_combine: SINEW_COMBINE_MULTIPLY,
        ..Default::default()
    });
    let actor = solver.add(&row_of(20), Vec3::ZERO);
    let materials: Vec<_> =
        (1..=20).map(|i| SinewMaterial { friction: 0.1 * i as f32, ..Default::default() }).collect();
    actor.write(SINEW_CHANNEL_MATERIAL, 0, &materials);
    actor.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::X * 2.0; 20]);
    solver.run(3.0, 60.0);
    for (position, material) in
        actor.positions().into_iter().zip(actor.read::<SinewMaterial>(SINEW_CHANNEL_MATERIAL))
    {
        assert_eq!(material.static_friction, material.friction);
        assert_near(position.x, 2.0 / (material.friction * G), 0.02);
    }
}

#[test]
fn things_meet_only_if_each_is_in_the_mask_of_the_other() {
    let filters = [(1, !0), (1 << 31, !0), (1, 1), (3, 2), (0, !0)]
        .map(|(categories, mask)| SinewFilter { categories, mask });
    let floor = SinewFilter { categories: 2, mask: 1 };
    for actors_too in [false, true] {
        let solver = Solver::new(defaults());
        if actors_too {
            let def = SinewActorDef { filter: floor, pose: at(Vec3::Y * -0.02), ..Default::default() };
            solver.add_with(&row_of(5), def).pin(&[0, 1, 2, 3, 4]);
        } else {
            solver.add_collider(SinewColliderDef { filter: floor, ..Default::default() });
        }
        let actor = solver.add(&row_of(5), Vec3::ZERO);
        actor.write(SINEW_CHANNEL_FILTER, 0, &filters);
        solver.run(0.5, 60.0);
        assert_eq!(actor.read::<SinewFilter>(SINEW_CHANNEL_FILTER), filters);
        let held: Vec<_> = actor.positions().iter().map(|position| position.y > 0.0).collect();
        assert_eq!(held, [true, false, false, true, false]);
    }
}
