/* Every export with every bad argument: here, those of the library, solvers, blueprints and actors. probe.h
 * explains the rows. */
#include "refusals.h"

#include <string.h>

static void *stray_enqueue(SinewTask task, void *context, uint32_t worker, void *user) {
    (void)task, (void)context, (void)worker;
    return user;
}

static void solver_def(void) {
    SinewSolverDef *def = &a.solver_def;
    DEF(*def), POINTER(a.def), IDLE(def->reserved), IDLE(def->reserved2), ANY(def->task_user);
    CHOICE(def->backend, SINEW_BACKEND_GPU), BAD(def->backend, SINEW_BACKEND_GPU, UNSUPPORTED);
    /* One hook without the other; neither is called. */
    BAD(def->enqueue_task, (uintptr_t)stray_enqueue, NULL_POINTER);
    BAD(def->finish_task, (uintptr_t)stray_enqueue, NULL_POINTER);
    AT_MOST(def->worker_count, 64, LIMIT), CHOICE(def->simd, SINEW_SIMD_AVX512), COUNT(def->substeps, 1000);
    COUNT(def->max_substeps, 1000), VECTOR(def->gravity), FLAG(def->gravity_in_world), FLAG(def->profile);
    FLOATS(def->damping, 0, COEFFICIENT), FLOATS(def->max_speed, 1e-6f, EXTENT);
    FLOATS(def->escape_speed, 0, EXTENT), FLOATS(def->sleep_speed, 0, EXTENT);
    FLOATS(def->linear_inertia_scale, 0, 100), FLOATS(def->angular_inertia_scale, 0, 100);
}

static void settings(void) {
    SinewConstraintSettings *def = &a.settings;
    DEF(*def), POINTER(a.def), FLAG(def->enabled), COUNT(def->iterations, 1000);
    CHOICE(def->evaluation, SINEW_EVALUATION_AVERAGED), FLOATS(def->relaxation, 0.01f, 1.99f);
}

/* The last of the tetrahedron's two constraints of a kind. */
static void constraint(SinewConstraint *last) {
    static const struct {
        uint32_t particles;
        float low, high;
    } kinds[] = {{2, 0, 4 * EXTENT}, {2, 0, 4 * EXTENT}, {4, -PI, PI}, {4, -1e28f, 1e28f}};
    KIND(last->kind), IDLE(last->reserved), FLOATS(last->compliance, 0, COEFFICIENT);
    FLOATS(last->rest, kinds[last->kind].low, kinds[last->kind].high);
    BAD(last->particles[1], last->particles[0], INVALID_ARGUMENT);
    for (uint32_t i = 0; i < kinds[last->kind].particles; i++) CHOICE(last->particles[i], 3);
}

static void custom_def(void) {
    SinewCustomDef *def = &a.custom_def;
    DEF(*def), POINTER(a.def), COUNT(def->particle_count, MOST_PARTICLES), FLOATS(def->radius, 0, EXTENT);
    POINTER(def->positions), VECTOR(a.vectors[def->particle_count - 1]);
    POINTER(def->inverse_masses), FLOATS(a.scalars[def->particle_count - 1], 0, COEFFICIENT);
    POINTER(def->constraints), AT_MOST(def->constraint_count, MOST_CONSTRAINTS, LIMIT);
    for (size_t i = 1; i < LENGTH(a.constraints); i += 2) constraint(&a.constraints[i]);
}

void mesh_positions(SinewMesh *mesh) {
    POINTER(mesh->positions), VECTOR(LAST(a.vectors)), STRIDE(mesh->position_stride, sizeof(SinewVec3));
}

void whole_mesh(SinewMesh *mesh) {
    mesh_positions(mesh);
    COUNT(mesh->vertex_count, MOST_VERTICES), BAD(mesh->vertex_count, VERTICES - 1, INVALID_ARGUMENT);
    POINTER(mesh->indices), CHOICE(LAST(a.indices), VERTICES - 1);
    COUNT(mesh->index_count, MOST_VERTICES + 2), BAD(mesh->index_count, INDICES - 1, INVALID_ARGUMENT);
    CHOICE(mesh->index_size, 4), BAD(mesh->index_size, 1, INVALID_ARGUMENT);
    BAD(mesh->index_size, 3, INVALID_ARGUMENT);
}

static void cloth_def(void) {
    SinewClothDef *def = &a.cloth_def;
    DEF(*def), POINTER(a.def), IDLE(def->reserved), IDLE(def->reserved2), FLAG(def->tethers);
    FLOATS(def->area_density, 1e-9f, COEFFICIENT), FLOATS(def->thickness, 0, EXTENT);
    FLOATS(def->stretch_compliance, 0, COEFFICIENT), FLOATS(def->bend_stiffness, 0, COEFFICIENT);
    FLOATS(def->tether_tension, 0, COEFFICIENT), FLOATS(def->weld_distance, 0, EXTENT);
    BAD_FLOAT(def->weld_distance, 10); /* leaves no face */
    whole_mesh(&def->mesh);
}

static void actor_flags(Part flags) {
    rule_at_most(flags, 2 * SINEW_ACTOR_REPORT_CONTACTS - 1, SINEW_ERROR_INVALID_ARGUMENT);
    rule_integer(flags, SINEW_ACTOR_SURFACE_CONTACT | SINEW_ACTOR_PARTICLE_CONTACT,
                 SINEW_ERROR_INVALID_ARGUMENT);
}

static void actor_def(void) {
    SinewActorDef *def = &a.actor_def;
    DEF(*def), POINTER(a.def), IDLE(def->reserved), HANDLE(blueprint, def->blueprint);
    POSE(def->pose), FLOATS(def->scale, 1e-6f, 1e6f), MATERIAL(*def);
    actor_flags(PART(def->flags)), ANY(def->user_id), ANY(def->filter);
    CHOICE(def->mirror, SINEW_MIRROR_X | SINEW_MIRROR_Y | SINEW_MIRROR_Z);
}

static void draw_def(void) {
    SinewDrawDef *def = &a.draw_def;
    DEF(*def), ANY(a.def), FLOATS(def->blend, 0, 2);
    VECTOR(def->x_axis), VECTOR(def->y_axis), VECTOR(def->z_axis), VECTOR(def->origin);
}

/* A write of all `length` values, which fits only from 0. */
static void whole_range(uint32_t length) {
    a.length = length;
    CHOICE(a.first, 0), BAD(a.length, length + 1, INVALID_ARGUMENT);
}

static void channel_values(uint32_t channel) {
    a.channel = channel;
    CHANNEL, whole_range(VERTICES), CHOICE(a.length, VERTICES);
    BAD(a.channel, SINEW_CHANNEL_ACTIVE, INVALID_ARGUMENT);
    BAD(a.channel, SINEW_CHANNEL_SOLVER_INDEX, INVALID_ARGUMENT);
    if (channel == SINEW_CHANNEL_INVERSE_MASS || channel == SINEW_CHANNEL_RADIUS) {
        POINTS(a.in, a.scalars), STRIDE(a.stride, sizeof(float));
        FLOATS(LAST(a.scalars), 0, channel == SINEW_CHANNEL_RADIUS ? EXTENT : COEFFICIENT);
    } else if (channel == SINEW_CHANNEL_FILTER) {
        POINTS(a.in, a.indices), STRIDE(a.stride, sizeof(SinewFilter));
    } else if (channel == SINEW_CHANNEL_MATERIAL) {
        POINTS(a.in, a.materials), STRIDE(a.stride, sizeof(SinewMaterial)), MATERIAL(LAST(a.materials));
    } else {
        float limit = channel == SINEW_CHANNEL_FORCE ? FLT_MAX : EXTENT;
        POINTS(a.in, a.vectors), STRIDE(a.stride, sizeof(SinewVec3)), FLOATS(LAST(a.vectors), -limit, limit);
    }
}

static void constraint_edits(uint32_t kind) {
    uint32_t count = 0;
    OK(sinew_actor_read_constraints(a.tetrahedron, kind, a.constraints, LENGTH(a.constraints), &count));
    a.kind = kind;
    a.constraints[0].compliance += 1;
    KIND(a.kind), BAD(a.kind, kind ^ 1, INVALID_ARGUMENT), POINTS(a.in, a.constraints);
    whole_range(count), AT_MOST(a.length, MOST_CONSTRAINTS, LIMIT), constraint(&a.constraints[1]);
    BAD(a.constraints[1].kind, kind ^ 1, INVALID_ARGUMENT);
}

static void probe_inits(void) {
#define PROBE_INIT(function, Type) PROBE(function(a.out, a.size), a.size = sizeof(Type), OUT, SIZE(a.size))
    PROBE_INIT(sinew_solver_def_init, SinewSolverDef);
    PROBE_INIT(sinew_solver_info_init, SinewSolverInfo);
    PROBE_INIT(sinew_step_stats_init, SinewStepStats);
    PROBE_INIT(sinew_constraint_settings_init, SinewConstraintSettings);
    PROBE_INIT(sinew_custom_def_init, SinewCustomDef);
    PROBE_INIT(sinew_cloth_def_init, SinewClothDef);
    PROBE_INIT(sinew_blueprint_info_init, SinewBlueprintInfo);
    PROBE_INIT(sinew_actor_def_init, SinewActorDef);
    PROBE_INIT(sinew_actor_info_init, SinewActorInfo);
    PROBE_INIT(sinew_draw_def_init, SinewDrawDef);
    PROBE_INIT(sinew_body_def_init, SinewBodyDef);
    PROBE_INIT(sinew_collider_def_init, SinewColliderDef);
    PROBE_INIT(sinew_attachment_def_init, SinewAttachmentDef);
    PROBE_INIT(sinew_stitch_def_init, SinewStitchDef);
    PROBE_INIT(sinew_geometry_def_init, SinewGeometryDef);
}

static void probe_library(void) {
    PROBE(sinew_check_abi(a.abi_version), BAD(a.abi_version, 0, UNSUPPORTED),
          AT_MOST(a.abi_version, SINEW_ABI_VERSION, UNSUPPORTED));
    PROBE(sinew_count_live(a.out, a.count, a.count2), OUT, POINTER(a.count), POINTS(a.count2, a.counted));
}

static void probe_solvers(void) {
    PROBE(sinew_solver_create(a.def, a.out), solver_def(), OUT);
    PROBE(sinew_solver_destroy(a.live.solver), LIVE(solver));
    PROBE(sinew_solver_get_def(a.live.solver, a.out), LIVE(solver), INFO(SinewSolverDef));
    PROBE(sinew_solver_set_def(a.live.solver, a.def), LIVE(solver), solver_def(),
          BAD(a.solver_def.simd, SINEW_SIMD_BASELINE, INVALID_ARGUMENT));
    PROBE(sinew_solver_get_constraint_settings(a.live.solver, a.kind, a.out), LIVE(solver), KIND(a.kind),
          INFO(SinewConstraintSettings));
    PROBE(sinew_solver_set_constraint_settings(a.live.solver, a.kind, a.def), LIVE(solver), KIND(a.kind),
          settings());
    PROBE(sinew_solver_step(a.live.solver, a.dt), LIVE(solver), FLOATS(a.dt, 0, 60));
    PROBE(sinew_solver_set_pose(a.live.solver, a.in), LIVE(solver), POINTS(a.in, a.poses), POSE(a.poses[0]));
    PROBE(sinew_solver_teleport(a.live.solver, a.in), LIVE(solver), POINTS(a.in, a.poses), POSE(a.poses[0]));
    PROBE(sinew_solver_state_hash(a.live.solver, a.out), LIVE(solver), OUT);
    PROBE(sinew_solver_get_info(a.live.solver, a.out), LIVE(solver), INFO(SinewSolverInfo));
    PROBE(sinew_solver_get_stats(a.live.solver, a.out), LIVE(solver), INFO(SinewStepStats));
    PROBE(sinew_solver_view(a.live.solver, a.channel, a.out), LIVE(solver), CHANNEL, OUT,
          BAD(a.channel, SINEW_CHANNEL_SOLVER_INDEX, INVALID_ARGUMENT));
}

static void probe_blueprints(void) {
    PROBE(sinew_blueprint_create_custom(a.def, a.out), custom_def(), OUT);
    PROBE(sinew_blueprint_create_cloth(a.def, a.out), cloth_def(), OUT);
    PROBE(sinew_blueprint_destroy(a.live.blueprint), LIVE(blueprint));
    PROBE(sinew_blueprint_get_info(a.live.blueprint, a.out), LIVE(blueprint), INFO(SinewBlueprintInfo));
    PROBE(sinew_blueprint_read_vertex_map(a.live.blueprint, a.out, a.capacity, a.count), LIVE(blueprint),
          ARRAY(VERTICES), NO_MESH(a.live.blueprint, new_custom(tetrahedron_def())));
    PROBE(sinew_blueprint_read_triangles(a.live.blueprint, a.out, a.capacity, a.count), LIVE(blueprint),
          ARRAY(INDICES), NO_MESH(a.live.blueprint, new_custom(tetrahedron_def())));
}

static void probe_actors(void) {
    PROBE(sinew_actor_create(a.live.solver, a.def, a.out), LIVE(solver), actor_def(), OUT);
    PROBE(sinew_actor_destroy(a.live.actor), LIVE(actor));
    PROBE(sinew_actor_set_enabled(a.live.actor, a.enabled), LIVE(actor), FLAG(a.enabled));
    PROBE(sinew_actor_set_flags(a.live.actor, a.flags), LIVE(actor), actor_flags(PART(a.flags)));
    PROBE(sinew_actor_get_info(a.live.actor, a.out), LIVE(actor), INFO(SinewActorInfo));
    PROBE(sinew_actor_read(a.live.actor, a.channel, a.out, a.stride, a.capacity, a.count), LIVE(actor),
          CHANNEL, VECTORS);
    PROBE(sinew_actor_read_vertices(a.live.actor, a.out, a.stride, a.capacity, a.count), LIVE(actor), VECTORS,
          NO_MESH(a.live.actor, a.tetrahedron));
    for (uint32_t what = 0; what <= SINEW_DRAW_NORMALS; what++) {
        PROBE(sinew_actor_draw(a.live.actor, a.what, a.def, a.out, a.stride, a.capacity, a.count),
              a.what = what, LIVE(actor), CHOICE(a.what, SINEW_DRAW_NORMALS), draw_def(), VECTORS,
              what == SINEW_DRAW_PARTICLES ? (void)0 : NO_MESH(a.live.actor, a.tetrahedron));
    }
    for (uint32_t channel = 0; channel <= SINEW_CHANNEL_MATERIAL; channel++) {
        if (!is_writable(channel)) continue;
        PROBE(sinew_actor_write(a.live.actor, a.channel, a.first, a.in, a.stride, a.length), LIVE(actor),
              channel_values(channel));
    }
    for (uint32_t kind = 0; kind <= SINEW_CONSTRAINT_VOLUME; kind++) {
        PROBE(sinew_actor_read_constraints(a.tetrahedron, a.kind, a.out, a.capacity, a.count), a.kind = kind,
              HANDLE(actor, a.tetrahedron), KIND(a.kind), ARRAY(2));
        PROBE(sinew_actor_write_constraints(a.tetrahedron, a.kind, a.first, a.in, a.length),
              HANDLE(actor, a.tetrahedron), constraint_edits(kind));
    }
}

/* rules.mk lists the header's functions in exports.inc. library.c tests those that take no argument. */
static void every_export_is_probed(void) {
    static const char *const exports[] = {
#include "exports.inc"
    };
    static const char *const without_arguments[] = {"sinew_version", "sinew_last_error", "sinew_shutdown"};
    for (size_t i = 0; i < LENGTH(exports); i++) {
        bool covered = probed(exports[i]);
        for (size_t j = 0; j < LENGTH(without_arguments); j++)
            covered |= !strcmp(exports[i], without_arguments[j]);
        CHECKF(covered, "the header has %s, but there is no PROBE of it", exports[i]);
    }
}

void test_refusals(void) {
    probe_inits();
    probe_library();
    probe_solvers();
    probe_blueprints();
    probe_actors();
    probe_world();
    probe_queries();
    every_export_is_probed();
}
