/* Faults that users of other solvers report, as scenarios. */
#include <math.h>

#include "build.h"

/* Offers a bad number as a box's spin and position, as the solver's, as gravity and as dt. */
static void offer(float bad, SinewSolver solver, SinewBody box) {
    const SinewResult refused = SINEW_ERROR_INVALID_ARGUMENT;
    const SinewPose poses[] = {{{0, 1, 0}, {0, bad, 0, 1}}, at(bad, 1, 0), {{0, 1, 0}, {0, 0, 0, 0}}};
    for (size_t i = 0; i < LENGTH(poses); i++) {
        RETURNS(refused, sinew_bodies_move(&box, &poses[i], 1));
        RETURNS(refused, sinew_bodies_teleport(&box, &poses[i], 1));
        RETURNS(refused, sinew_solver_set_pose(solver, &poses[i]));
        RETURNS(refused, sinew_solver_teleport(solver, &poses[i]));
    }
    INIT(SinewSolverDef, def, sinew_solver_def_init);
    def.gravity.y = bad;
    RETURNS(refused, sinew_solver_set_def(solver, &def));
    RETURNS(refused, sinew_solver_step(solver, bad));
}

static void non_finite_input_leaves_no_trace(void) {
    SinewVec3 grains[1000];
    for (int i = 0; i < 1000; i++) {
        grains[i] =
            (SinewVec3){0.03f * (float)(i % 10), 0.03f * (float)(i / 100), 0.03f * (float)(i / 10 % 10)};
    }
    SinewBlueprint heap = new_dust(grains, LENGTH(grains));
    SinewSolver solvers[2];
    SinewBody boxes[2];
    SinewActor actors[2];
    for (int i = 0; i < 2; i++) {
        solvers[i] = new_solver(1);
        boxes[i] = new_body(solvers[i], at(0, 0, 0));
        new_collider(solvers[i], boxes[i], SINEW_SHAPE_BOX, at(0, -0.5f, 0));
        actors[i] = new_actor(solvers[i], heap, at(-0.15f, 0.02f, -0.15f));
        run(solvers[i], 10);
    }
    for (int frame = 0; frame < 60; frame++) {
        SinewPose turned = {{0, 0, 0}, {0, 0.005f * (float)frame, 0, 1}};
        for (int i = 0; i < 2; i++) OK(sinew_bodies_move(&boxes[i], &turned, 1));
        if (frame < 2) offer(frame == 0 ? NAN : INFINITY, solvers[0], boxes[0]);
        for (int i = 0; i < 2; i++) run(solvers[i], 1);
        CHECKF(hash_of(solvers[0]) == hash_of(solvers[1]), "the runs differ at frame %d", frame);
    }
    float height = first_value(actors[0], SINEW_CHANNEL_POSITION).y;
    CHECKF(fabsf(height - 0.01f) < 1e-3f, "a grain of radius 0.01 rests %g m above the box", height);
}

static void an_actor_falls_free_when_its_anchor_is_destroyed(void) {
    SinewSolver solver = new_solver(1);
    SinewActor actor = new_actor(solver, new_cloth(sheet(4)), at(0, 0, 0));
    SinewActor control = new_actor(solver, new_dust(&(SinewVec3){0, 0, 0}, 1), at(5, 0, 0));
    OK(sinew_actor_set_enabled(control, 0));
    SinewBody anchor = new_body(solver, at(0, 0, 0));
    SinewAttachment corners[4];
    for (uint32_t i = 0; i < 4; i++) corners[i] = new_attachment(actor, anchor, 3 * (i % 2) + 12 * (i / 2));
    run(solver, 120);
    CHECK(first_value(actor, SINEW_CHANNEL_POSITION).y == 0);

    OK(sinew_body_destroy(anchor));
    SinewBody newcomer = new_body(solver, at(50, 50, 50));
    SinewPose elsewhere = at(60, 60, 60);
    OK(sinew_bodies_move(&newcomer, &elsewhere, 1));
    for (size_t i = 0; i < LENGTH(corners); i++) {
        SinewVec3 force;
        RETURNS(SINEW_ERROR_INVALID_HANDLE, sinew_attachment_get_force(corners[i], &force));
        RETURNS(SINEW_ERROR_INVALID_HANDLE, sinew_attachment_destroy(corners[i]));
    }
    OK(sinew_actor_set_enabled(control, 1));
    run(solver, 60);

    SinewVec3 corner = first_value(actor, SINEW_CHANNEL_POSITION),
              free = first_value(control, SINEW_CHANNEL_POSITION);
    CHECKF(free.y < -4.5f && hypotf(hypotf(corner.x, corner.z), corner.y - free.y) < 0.1f,
           "after 1 s the corner is at (%g, %g, %g), and a free particle at y = %g", corner.x, corner.y,
           corner.z, free.y);
}

void test_cases(void) {
    non_finite_input_leaves_no_trace();
    an_actor_falls_free_when_its_anchor_is_destroyed();
}
