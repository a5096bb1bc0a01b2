#include "fixture.h"

#include <math.h>
#include <string.h>

Fixture a;

static Objects populate(SinewSolver solver) {
    Objects objects = {.solver = solver, .blueprint = new_cloth(sheet(SIDE))};
    objects.actor = new_actor(solver, objects.blueprint, at(0, 1, 0));
    objects.body = new_body(solver, at(0, 0, 0));
    objects.collider = new_collider(solver, objects.body, SINEW_SHAPE_SPHERE, at(0.5f, 0.5f, 0.5f));
    objects.attachment = new_attachment(objects.actor, objects.body, 0);
    objects.geometry = new_mesh_geometry(sheet(SIDE));
    return objects;
}

/* Around the live actor's attached particle. */
static void add_trigger(void) {
    INIT(SinewColliderDef, def, sinew_collider_def_init);
    def.shape = SINEW_SHAPE_SPHERE;
    def.flags = SINEW_COLLIDER_TRIGGER;
    def.pose = at(0, 1, 0);
    OK(sinew_collider_create(a.live.solver, &def, &(SinewCollider){0}));
}

static void make_objects(void) {
    a.dead[2] = populate(new_solver(1));
    OK(sinew_shutdown());

    a.dead[1] = populate(new_solver(1));
    OK(sinew_solver_destroy(a.dead[1].solver));
    OK(sinew_blueprint_destroy(a.dead[1].blueprint));
    OK(sinew_geometry_destroy(a.dead[1].geometry));

    SinewSolver solver = new_solver(1);
    a.dead[0] = populate(solver);
    a.dead[0].solver = new_solver(1);
    OK(sinew_attachment_destroy(a.dead[0].attachment));
    OK(sinew_collider_destroy(a.dead[0].collider));
    OK(sinew_body_destroy(a.dead[0].body));
    OK(sinew_actor_destroy(a.dead[0].actor));
    OK(sinew_blueprint_destroy(a.dead[0].blueprint));
    OK(sinew_geometry_destroy(a.dead[0].geometry));
    OK(sinew_solver_destroy(a.dead[0].solver));

    a.live = populate(solver);
    a.other = populate(new_solver(1));
    a.tetrahedron = new_actor(solver, new_custom(tetrahedron_def()), at(2, 0, 0));
    a.skin = new_geometry_collider(solver, a.live.geometry, at(0, -2, 0));
    run(a.live.solver, 2);
    for (int i = 0; i < EVENTS; i++) add_trigger();
    run(a.live.solver, 1);
    run(a.other.solver, 2);
}

static void make_arrays(void) {
    SinewMesh mesh = sheet(SIDE);
    memcpy(a.vectors, mesh.positions, sizeof a.vectors);
    memcpy(a.indices, mesh.indices, sizeof a.indices);
    memcpy(a.constraints, TETRAHEDRON_CONSTRAINTS, sizeof a.constraints);
    for (size_t i = 0; i < LENGTH(a.scalars); i++) a.scalars[i] = 0.25f;
    for (uint32_t i = 0; i < LENGTH(a.particles); i++) a.particles[i] = i + 1;
    memcpy(a.other_particles, (uint32_t[]){0, 1, 3}, sizeof a.other_particles);
    for (size_t i = 0; i < LENGTH(a.materials); i++) {
        a.materials[i] = (SinewMaterial){0.25f, 1 + (float)i, 0.5f, 2, 0.01f,
                                         SINEW_COMBINE_MIN, SINEW_COMBINE_MULTIPLY, SINEW_COMBINE_MAX};
    }
}

static void make_batches(void) {
    const SinewFilter any = {1, UINT32_MAX};
    for (size_t i = 0; i < BATCH; i++) {
        const SinewVec3 above = {0.25f * (float)(i + 1), 2, 0.25f};
        a.poses[i] = at(1, 2, 3);
        a.states[i] = (SinewBodyState){a.poses[i], {1, 0, 0}, {0, 1, 0}};
        a.weights[i] = new_weight(i == 0 ? a.live.solver : a.other.solver, at(0, 0, 0), 1);
        a.rays[i] = (SinewRay){a.live.actor, any, above, {0, -1, 0}, INFINITY, 0};
        a.points[i] = (SinewPointQuery){a.live.actor, any, above, INFINITY};
        a.regions[i] = (SinewRegion){a.live.actor, any, at(0, 0, 0), {1, 1, 1}, 10, 0};
    }
    a.bodies[0] = a.live.body;
    a.bodies[1] = a.other.body;
    a.bodies[2] = new_body(a.other.solver, at(0, 0, 0));
}

static void make_defs(void) {
    OK(sinew_solver_def_init(&a.solver_def, sizeof a.solver_def));
    a.solver_def.substeps = 3;
    a.solver_def.worker_count = 2;

    a.custom_def = tetrahedron_def();
    a.custom_def.positions = a.vectors;
    a.custom_def.inverse_masses = a.scalars;
    a.custom_def.constraints = a.constraints;

    OK(sinew_cloth_def_init(&a.cloth_def, sizeof a.cloth_def));
    a.cloth_def.mesh = (SinewMesh){a.vectors, a.indices, VERTICES, INDICES, 0, 0};

    OK(sinew_actor_def_init(&a.actor_def, sizeof a.actor_def));
    a.actor_def.blueprint = a.live.blueprint;

    OK(sinew_collider_def_init(&a.collider_def, sizeof a.collider_def));
    a.collider_def.body = a.live.body;

    OK(sinew_attachment_def_init(&a.attachment_def, sizeof a.attachment_def));
    a.attachment_def.actor = a.live.actor;
    a.attachment_def.body = a.live.body;
    a.attachment_def.particles = a.particles;
    a.attachment_def.particle_count = LENGTH(a.particles);

    OK(sinew_stitch_def_init(&a.stitch_def, sizeof a.stitch_def));
    a.stitch_def.actor = a.live.actor;
    a.stitch_def.other_actor = a.tetrahedron;
    a.stitch_def.particles = a.particles;
    a.stitch_def.other_particles = a.other_particles;
    a.stitch_def.pair_count = LENGTH(a.particles);

    OK(sinew_constraint_settings_init(&a.settings, sizeof a.settings));
    a.settings.iterations = 2;

    OK(sinew_body_def_init(&a.body_def, sizeof a.body_def));
    a.body_def.mass = 2;
    a.body_def.inertia = (SinewVec3){1, 1, 1};

    OK(sinew_geometry_def_init(&a.geometry_def, sizeof a.geometry_def));
    OK(sinew_draw_def_init(&a.draw_def, sizeof a.draw_def));
}

void fixture_reset(void) {
    a = (Fixture){.abi_version = SINEW_ABI_VERSION, .dt = DT, .capacity = ROOM, .out = &a.output};
    a.count = &a.counted;
    memset(&a.counted, 0xA5, sizeof a.counted);
    memset(&a.output, 0xA5, sizeof a.output);
    make_objects();
    make_arrays();
    make_batches();
    make_defs();
}

State fixture_state(void) {
    const SinewSolver solvers[] = {a.live.solver, a.other.solver};
    State state = {.filler = 0};
    for (size_t i = 0; i < LENGTH(solvers); i++) {
        state.hashes[i] = hash_of(solvers[i]);
        OK(sinew_solver_def_init(&state.defs[i], sizeof state.defs[i]));
        OK(sinew_solver_get_def(solvers[i], &state.defs[i]));
        OK(sinew_solver_info_init(&state.infos[i], sizeof state.infos[i]));
        OK(sinew_solver_get_info(solvers[i], &state.infos[i]));
        OK(sinew_solver_read_events(solvers[i], NULL, 0, &state.event_counts[i]));
    }
    OK(sinew_count_live(&state.solvers, &state.blueprints, &state.geometries));
    return state;
}
