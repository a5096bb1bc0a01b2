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

/* It passes through other actors. */
static SinewActor new_ghost(SinewSolver solver, SinewBlueprint blueprint, SinewPose pose) {
    SinewActor actor = new_actor(solver, blueprint, pose);
    OK(sinew_actor_set_flags(actor, 0));
    return actor;
}

/* A large cloth on the body, and two crowds beside it, all just above the colliders. Returns the cloth. */
static SinewActor add_actors(SinewSolver solver, SinewBody body) {
    const SinewBlueprint blueprints[] = {new_cloth(sheet(64)), new_cloth(sheet(5)),
                                         new_custom(tetrahedron_def())};
    SinewActor cloth = new_ghost(solver, blueprints[0], at(0, 0.51f, 0));
    new_attachment(cloth, body, 0);
    new_attachment(cloth, (SinewBody){0}, 63);
    for (int i = 0; i < CROWD; i++) {
        SinewPose pose = {{0.05f * (float)i, 0.52f, 0.3f}, {0.01f * (float)i, 0.1f, 0, 1}};
        new_attachment(new_ghost(solver, blueprints[1], pose), body, 0);
        new_ghost(solver, blueprints[2], pose);
    }
    for (size_t i = 0; i < LENGTH(blueprints); i++) OK(sinew_blueprint_destroy(blueprints[i]));
    return cloth;
}

typedef struct {
    SinewCollider floor;
    SinewBody weight;
} Pile;

/* Apart from the rest: a ball with mass on two sheets, which are stitched at a corner and lie on a mesh. */
static Pile add_pile(SinewSolver solver) {
    SinewGeometry mesh = new_mesh_geometry(sheet(4));
    Pile pile = {new_geometry_collider(solver, mesh, at(5, 2, 0)),
                 new_weight(solver, at(5.5f, 2.53f, 0.5f), 0.1f)};
    new_collider(solver, pile.weight, SINEW_SHAPE_SPHERE, at(0, 0, 0));
    SinewBlueprint cloth = new_cloth(sheet(7));
    const uint32_t corner = 0;
    INIT(SinewStitchDef, stitch, sinew_stitch_def_init);
    stitch.actor = new_actor(solver, cloth, at(5, 2.006f, 0));
    stitch.other_actor = new_actor(solver, cloth, at(5.02f, 2.02f, 0.03f));
    stitch.particles = stitch.other_particles = &corner;
    stitch.pair_count = 1;
    OK(sinew_stitch_create(&stitch, &(SinewAttachment){0}));
    OK(sinew_actor_set_flags(stitch.actor, SINEW_ACTOR_COLLIDE_WITH_ACTORS | SINEW_ACTOR_REPORT_CONTACTS));
    OK(sinew_blueprint_destroy(cloth));
    OK(sinew_geometry_destroy(mesh));
    return pile;
}

static void observe(SinewSolver solver, Pile pile, Outcome *outcome) {
    SinewEvent events[16];
    uint32_t count;
    if (!OK(sinew_solver_read_events(solver, events, LENGTH(events), &count))) return;
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind != SINEW_EVENT_CONTACT_BEGIN) continue;
        outcome->actor_contacts += events[i].other_actor.bits != 0;
        outcome->mesh_contacts += events[i].collider.bits == pile.floor.bits;
    }
    SinewImpulse impulse;
    if (OK(sinew_bodies_read_impulses(&pile.weight, &impulse, 1))) outcome->support += impulse.linear.y;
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
    Pile pile = add_pile(solver);

    Outcome outcome = {0};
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
        SinewBodyState falling = {at(5.5f, 2.53f - t, 0.5f), {0, -0.12f, 0}, {0, 0, 0}};
        OK(sinew_bodies_set_states(&pile.weight, &falling, 1));
        run(solver, 1);
        observe(solver, pile, &outcome);
    }

    outcome.hash = hash_of(solver);
    outcome.drifted = first_value(cloud, SINEW_CHANNEL_POSITION).x;
    OK(sinew_step_stats_init(&outcome.stats, sizeof outcome.stats));
    OK(sinew_solver_get_stats(solver, &outcome.stats));
    OK(sinew_solver_destroy(solver));
    return outcome;
}
