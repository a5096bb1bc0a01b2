//! What Sinew allocates. This is one test, because the counters are the whole process's.

use std::alloc::System;

use glam::{Quat, Vec3};
use sinew::ffi::*;
use sinew_scenes::Mesh;
use sinew_scenes::host::{Blueprint, Body, Solver, at, pose};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn live_bytes() -> usize {
    HEAP.stats().bytes_allocated - HEAP.stats().bytes_deallocated
}

fn allocations() -> usize {
    HEAP.stats().allocations + HEAP.stats().reallocations
}

fn cloth(side: u32) -> Blueprint {
    Blueprint::cloth(&Mesh::irregular_grid(side, side, 1.0, 1.0, 3), SinewClothDef::default())
}

#[test]
fn memory_is_small_steady_and_returned() {
    a_large_cloth_takes_at_most_512_bytes_a_particle();
    a_warm_frame_allocates_nothing();
    steady_contacts_and_sleep_allocate_nothing();
    cycles_of_creation_leave_nothing();
    warm_debug_lines_allocate_nothing();
}

fn a_large_cloth_takes_at_most_512_bytes_a_particle() {
    let before = live_bytes();
    let (solver, blueprint) = (Solver::new(SinewSolverDef::default()), cloth(200));
    let actor = solver.add(&blueprint, Vec3::ZERO);
    actor.attach(&actor.select(|position| position.z == 0.0), Body::default());
    solver.add_collider(SinewColliderDef::default());
    solver.step(1.0 / 60.0);
    solver.view::<Vec3>(SINEW_CHANNEL_POSITION);
    assert!(live_bytes() - before <= 512 * 200 * 200, "{}", (live_bytes() - before) / 40_000);
}

fn a_warm_frame_allocates_nothing() {
    let (solver, small) = (Solver::new(SinewSolverDef::default()), cloth(8));
    solver.set_constraint_settings(
        SINEW_CONSTRAINT_BEND,
        SinewConstraintSettings { iterations: 2, evaluation: 1, ..Default::default() },
    );
    let body = solver.add_body(at(Vec3::ZERO));
    let mut actors: Vec<_> = (0..17).map(|i| solver.add(&small, Vec3::X * 3.0 * i as f32)).collect();
    actors.push(solver.add(&cloth(40), Vec3::NEG_X * 3.0));
    let attachments: Vec<_> =
        actors.iter().map(|actor| actor.attach(&actor.select(|p| p.z == 0.0), body)).collect();
    solver.add_collider(SinewColliderDef { pose: at(Vec3::Y * -0.8), ..Default::default() });
    for i in 0..17 {
        let pose = at(Vec3::new(3.0 * i as f32, -0.5, 0.2));
        solver.add_collider(SinewColliderDef {
            shape: SINEW_SHAPE_SPHERE,
            radius: 0.2,
            body: body.0,
            pose,
            ..Default::default()
        });
    }
    let mut out = vec![Vec3::ZERO; 1600];
    let mut frame = |frame: u32| {
        body.move_to(pose(Vec3::Z * 0.1 * frame as f32, Quat::from_rotation_x(0.002 * frame as f32)));
        actors[3].write(SINEW_CHANNEL_FORCE, 9, &[Vec3::X * 0.01]);
        solver.step(1.0 / 60.0);
        for (actor, attachment) in actors.iter().zip(&attachments) {
            actor.read_into(SINEW_CHANNEL_POSITION, &mut out);
            actor.draw_into(SINEW_DRAW_VERTICES, SinewDrawDef::default(), &mut out);
            actor.draw_into(SINEW_DRAW_NORMALS, SinewDrawDef::default(), &mut out);
            attachment.force();
        }
    };
    (0..2).for_each(&mut frame);
    let before = allocations();
    (2..120).for_each(frame);
    assert_eq!(allocations(), before);
}

fn steady_contacts_and_sleep_allocate_nothing() {
    let (solver, blueprint) = (Solver::new(SinewSolverDef::default()), cloth(8));
    let floor = Mesh::grid(9, 9, 99.0, 99.0);
    solver.add_collider(SinewColliderDef {
        shape: SINEW_SHAPE_MESH,
        mesh: floor.as_sinew(),
        pose: at(Vec3::NEG_Z * 9.0),
        ..Default::default()
    });
    solver.add_collider(SinewColliderDef {
        shape: SINEW_SHAPE_BOX,
        flags: SINEW_COLLIDER_TRIGGER,
        ..Default::default()
    });
    let flags = SINEW_ACTOR_SELF_COLLIDE | SINEW_ACTOR_COLLIDE_WITH_ACTORS | SINEW_ACTOR_REPORT_CONTACTS;
    let pile = [0.005, 0.02].map(|y| {
        solver
            .add_with(&blueprint, SinewActorDef { flags, pose: at(Vec3::new(y, y, y)), ..Default::default() })
    });
    (1..17).for_each(|i| _ = solver.add(&blueprint, Vec3::new(2.0 * i as f32, 0.005, 0.0)));
    let body =
        solver.add_body_with(SinewBodyDef { mass: 1.0, pose: at(Vec3::Y * 0.113), ..Default::default() });
    solver.add_collider(SinewColliderDef {
        shape: SINEW_SHAPE_SPHERE,
        radius: 0.1,
        body: body.0,
        ..Default::default()
    });
    pile[1].attach_with(&[0], body, SinewAttachmentDef { compliance: 1.0, ..Default::default() });
    let frame = |_| {
        body.set_state(SinewBodyState { pose: at(Vec3::Y * 0.113), ..Default::default() });
        solver.step(1.0 / 60.0);
        body.impulse();
    };
    // Once asleep and once woken, every list has had its greatest length.
    let cycle = || {
        (0..90).for_each(frame);
        assert_eq!(solver.info().sleeping_actor_count, 18);
        solver.set_def(SinewSolverDef { damping: solver.def().damping + 0.01, ..solver.def() });
    };
    (0..2).for_each(|_| cycle());
    let before = allocations();
    cycle();
    assert_eq!(allocations(), before);
}

fn cycles_of_creation_leave_nothing() {
    let before = live_bytes();
    let solver = Solver::new(SinewSolverDef::default());
    let mut plateau = 0;
    for cycle in 0..10_000 {
        let (blueprint, body) = (cloth(3), solver.add_body(at(Vec3::ZERO)));
        let actor = solver.add(&blueprint, Vec3::ZERO);
        let attachment = actor.attach(&[cycle % 9], body);
        let collider =
            solver.add_collider(SinewColliderDef { shape: cycle % 4, body: body.0, ..Default::default() });
        solver.step(1.0 / 60.0);
        // Some of these have gone with their owner by their turn, and are refused.
        let mut ends: [&dyn Fn() -> SinewResult; 5] = [
            &|| sinew_blueprint_destroy(blueprint.0),
            &|| sinew_body_destroy(body.0),
            &|| sinew_attachment_destroy(attachment.0),
            &|| sinew_actor_destroy(actor.0),
            &|| sinew_collider_destroy(collider),
        ];
        ends.rotate_left(cycle as usize % 5);
        ends.iter().for_each(|end| _ = end());
        if cycle == 10 {
            plateau = live_bytes();
        }
        assert!(cycle <= 10 || live_bytes() <= plateau, "cycle {cycle}");
    }
    drop(solver);
    assert_eq!(live_bytes(), before);
}

fn warm_debug_lines_allocate_nothing() {
    let (solver, ball) = (Solver::new(SinewSolverDef::default()), Mesh::sphere(0.3, 64, 48));
    let body = solver.add_body(at(Vec3::new(0.0, -0.3, 0.5)));
    solver.add_collider(SinewColliderDef {
        shape: SINEW_SHAPE_MESH,
        mesh: ball.as_sinew(),
        body: body.0,
        ..Default::default()
    });
    solver.add(&cloth(8), Vec3::ZERO).attach(&[0], body);
    solver.run(0.3, 60.0);
    let mut lines = solver.lines(SINEW_LINES_ALL);
    let (out, capacity, before) = (lines.as_mut_ptr(), lines.len() as u32, allocations());
    let result = unsafe { sinew_solver_read_debug_lines(solver.0, SINEW_LINES_ALL, out, capacity, &mut 0) };
    assert_eq!((result, allocations()), (SINEW_OK, before));
}
