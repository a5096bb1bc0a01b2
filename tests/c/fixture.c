#include "fixture.h"

#include <string.h>

Fixture a;

static Objects populate(SinewSolver solver) {
    Objects objects = {.solver = solver, .blueprint = new_cloth(sheet(SIDE))};
    objects.actor = new_actor(solver, objects.blueprint, at(0, 1, 0));
    objects.body = new_body(solver, at(0, 0, 0));
    objects.collider = new_collider(solver, objects.body, SINEW_SHAPE_SPHERE, at(0.5f, 0.5f, 0.5f));
    objects.attachment = new_attachment(objects.actor, objects.body, 0);
    return objects;
}

static void make_objects(void) {
    a.dead[2] = populate(new_solver(1));
    OK(sinew_shutdown());

    a.dead[1] = populate(new_solver(1));
    OK(sinew_solver_destroy(a.dead[1].solver));
    OK(sinew_blueprint_destroy(a.dead[1].blueprint));

    SinewSolver solver = new_solver(1);
    a.dead[0] = populate(solver);
    a.dead[0].solver = new_solver(1);
    OK(sinew_attachment_destroy(a.dead[0].attachment));
    OK(sinew_collider_destroy(a.dead[0].collider));
    OK(sinew_body_destroy(a.dead[0].body));
    OK(sinew_actor_destroy(a.dead[0].actor));
    OK(sinew_blueprint_destroy(a.dead[0].blueprint));
    OK(sinew_solver_destroy(a.dead[0].solver));

    a.live = populate(solver);
    a.other = populate(new_solver(1));
    a.tetrahedron = new_actor(solver, new_custom(tetrahedron_def()), at(2, 0, 0));
    run(a.live.solver, 3);
    run(a.other.solver, 2);
}

static void make_arrays(void) {
    SinewMesh mesh = sheet(SIDE);
    memcpy(a.vectors, mesh.positions, sizeof a.vectors);
    memcpy(a.indices, mesh.indices, sizeof a.indices);
    memcpy(a.constraints, TETRAHEDRON_CONSTRAINTS, sizeof a.constraints);
    for (size_t i = 0; i < LENGTH(a.scalars); i++) a.scalars[i] = 0.25f;
    for (uint32_t i = 0; i < LENGTH(a.particles); i++) a.particles[i] = i + 1;
    for (size_t i = 0; i < LENGTH(a.poses); i++) a.poses[i] = at(1, 2, 3);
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

    OK(sinew_constraint_settings_init(&a.settings, sizeof a.settings));
    a.settings.iterations = 2;

    OK(sinew_body_def_init(&a.body_def, sizeof a.body_def));
    OK(sinew_draw_def_init(&a.draw_def, sizeof a.draw_def));
}

void fixture_reset(void) {
    a = (Fixture){.abi_version = SINEW_ABI_VERSION, .dt = DT, .capacity = ROOM, .out = &a.output};
    a.count = &a.counted;
    memset(&a.counted, 0xA5, sizeof a.counted);
    memset(&a.output, 0xA5, sizeof a.output);
    make_objects();
    make_arrays();
    make_defs();
}

State fixture_state(void) {
    const SinewSolver solvers[] = {a.live.solver, a.other.solver};
    State state;
    for (size_t i = 0; i < LENGTH(solvers); i++) {
        state.hashes[i] = hash_of(solvers[i]);
        OK(sinew_solver_def_init(&state.defs[i], sizeof state.defs[i]));
        OK(sinew_solver_get_def(solvers[i], &state.defs[i]));
        OK(sinew_solver_info_init(&state.infos[i], sizeof state.infos[i]));
        OK(sinew_solver_get_info(solvers[i], &state.infos[i]));
    }
    OK(sinew_count_live(&state.solvers, &state.blueprints));
    return state;
}
