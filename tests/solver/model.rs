//! Solvers, blueprints, actors and solver indices.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn indices(actor: Actor) -> Vec<u32> {
    actor.read(SINEW_CHANNEL_SOLVER_INDEX)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default()
    })]

    /// Steps in between move actors in and out of lanes, which must not show.
    #[test]
    fn adds_and_removes_follow_a_model_of_the_free_list(edits in prop::collection::vec((0..8u8, 0..1000usize), 1..150)) {
        let solver = Solver::new(weightless());
        let blueprints = [1, 2, 6, 16].map(|links| chain(links, Vec3::X, 0.0));
        let mut taken: Vec<bool> = Vec::new();
        // Each actor with its indices, its positions and whether it is enabled.
        let mut live: Vec<(Actor, Vec<u32>, Vec<Vec3>, bool)> = Vec::new();
        for (edit, pick) in edits {
            let chosen = pick % live.len().max(1);
            match edit {
                0 | 1 if !live.is_empty() => {
                    let (actor, held, ..) = live.swap_remove(chosen);
                    actor.destroy();
                    held.iter().for_each(|&index| taken[index as usize] = false);
                }
                2 if !live.is_empty() => {
                    live[chosen].3 ^= true;
                    live[chosen].0.set_enabled(live[chosen].3);
                }
                3 => solver.step(0.01),
                _ => {
                    let actor = solver.add_with(&blueprints[pick % 4], SinewActorDef { pose: sinew_scenes::host::at(Vec3::Y * pick as f32), ..ghost() });
                    let lowest = (0..actor.info().particle_count).map(|_| {
                        let index = taken.iter().position(|taken| !taken).unwrap_or(taken.len());
                        taken.resize(taken.len().max(index + 1), false);
                        taken[index] = true;
                        index as u32
                    });
                    live.push((actor, lowest.collect(), actor.positions(), true));
                }
            }
            let (mut active, mut positions) = (vec![0u8; taken.len()], vec![Vec3::ZERO; taken.len()]);
            for (actor, held, placed, enabled) in &live {
                prop_assert_eq!(&indices(*actor), held);
                let edges = actor.constraints(SINEW_CONSTRAINT_DISTANCE);
                prop_assert!(edges.iter().map(|edge| &edge.particles[..2]).eq(held.windows(2)));
                for (&index, &position) in held.iter().zip(placed) {
                    (active[index as usize], positions[index as usize]) = (u8::from(*enabled), position);
                }
            }
            let info = solver.info();
            prop_assert_eq!((info.actor_count as usize, info.particle_capacity as usize), (live.len(), taken.len()));
            prop_assert_eq!(info.active_particle_count, active.iter().map(|&on| u32::from(on)).sum::<u32>());
            prop_assert_eq!(solver.view::<u8>(SINEW_CHANNEL_ACTIVE), active);
            prop_assert!(gap(&solver.view(SINEW_CHANNEL_POSITION), &positions) < 1e-5);
        }
    }
}

#[test]
fn a_later_actor_fills_a_gap_and_runs_on_past_the_others() {
    let solver = Solver::new(defaults());
    let [_, middle, _] = [(); 3].map(|()| solver.add(&chain(1, Vec3::X, 0.0), Vec3::ZERO));
    middle.destroy();
    assert_eq!(indices(solver.add(&chain(3, Vec3::X, 0.0), Vec3::ZERO)), [2, 3, 6, 7]);
}

#[test]
fn actors_outlive_their_blueprint_and_solvers_are_independent() {
    let (earth, space, blueprint) = (Solver::new(undamped()), Solver::new(weightless()), pebble());
    let (falling, floating) = (earth.add(&blueprint, Vec3::ZERO), space.add(&blueprint, Vec3::ZERO));
    drop(blueprint);
    earth.run(1.0, 60.0);
    space.run(1.0, 60.0);
    assert_near(falling.velocities()[0].y, -G, 1e-4);
    assert_eq!(floating.positions(), [Vec3::ZERO]);
}

#[test]
fn a_disabled_actor_waits_and_then_goes_on_as_if_time_had_stopped() {
    let (solver, other, blueprint) = (Solver::new(defaults()), Solver::new(defaults()), sheet(5));
    let paused: Vec<_> = (0..20).map(|_| hang(&solver, &blueprint, 5)).collect();
    let steady = hang(&other, &blueprint, 5);
    solver.run(0.2, 60.0);
    paused[3].set_enabled(false);
    solver.run(0.3, 60.0);
    assert_eq!((paused[3].info().enabled, solver.info().active_particle_count), (0, 19 * 25));
    paused[3].set_enabled(true);
    solver.run(0.2, 60.0);
    other.run(0.4, 60.0);
    assert_eq!(paused[3].positions(), steady.positions());
    assert_ne!(paused[4].positions(), steady.positions());
}

#[test]
fn what_is_written_is_read_and_viewed() {
    let solver = Solver::new(defaults());
    solver.add(&pebble(), Vec3::ZERO);
    let actor = solver.add(&sheet(30), Vec3::ZERO);
    for channel in [SINEW_CHANNEL_POSITION, SINEW_CHANNEL_VELOCITY, SINEW_CHANNEL_FORCE] {
        let (mut expected, values) = (actor.read::<Vec3>(channel), [Vec3::new(0.1, 0.2, 0.3), Vec3::NEG_ONE]);
        solver.view::<Vec3>(channel);
        actor.write(channel, 700, &values);
        expected[700..702].copy_from_slice(&values);
        assert_eq!(actor.read::<Vec3>(channel), expected);
        assert_eq!(solver.view::<Vec3>(channel)[1..], expected);
    }
    for channel in [SINEW_CHANNEL_INVERSE_MASS, SINEW_CHANNEL_RADIUS] {
        actor.write(channel, 899, &[0.25f32]);
        assert_eq!((actor.read::<f32>(channel)[899], solver.view::<f32>(channel)[900]), (0.25, 0.25));
    }
}

#[test]
fn a_step_of_zero_changes_nothing() {
    let solver = Solver::new(defaults());
    hang(&solver, &sheet(4), 4).write(SINEW_CHANNEL_FORCE, 9, &[Vec3::X]);
    let before = solver.hash();
    solver.step(0.0);
    assert_eq!(solver.hash(), before);
    solver.step(1e-3);
    assert_ne!(solver.hash(), before);
}

#[test]
fn an_actor_that_goes_non_finite_is_put_back_and_its_neighbours_go_on() {
    let (solver, blueprint) = (Solver::new(defaults()), sheet(4));
    let actors: Vec<_> = (0..16).map(|_| hang(&solver, &blueprint, 4)).collect();
    solver.add_collider(SinewColliderDef {
        pose: sinew_scenes::host::at(Vec3::Y * -0.3),
        ..Default::default()
    });
    solver.run(0.2, 60.0);
    let (struck, before) = (actors[5], actors[5].positions());
    struck.write(SINEW_CHANNEL_INVERSE_MASS, 15, &[1e9f32]);
    struck.write(SINEW_CHANNEL_FORCE, 15, &[Vec3::MAX]);
    solver.run(0.2, 60.0);
    assert_eq!((struck.info().faulted, struck.info().enabled, top_speed(struck)), (1, 0, 0.0));
    assert_eq!(struck.positions(), before);
    assert!(actors.iter().all(|&actor| actor == struck || actor.positions() == actors[0].positions()));
    assert!(gap(&actors[0].positions(), &before) > 0.01);
    struck.set_enabled(true);
    solver.run(0.2, 60.0);
    assert_eq!((struck.info().faulted, struck.info().enabled), (0, 1));
}

#[test]
fn scale_and_mirroring_reach_shape_rest_values_and_mass() {
    let mesh = Mesh::cube(1.0).transformed(glam::Affine3A::from_translation(Vec3::X));
    let blueprint = Blueprint::cloth(&mesh, SinewClothDef::default());
    for (scale, mirror) in [(0.01, 0), (1.0, SINEW_MIRROR_X), (100.0, 0), (3.0, SINEW_MIRROR_X)] {
        let solver = Solver::new(weightless());
        let actor = solver.add_with(&blueprint, SinewActorDef { scale, mirror, ..Default::default() });
        solver.run(1.0, 60.0);
        let stretch = Vec3::new(if mirror == 0 { 1.0 } else { -1.0 }, 1.0, 1.0) * scale;
        let expected: Vec<_> = mesh.positions.iter().map(|&position| position * stretch).collect();
        assert!(gap(&actor.vertices(), &expected) < 1e-4 * scale, "scale {scale}, mirror {mirror}");
        let mass: f32 =
            actor.read::<f32>(SINEW_CHANNEL_INVERSE_MASS).iter().map(|inverse| inverse.recip()).sum();
        assert_near(mass, 6.0 * 0.2 * scale * scale, 1e-5);
        assert!(actor.stretch(&solver) < 1e-5);
    }
}
