//! Debug lines.

use glam::Quat;
use sinew_scenes::host::{Body, Geometry, at, move_vertices, pose};

use super::*;

fn ends(lines: &[SinewLine]) -> Vec<Vec3> {
    lines.iter().flat_map(|line| [line.start, line.end]).map(Vec3::from).collect()
}

fn outline(def: SinewColliderDef) -> Vec<SinewLine> {
    let solver = Solver::new(defaults());
    solver.add_collider(def);
    solver.lines(SINEW_LINES_COLLIDERS)
}

/// Which of some balls are in a collider, by a step in which it is a trigger.
fn touched(def: SinewColliderDef, centres: &[Vec3], radius: f32) -> Vec<bool> {
    let (solver, ball) = (Solver::new(weightless()), Blueprint::custom(&[Vec3::ZERO], &[1.0], &[], radius));
    solver.add_collider(SinewColliderDef { flags: def.flags | SINEW_COLLIDER_TRIGGER, ..def });
    let add = |&centre| solver.add_with(&ball, SinewActorDef { pose: at(centre), ..ghost() });
    let balls: Vec<_> = centres.iter().map(add).collect();
    solver.step(1.0 / 60.0);
    let events = solver.events();
    balls.iter().map(|ball| events.iter().any(|event| event.actor == ball.0)).collect()
}

#[test]
fn every_outline_lies_on_the_surface_that_particles_feel() {
    const MARGIN: f32 = 0.01;
    let (cube, dense) = (Mesh::cube(1.0), Mesh::sphere(0.5, 64, 48));
    let geometries = [
        Geometry::of(SINEW_GEOMETRY_HULL, &cube),
        Geometry::of(SINEW_GEOMETRY_HULL, &dense),
        Geometry::heights(&[0.3; 9], 3),
    ];
    let capsule = |top_radius, half_height| SinewColliderDef {
        shape: SINEW_SHAPE_CAPSULE,
        top_radius,
        half_height,
        ..Default::default()
    };
    let simple = [
        SinewColliderDef { shape: SINEW_SHAPE_SPHERE, ..Default::default() },
        capsule(-1.0, 0.4),
        capsule(0.15, 0.4),
        cuboid(Vec3::new(0.2, 0.4, 0.6)),
    ];
    let cases = simple.into_iter().chain(geometries.iter().map(Geometry::collider)).enumerate();
    for (index, def) in cases {
        let is_rounded = def.shape != SINEW_SHAPE_GEOMETRY || index == 5;
        for (flags, thickness) in
            [(0, 0.0), (0, 0.05), (SINEW_COLLIDER_INVERTED, 0.05 * f32::from(is_rounded))]
        {
            let def = SinewColliderDef {
                flags,
                thickness,
                pose: pose(Vec3::new(3.0, 1.0, 2.0), Quat::from_rotation_x(0.7)),
                scale: Vec3::new(1.5, -1.2, 0.8).into(),
                ..def
            };
            let points = ends(&outline(def));
            let points: Vec<_> = points.iter().copied().step_by(1 + points.len() / 100).collect();
            let case = format!("shape {index}, flags {flags}, thickness {thickness}");
            assert!(
                points.len() >= 24 && !touched(def, &points, MARGIN).contains(&false),
                "{case} is too far out"
            );
            if def.shape == SINEW_SHAPE_GEOMETRY && thickness == 0.0 {
                // No thickness lets a particle's centre into a geometry.
                continue;
            }
            let thinner = SinewColliderDef { thickness: thickness - 2.0 * MARGIN, ..def };
            assert!(!touched(thinner, &points, MARGIN).contains(&true), "{case} is too far in");
        }
    }
}

#[test]
fn a_capsule_whose_one_end_holds_the_other_is_that_ball() {
    let def = SinewColliderDef {
        shape: SINEW_SHAPE_CAPSULE,
        top_radius: 0.1,
        half_height: 0.1,
        ..Default::default()
    };
    let ball = SinewColliderDef { shape: SINEW_SHAPE_SPHERE, pose: at(Vec3::NEG_Y * 0.1), ..def };
    assert!(gap(&ends(&outline(def)), &ends(&outline(ball))) < 1e-6);
}

#[test]
fn a_plane_is_a_patch_with_a_normal_on_its_free_side() {
    for (flags, up) in [(0, 1.0), (SINEW_COLLIDER_INVERTED, -1.0)] {
        let points = ends(&outline(SinewColliderDef { flags, thickness: 0.5, ..Default::default() }));
        let (low, high) =
            Mesh { positions: points.iter().map(|p| p * up).collect(), triangles: vec![] }.bounds();
        assert!(gap(&[low, high], &[Vec3::new(-5.0, 0.5, -5.0), Vec3::new(5.0, 0.75, 5.0)]) < 1e-5);
    }
}

#[test]
fn a_huge_height_field_is_drawn_as_sections_that_span_it() {
    let terrain = Geometry::heights(&vec![2.0; 513 * 513], 513);
    let lines = outline(terrain.collider());
    assert!(lines.len() <= 24 * 1024, "{}", lines.len());
    let bounds = Mesh { positions: ends(&lines), triangles: vec![] }.bounds();
    assert!(gap(&<[Vec3; 2]>::from(bounds), &[Vec3::Y * 2.0, Vec3::new(512.0, 2.0, 512.0)]) < 1e-3);
}

#[test]
fn solids_triggers_and_zones_differ_in_colour() {
    let color = |flags| outline(SinewColliderDef { flags, ..cuboid(Vec3::ONE) })[0].color;
    let colors = [0, SINEW_COLLIDER_TRIGGER, SINEW_COLLIDER_ZONE].map(color);
    assert_eq!(colors, [0x20c040ff, 0xffd000ff, 0x00c0e0ff]);
}

#[test]
fn a_body_and_its_thick_mesh_show_a_move_once_a_step_has_made_it() {
    let (solver, flat) = (Solver::new(defaults()), Mesh::grid(2, 2, 1.0, 1.0));
    let body = solver.add_body(at(Vec3::Y));
    let skin =
        solver.add_collider(SinewColliderDef { body: body.0, thickness: 0.25, ..mesh_collider(&flat) });
    body.move_to(at(Vec3::Y * 2.0));
    move_vertices(skin, &flat.positions.iter().map(|p| p + Vec3::Y * 3.0).collect::<Vec<_>>());
    for (origin, surface) in [(1.0, 1.0), (2.0, 5.0)] {
        let axes = Vec3::AXES.map(|axis| [Vec3::Y * origin, Vec3::Y * origin + axis * 0.2]);
        assert!(gap(&ends(&solver.lines(SINEW_LINES_BODIES)), axes.as_flattened()) < 1e-6);
        let (low, high) =
            Mesh { positions: ends(&solver.lines(SINEW_LINES_COLLIDERS)), triangles: vec![] }.bounds();
        assert_eq!([low.y, high.y], [surface - 0.25, surface + 0.25]);
        solver.step(1.0 / 60.0);
    }
}

#[test]
fn a_distance_is_coloured_by_its_strain_and_dark_when_asleep() {
    let solver = Solver::new(weightless());
    let rope = solver.add_with(&chain(1, Vec3::X, 0.0), SinewActorDef { scale: 2.0, ..ghost() });
    for (length, color) in [(2.5, 0xff2020ff), (1.5, 0x2060ffff), (1.9, 0x6080d0ff), (2.0, 0xa0a0a0ff)] {
        rope.write(SINEW_CHANNEL_POSITION, 1, &[Vec3::X * length]);
        let lines = solver.lines(SINEW_LINES_DISTANCES);
        assert!(gap(&ends(&lines), &rope.positions()) < 1e-6);
        assert_eq!(lines[0].color, color, "at {length} m");
    }
    solver.run(1.0, 60.0);
    assert_eq!(solver.lines(SINEW_LINES_DISTANCES)[0].color, 0x404040ff);
    rope.set_enabled(false);
    assert_eq!(solver.lines(SINEW_LINES_ALL), []);
}

#[test]
fn an_attachment_and_a_stitch_run_from_where_they_hold_to_the_particle() {
    let solver = Solver::new(settling(10));
    let [upper, lower] = [0.0, -1.0].map(|y| solver.add(&pebble(), Vec3::Y * y));
    upper.attach_with(&[0], Body::default(), SinewAttachmentDef { compliance: 0.01, ..Default::default() });
    lower.stitch(upper, &[[0, 0]], SinewStitchDef { compliance: 0.01, ..Default::default() });
    solver.run(3.0, 60.0);
    let (lines, [upper_end, lower_end]) =
        (solver.lines(SINEW_LINES_ATTACHMENTS), [upper, lower].map(|actor| actor.positions()[0]));
    assert!(lines.len() == 8 && lower_end.y < upper_end.y - 0.05);
    assert!(gap(&ends(&[lines[0], lines[4]]), &[Vec3::ZERO, upper_end, upper_end, lower_end]) < 1e-6);
    upper.set_enabled(false);
    assert_eq!(solver.lines(SINEW_LINES_ATTACHMENTS), []);
}

#[test]
fn each_tallied_pair_has_one_contact_until_either_goes() {
    let solver = Solver::new(defaults());
    let floor = solver.add_collider(SinewColliderDef::default());
    let flags = SINEW_ACTOR_COLLIDE_WITH_ACTORS | SINEW_ACTOR_REPORT_CONTACTS;
    let add = |y| solver.add_with(&pebble(), SinewActorDef { flags, pose: at(Vec3::Y * y), ..ghost() });
    let [_, upper] = [0.01, 0.03].map(add);
    solver.add(&pebble(), Vec3::new(1.0, 0.01, 0.0));
    solver.run(0.2, 60.0);
    assert_eq!(solver.lines(SINEW_LINES_CONTACTS).len(), 8);
    upper.destroy();
    assert!(gap(&ends(&solver.lines(SINEW_LINES_CONTACTS)[..1]), &[Vec3::ZERO, Vec3::Y * 0.1]) < 1e-3);
    sinew_collider_destroy(floor);
    assert_eq!(solver.lines(SINEW_LINES_CONTACTS), []);
}

/// A solver with lines of every kind.
fn medley(worker_count: u32) -> (Solver, Actor) {
    let solver = Solver::new(SinewSolverDef { worker_count, ..defaults() });
    let cloth = solver.add(&sheet(9), Vec3::ZERO);
    for i in 0..9 {
        let body = solver.add_body(at(Vec3::new(0.1 * i as f32 - 0.4, -0.2, 0.5)));
        solver.add_collider(SinewColliderDef { body: body.0, ..cuboid(Vec3::splat(0.1)) });
        cloth.attach(&[i], body);
    }
    solver.run(0.5, 60.0);
    (solver, cloth)
}

#[test]
fn lines_come_by_kind_in_the_same_order_in_any_solver_and_change_nothing() {
    let (solver, cloth) = medley(1);
    let (hash, all) = (solver.hash(), solver.lines(SINEW_LINES_ALL));
    let kinds = [1, 2, 4, 8, 16, 32].map(|kind| {
        let lines = solver.lines(kind);
        assert!(!lines.is_empty() && lines.iter().all(|line| line.kind == kind), "kind {kind}");
        lines
    });
    assert!(all == kinds.concat() && all == medley(3).0.lines(SINEW_LINES_ALL) && solver.hash() == hash);
    assert_eq!(kinds[1].len(), cloth.constraints(SINEW_CONSTRAINT_DISTANCE).len());
    assert_eq!(kinds[2].len(), cloth.constraints(SINEW_CONSTRAINT_TETHER).len());
}

#[test]
fn an_unknown_bit_and_a_short_array_are_refused_and_nothing_is_written() {
    let (solver, mut out, mut count) = (medley(1).0, [SinewLine::default(); 26], 0);
    let mut read =
        |what| unsafe { sinew_solver_read_debug_lines(solver.0, what, out.as_mut_ptr(), 26, &mut count) };
    assert_eq!(
        [64, SINEW_LINES_BODIES].map(&mut read),
        [SINEW_ERROR_INVALID_ARGUMENT, SINEW_ERROR_BUFFER_TOO_SMALL]
    );
    assert_eq!((count, out), (27, [SinewLine::default(); 26]));
}
