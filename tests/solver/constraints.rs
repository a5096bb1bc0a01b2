//! Each kind of constraint against a known answer, their settings, and editing them.

use super::*;

const CORNER: [Vec3; 4] = [Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::Y];

fn settings(iterations: u32, evaluation: u32, relaxation: f32) -> SinewConstraintSettings {
    SinewConstraintSettings { iterations, evaluation, relaxation, ..Default::default() }
}

/// Where the last of `positions` comes to rest, weighing 1 kg, with the others pinned.
fn sag(positions: &[Vec3], kind: u32, compliance: f32) -> Vec3 {
    let (solver, count) = (Solver::new(SinewSolverDef { sleep_speed: 0.0, ..settling(8) }), positions.len());
    let inverse_masses: Vec<_> = (1..=count).map(|i| f32::from(i == count)).collect();
    let mut constraints = vec![constraint(kind, &[0, 1, 2, 3][..count], compliance)];
    if kind == SINEW_CONSTRAINT_BEND {
        constraints.extend([0, 1].map(|end| constraint(SINEW_CONSTRAINT_DISTANCE, &[end, 3], 0.0)));
    }
    let actor = solver.add(&Blueprint::custom(positions, &inverse_masses, &constraints, 0.0), Vec3::ZERO);
    solver.run(10.0, 60.0);
    actor.positions()[count - 1]
}

#[test]
fn compliance_has_its_documented_unit() {
    for kind in [SINEW_CONSTRAINT_DISTANCE, SINEW_CONSTRAINT_TETHER] {
        assert_near(-sag(&[Vec3::ZERO, Vec3::NEG_Y], kind, 0.01).y - 1.0, G * 0.01, 1e-3);
    }
    // The weight on a 1 m arm balances the hinge, at a large angle too.
    for compliance in [0.01, 0.2] {
        let tip = sag(&[Vec3::NEG_Z, Vec3::Z, Vec3::NEG_X, Vec3::X], SINEW_CONSTRAINT_BEND, compliance);
        assert_near((-tip.y).atan2(tip.x), compliance * G * tip.x, 2e-3);
    }
    // The apex is a piston of a third of the base's area.
    assert_near((1.0 - sag(&CORNER, SINEW_CONSTRAINT_VOLUME, 1e-4).y) / 6.0, 1e-4 * G * 6.0, 1e-3);
}

#[test]
fn a_tether_is_slack_inside_its_length_and_never_moves_its_anchor() {
    let solver = Solver::new(weightless());
    let tether = [SinewConstraint { rest: 2.0, ..constraint(SINEW_CONSTRAINT_TETHER, &[0, 1], 0.0) }];
    let actor = solver.add(&Blueprint::custom(&[Vec3::ZERO, Vec3::X], &[1.0; 2], &tether, 0.0), Vec3::ZERO);
    actor.write(SINEW_CHANNEL_VELOCITY, 1, &[Vec3::X]);
    solver.run(0.5, 60.0);
    assert_near(actor.positions()[1].x, 1.5, 1e-4);
    solver.run(1.0, 60.0);
    assert!(gap(&actor.positions(), &[Vec3::ZERO, Vec3::X * 2.0]) < 1e-3);
}

/// How much longer a chain of ten 1 kg particles hangs, over what its compliance says.
fn excess(settings: SinewConstraintSettings) -> f32 {
    let solver = Solver::new(settling(2));
    solver.set_constraint_settings(SINEW_CONSTRAINT_DISTANCE, settings);
    let actor = solver.add(&chain(10, Vec3::NEG_Y, 1e-4), Vec3::ZERO);
    solver.run(5.0, 60.0);
    (-actor.positions()[10].y - 1.0) / (55.0 * G * 1e-4)
}

#[test]
fn every_way_of_iterating_converges_on_the_true_compliance() {
    for evaluation in [SINEW_EVALUATION_SEQUENTIAL, SINEW_EVALUATION_AVERAGED] {
        for relaxation in [0.7, 1.0, 1.3] {
            assert_near(excess(settings(60, evaluation, relaxation)), 1.0, 2e-3);
        }
    }
}

#[test]
fn iterations_relaxation_and_sequential_evaluation_each_stiffen() {
    let usual = excess(settings(1, SINEW_EVALUATION_SEQUENTIAL, 1.0));
    assert!(excess(settings(2, SINEW_EVALUATION_SEQUENTIAL, 1.0)) < 0.95 * usual);
    assert!(excess(settings(1, SINEW_EVALUATION_SEQUENTIAL, 1.2)) < 0.95 * usual);
    assert!(excess(settings(1, SINEW_EVALUATION_AVERAGED, 1.0)) > 1.05 * usual);
}

#[test]
fn a_kind_that_is_off_does_nothing() {
    let solver = Solver::new(undamped());
    solver.set_constraint_settings(
        SINEW_CONSTRAINT_DISTANCE,
        SinewConstraintSettings { enabled: 0, ..Default::default() },
    );
    let actor = solver.add(&chain(1, Vec3::NEG_Y, 0.0), Vec3::ZERO);
    solver.run(1.0, 60.0);
    assert_near(actor.velocities()[1].y, -G, 1e-4);
}

#[test]
fn constraints_conserve_momentum_in_either_evaluation() {
    for evaluation in [SINEW_EVALUATION_SEQUENTIAL, SINEW_EVALUATION_AVERAGED] {
        let solver = Solver::new(weightless());
        for kind in [SINEW_CONSTRAINT_DISTANCE, SINEW_CONSTRAINT_BEND] {
            solver.set_constraint_settings(kind, settings(2, evaluation, 1.0));
        }
        let actor = solver
            .add(&Blueprint::cloth(&Mesh::irregular_grid(9, 9, 1.0, 1.0, 4), Default::default()), Vec3::ZERO);
        actor.write(SINEW_CHANNEL_VELOCITY, 3, &[Vec3::splat(8.0)]);
        let inverse_masses = actor.read::<f32>(SINEW_CHANNEL_INVERSE_MASS);
        let momentum = || actor.velocities().iter().zip(&inverse_masses).map(|(v, w)| *v / *w).sum::<Vec3>();
        let before = momentum();
        solver.run(1.0, 60.0);
        assert!(momentum().distance(before) < 5e-3 * before.length(), "{before} became {}", momentum());
    }
}

#[test]
fn an_edit_changes_one_actor_and_neither_its_siblings_nor_its_blueprint() {
    let (solver, blueprint) = (Solver::new(settling(32)), chain(3, Vec3::NEG_Y * 3.0, 0.0));
    let add = || solver.add_with(&blueprint, SinewActorDef { scale: 0.1, ..ghost() });
    let mut actors: Vec<_> = (0..20).map(|_| add()).collect();
    solver.step(0.01);
    let mut edges = actors[7].constraints(SINEW_CONSTRAINT_DISTANCE);
    for frame in 0..=60 {
        (edges[1].rest, edges[2].compliance) = (0.1 + 0.2 * frame as f32 / 60.0, 0.01);
        actors[7].write_constraints(SINEW_CONSTRAINT_DISTANCE, 1, &edges[1..]);
        solver.step(1.0 / 60.0);
    }
    assert_eq!(actors[7].constraints(SINEW_CONSTRAINT_DISTANCE), edges);
    actors.push(add());
    solver.run(5.0, 60.0);
    for (i, actor) in actors.iter().enumerate() {
        assert_near(-actor.positions()[3].y, if i == 7 { 0.5 + 0.01 * G } else { 0.3 }, 1e-3);
    }
}

#[test]
fn a_mirrored_tetrahedron_keeps_its_shape_and_a_flattened_one_recovers() {
    let solver = Solver::new(SinewSolverDef { damping: 8.0, ..weightless() });
    let edges = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]
        .map(|edge| constraint(SINEW_CONSTRAINT_DISTANCE, &edge, 1e-3));
    let constraints = [&edges[..], &[constraint(SINEW_CONSTRAINT_VOLUME, &[0, 1, 2, 3], 0.0)]].concat();
    let def = SinewActorDef { mirror: SINEW_MIRROR_Y, scale: 2.0, ..Default::default() };
    let actor = solver.add_with(&Blueprint::custom(&CORNER, &[1.0; 4], &constraints, 0.0), def);
    actor.write(SINEW_CHANNEL_POSITION, 3, &[Vec3::new(0.1, 0.1, 0.1)]);
    solver.run(5.0, 60.0);
    let p = actor.positions();
    assert_near((p[1] - p[0]).cross(p[2] - p[0]).dot(p[3] - p[0]) / 6.0, -8.0 / 6.0, 1e-3);
    assert_near(actor.constraints(SINEW_CONSTRAINT_VOLUME)[0].rest, -8.0 / 6.0, 1e-6);
    assert!(actor.stretch(&solver) < 1e-3);
}

#[test]
fn a_hub_with_hundreds_of_spokes_holds_them_all() {
    let spoke = |i: u32| Vec3::new(i as f32 * 0.01, -1.0, 0.0);
    let positions: Vec<_> = std::iter::once(Vec3::ZERO).chain((1..=700).map(spoke)).collect();
    let spokes: Vec<_> = (1..=700).map(|i| constraint(SINEW_CONSTRAINT_DISTANCE, &[0, i], 0.0)).collect();
    let solver = Solver::new(defaults());
    let actor = hang(&solver, &Blueprint::custom(&positions, &[1.0; 701], &spokes, 0.0), 1);
    solver.run(0.5, 60.0);
    assert!(actor.stretch(&solver) < 1e-5 && top_speed(actor) > 1.0);
}
