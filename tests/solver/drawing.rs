//! Reads for rendering.

use super::*;

fn drawn(actor: Actor, what: u32) -> Vec<Vec3> {
    actor.draw(what, SinewDrawDef::default())
}

#[test]
fn a_blend_runs_from_the_start_of_the_last_step_to_its_end() {
    let solver = Solver::new(defaults());
    let actor = solver.add(&sheet(3), Vec3::X * 50.0);
    actor.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::X * 150.0; 9]);
    let blended = |blend| actor.draw(SINEW_DRAW_PARTICLES, SinewDrawDef { blend, ..Default::default() });
    assert_eq!(blended(0.0), actor.positions());
    for _ in 0..5 {
        let before = actor.positions();
        solver.step(1.0 / 60.0);
        assert_eq!(blended(1.0), actor.positions());
        for blend in [0.0, 0.25, 1.5] {
            let expected: Vec<_> =
                before.iter().zip(actor.positions()).map(|(a, b)| a.lerp(b, blend)).collect();
            assert!(gap(&blended(blend), &expected) < 1e-4);
        }
    }
}

#[test]
fn a_transform_reaches_positions_and_normals() {
    let solver = Solver::new(defaults());
    let actor = solver.add(&sheet(3), Vec3::new(20.0, 1.0, 0.0));
    // Centimetres with y and z swapped, which also mirrors.
    let [x_axis, z_axis, y_axis] = Vec3::AXES.map(|axis| (axis * 100.0).into());
    let def = SinewDrawDef { x_axis, y_axis, z_axis, origin: Vec3::ONE.into(), ..Default::default() };
    let expected: Vec<_> = actor.vertices().iter().map(|p| Vec3::new(p.x, p.z, p.y) * 100.0 + 1.0).collect();
    assert!(gap(&actor.draw(SINEW_DRAW_VERTICES, def), &expected) < 1e-3);
    assert_eq!(actor.draw(SINEW_DRAW_NORMALS, def), [Vec3::Z; 9]);
}

#[test]
fn normals_point_out_whatever_the_mirroring_or_a_few_flipped_faces() {
    let mut mesh = Mesh::cube(1.0);
    mesh.triangles[0].reverse();
    let (solver, blueprint) = (Solver::new(defaults()), Blueprint::cloth(&mesh, Default::default()));
    for mirror in 0..8u32 {
        let actor = solver.add_with(&blueprint, SinewActorDef { mirror, ..Default::default() });
        assert_eq!(actor.info().mirrored, mirror.count_ones() % 2);
        for (normal, vertex) in drawn(actor, SINEW_DRAW_NORMALS).iter().zip(drawn(actor, SINEW_DRAW_VERTICES))
        {
            assert!(normal.is_normalized() && normal.dot(vertex.normalize()) > 0.9);
        }
    }
}

#[test]
fn the_back_of_a_two_sided_sheet_faces_the_other_way() {
    let mut mesh = Mesh::grid(3, 3, 1.0, 1.0);
    let mut back = mesh.clone();
    back.triangles.iter_mut().for_each(|face| face.reverse());
    mesh.append(&back);
    let solver = Solver::new(defaults());
    let actor = solver.add(&Blueprint::cloth(&mesh, Default::default()), Vec3::ZERO);
    assert_eq!(actor.info().particle_count, 9);
    assert_eq!(drawn(actor, SINEW_DRAW_NORMALS), [[Vec3::Y; 9], [Vec3::NEG_Y; 9]].concat());
}

#[test]
fn a_disabled_actor_is_drawn_still_at_any_blend() {
    let solver = Solver::new(defaults());
    let actor = solver.add(&pebble(), Vec3::ZERO);
    solver.run(0.5, 60.0);
    actor.set_enabled(false);
    assert_eq!(
        actor.draw(SINEW_DRAW_PARTICLES, SinewDrawDef { blend: 0.0, ..Default::default() }),
        actor.positions()
    );
}
