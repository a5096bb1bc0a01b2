#include "medley.h"

enum { STEPS = 8, CROWD = 21, CLOUD = 40 };

static void vary_evaluation(SinewSolver solver, uint32_t kind, uint32_t evaluation, uint32_t iterations) {
    INIT(SinewConstraintSettings, settings, sinew_constraint_settings_init);
    settings.evaluation = evaluation;
    settings.iterations = iterations;
    OK(sinew_solver_set_constraint_settings(solver, kind, &settings));
}

/* Far above everything else, in the plane x = 0, so that nothing swamps a tiny drift. */
static SinewActor add_cloud(SinewSolver solver, float drift) {
    SinewVec3 values[CLOUD];
    for (int i = 0; i < CLOUD; i++) values[i] = (SinewVec3){drift, 0, 0.01f * (float)i};
    SinewBlueprint blueprint = new_dust(values, CLOUD);
    SinewActor cloud = new_actor(solver, blueprint, at(0, 20, 0));
    OK(sinew_actor_write(cloud, SINEW_CHANNEL_VELOCITY, 0, values, 0, CLOUD));
    OK(sinew_blueprint_destroy(blueprint));
    return cloud;
}

/* A large cloth on the body, and two crowds beside it, all just above the colliders. Returns the cloth. */
static SinewActor add_actors(SinewSolver solver, SinewBody body) {
    const SinewBlueprint blueprints[] = {new_cloth(sheet(64)), new_cloth(sheet(5)),
                                         new_custom(tetrahedron_def())};
    SinewActor cloth = new_actor(solver, blueprints[0], at(0, 0.51f, 0));
    new_attachment(cloth, body, 0);
    new_attachment(cloth, (SinewBody){0}, 63);
    for (int i = 0; i < CROWD; i++) {
        SinewPose pose = {{0.05f * (float)i, 0.52f, 0.3f}, {0.01f * (float)i, 0.1f, 0, 1}};
        new_attachment(new_actor(solver, blueprints[1], pose), body, 0);
        new_actor(solver, blueprints[2], pose);
    }
    for (size_t i = 0; i < LENGTH(blueprints); i++) OK(sinew_blueprint_destroy(blueprints[i]));
    return cloth;
}

Outcome run_medley(SinewSolverDef def, float drift) {
    SinewSolver solver = {0};
    def.gravity.x = drift;
    OK(sinew_solver_create(&def, &solver));
    SinewBody body = new_body(solver, at(0, 0, 0));
    new_collider(solver, (SinewBody){0}, SINEW_SHAPE_PLANE, at(0, 0.45f, 0));
    new_collider(solver, body, SINEW_SHAPE_SPHERE, at(0.25f, 0, 0.5f));
    new_collider(solver, body, SINEW_SHAPE_CAPSULE, at(0.75f, -0.5f, 0.5f));
    new_collider(solver, (SinewBody){0}, SINEW_SHAPE_BOX, at(1.3f, 0, 0.5f));
    SinewActor cloth = add_actors(solver, body), cloud = add_cloud(solver, drift);

    for (uint32_t step = 0; step < STEPS; step++) {
        /* Each kind meets each evaluation, with one iteration and with two. */
        for (uint32_t kind = 0; kind <= SINEW_CONSTRAINT_VOLUME; kind++) {
            vary_evaluation(solver, kind, (step + kind) % 2, 1 + (step + kind) / 2 % 2);
        }
        float t = 0.002f * (float)step;
        SinewPose pose = {{t, t, 0}, {0, t, 0, 1}}, frame = {{0, t * t, t * t}, {t * t, 0, 0, 1}};
        SinewVec3 push = {drift, 1e-3f, 0};
        OK(sinew_bodies_move(&body, &pose, 1));
        OK(sinew_solver_set_pose(solver, &frame));
        OK(sinew_actor_write(cloth, SINEW_CHANNEL_FORCE, 2000, &push, 0, 1));
        run(solver, 1);
    }

    Outcome outcome = {.hash = hash_of(solver), .drifted = first_value(cloud, SINEW_CHANNEL_POSITION).x};
    OK(sinew_step_stats_init(&outcome.stats, sizeof outcome.stats));
    OK(sinew_solver_get_stats(solver, &outcome.stats));
    OK(sinew_solver_destroy(solver));
    return outcome;
}
