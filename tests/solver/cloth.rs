//! Cloth's material constants and its tethers.

use glam::{Affine3A, Quat};
use sinew_scenes::host::Body;

use super::*;

fn upright(mesh: Mesh) -> Mesh {
    mesh.transformed(Affine3A::from_quat(Quat::from_rotation_x(90f32.to_radians())))
}

#[test]
fn a_hanging_sheet_stretches_as_its_compliance_says_at_any_resolution() {
    for side in [9, 17] {
        let def = SinewClothDef { stretch_compliance: 0.01, bend_stiffness: 0.0, ..Default::default() };
        let ratio = |substeps| {
            let solver = Solver::new(settling(substeps));
            let actor =
                hang(&solver, &Blueprint::cloth(&upright(Mesh::grid(side, side, 1.0, 1.0)), def), side);
            solver.run(4.0, 60.0);
            let hem = &actor.positions()[(side * (side - 1)) as usize..];
            hem.iter().map(|position| -position.y - 1.0).sum::<f32>() / side as f32 / (0.2 * G * 0.01 / 2.0)
        };
        let (converged, default) = (ratio(64), ratio(defaults().substeps));
        println!("{side} rows: {converged:.3} of the theory's extension, and {default:.3} at defaults");
        assert_near(converged, 1.0, 0.03);
    }
}

/// A square whose odd rows are shifted, so that its triangles are nearly equilateral.
fn staggered(side: u32, spacing: f32) -> Mesh {
    let at = |row: u32, column: u32| {
        Vec3::new((column as f32 + 0.5 * (row % 2) as f32) * 1.1547, 0.0, row as f32) * spacing
    };
    let cell = |(row, column): (u32, u32)| {
        let [a, b, c, d] = [0, 1, side, side + 1].map(|offset| row * side + column + offset);
        if row % 2 == 0 { [[a, c, b], [b, c, d]] } else { [[a, c, d], [a, d, b]] }
    };
    let cells = |count: u32| (0..count * count).map(move |i| (i / count, i % count));
    Mesh {
        positions: cells(side).map(|(row, column)| at(row, column)).collect(),
        triangles: cells(side - 1).flat_map(cell).collect(),
    }
}

/// A cantilever at Gamma = 3, converged. Right triangles can twist as they bend, which makes them up to a fifth softer.
#[test]
fn a_strip_sags_as_its_bend_stiffness_says_at_any_resolution() {
    for rows in [11, 21] {
        // The clamp is the first two rows, so the free length is measured from between them.
        let spacing = 0.1 / (rows as f32 - 1.5);
        let (size, def) = (
            spacing * (rows - 1) as f32,
            SinewClothDef { bend_stiffness: 0.2 * G * 1e-3 / 3.0, ..Default::default() },
        );
        for (mesh, allowed) in
            [(staggered(rows, spacing), 0.95..1.05), (Mesh::grid(rows, rows, size, size), 1.0..1.2)]
        {
            let ratio = |substeps| {
                let solver = Solver::new(SinewSolverDef { damping: 30.0, substeps, ..defaults() });
                let actor = hang(&solver, &Blueprint::cloth(&mesh, def), 2 * rows);
                solver.run(1.0, 60.0);
                let tip = actor.positions()[(rows * rows - rows / 2 - 1) as usize];
                -tip.y / (tip.z - 0.5 * spacing) / 0.364621
            };
            let (converged, default) = (ratio(600), ratio(defaults().substeps));
            println!("{rows} rows: {converged:.3} of the theory's sag, and {default:.3} at defaults");
            assert!(allowed.contains(&converged), "{rows} rows: {converged}");
        }
    }
}

#[test]
fn a_narrow_tube_comes_to_rest_instead_of_whirling() {
    for (rings, tethers) in [(4, 1), (12, 1), (8, 0)] {
        let mut tube = Mesh::grid(7, rings, std::f32::consts::TAU, 1.6);
        tube.positions.iter_mut().for_each(|p| *p = Vec3::new(0.06 * p.x.cos(), -p.z, 0.06 * p.x.sin()));
        let solver = Solver::new(defaults());
        let cloth =
            hang(&solver, &Blueprint::cloth(&tube, SinewClothDef { tethers, ..Default::default() }), 6);
        let (positions, edges) = (cloth.positions(), cloth.constraints(SINEW_CONSTRAINT_DISTANCE));
        let truss =
            hang(&solver, &Blueprint::custom(&positions, &vec![1.0; positions.len()], &edges, 0.0), 6);
        for actor in [cloth, truss] {
            actor.write(SINEW_CHANNEL_VELOCITY, 0, &vec![Vec3::new(0.3, 0.0, 0.1); positions.len()]);
        }
        solver.run(60.0, 60.0);
        let speeds = [cloth, truss].map(top_speed);
        assert!(speeds.iter().all(|&speed| speed < 0.01), "{rings} rings: {speeds:?} m/s");
    }
}

#[test]
fn bending_restores_a_curved_rest_shape() {
    let mut mesh = Mesh::grid(6, 6, 0.2, 0.2);
    mesh.positions.iter_mut().for_each(|position| position.y = 4.0 * position.x * position.x);
    for mirror in [0, SINEW_MIRROR_Y] {
        let solver = Solver::new(SinewSolverDef { damping: 5.0, ..weightless() });
        let cloth = Blueprint::cloth(&mesh, SinewClothDef { bend_stiffness: 0.01, ..Default::default() });
        let actor = solver.add_with(&cloth, SinewActorDef { mirror, ..Default::default() });
        actor.pin(&[2, 3, 8]);
        let rest = actor.positions();
        actor.write(SINEW_CHANNEL_VELOCITY, 24, &[Vec3::Y * 3.0; 12]);
        solver.step(1.0 / 60.0);
        assert!(gap(&actor.positions(), &rest) > 0.01);
        solver.run(5.0, 60.0);
        assert!(gap(&actor.positions(), &rest) < 1e-3);
    }
}

#[test]
fn tethers_follow_pins_and_attachments() {
    let solver = Solver::new(defaults());
    let actor = solver.add(&sheet(9), Vec3::ZERO);
    let anchors = || {
        actor
            .constraints(SINEW_CONSTRAINT_TETHER)
            .iter()
            .map(|tether| tether.particles[0])
            .collect::<Vec<_>>()
    };
    assert!(anchors().is_empty());
    actor.pin(&[0]);
    assert_eq!(anchors(), [0; 80]);
    let attachment = actor.attach(&[80], Body::default());
    // Every free particle lies between the two, and so has a tether to each.
    assert_eq!([0, 80].map(|pin| anchors().iter().filter(|&&anchor| anchor == pin).count()), [79; 2]);
    actor.write(SINEW_CHANNEL_INVERSE_MASS, 0, &[1.0f32]);
    assert_eq!(anchors(), [80; 80]);
    attachment.destroy();
    assert!(anchors().is_empty());
}

/// Each tether's length over the straight distance between its ends.
fn detours(mesh: &Mesh, scale: f32, pin: u32) -> Vec<f32> {
    let solver = Solver::new(defaults());
    let actor = solver
        .add_with(&Blueprint::cloth(mesh, Default::default()), SinewActorDef { scale, ..Default::default() });
    actor.pin(&[pin]);
    let positions = actor.positions();
    let straight =
        |tether: &SinewConstraint| positions[pin as usize].distance(positions[tether.particles[1] as usize]);
    actor.constraints(SINEW_CONSTRAINT_TETHER).iter().map(|tether| tether.rest / straight(tether)).collect()
}

#[test]
fn tethers_measure_along_the_cloth_and_not_along_its_edges() {
    for mesh in [Mesh::grid(20, 20, 1.0, 1.0), Mesh::irregular_grid(20, 20, 1.0, 1.0, 2)] {
        assert!(detours(&mesh, 3.0, 110).iter().all(|detour| (1.0..1.01).contains(detour)));
    }
    // Folded to a right angle half-way, the far end of a strip is its whole length away.
    let mut strip = Mesh::grid(2, 11, 0.01, 1.0);
    strip.positions.iter_mut().for_each(|p| *p = Vec3::new(p.x, (p.z - 0.5).max(0.0), p.z.min(0.5)));
    assert_near(detours(&strip, 1.0, 0)[19], 2f32.sqrt(), 1e-3);
}

#[test]
fn tethers_follow_edited_edges() {
    let solver = Solver::new(settling(8));
    let actor = solver.add_with(&sheet(5), SinewActorDef { scale: 0.5, ..Default::default() });
    actor.pin(&[2]);
    solver.step(0.01);
    let mut edges = actor.constraints(SINEW_CONSTRAINT_DISTANCE);
    edges.iter_mut().for_each(|edge| edge.rest *= 3.0);
    actor.write_constraints(SINEW_CONSTRAINT_DISTANCE, 0, &edges);
    assert_near(actor.constraints(SINEW_CONSTRAINT_TETHER)[21].rest, 1.5, 1e-3);
}

#[test]
fn a_fine_sheet_hangs_still_and_unstretched_at_default_settings() {
    let solver = Solver::new(defaults());
    let actor =
        hang(&solver, &Blueprint::cloth(&upright(Mesh::grid(100, 100, 2.0, 2.0)), Default::default()), 100);
    solver.run(2.0, 60.0);
    assert!(
        actor.stretch(&solver) < 1e-3 && top_speed(actor) < 0.01,
        "{} {}",
        actor.stretch(&solver),
        top_speed(actor)
    );
}
