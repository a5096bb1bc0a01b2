#include "scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(int holds, const char *message) {
    if (holds) return;
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static void ok(SinewResult result) {
    if (result != SINEW_OK) require(0, sinew_last_error());
}

static void *allocate(size_t count, size_t size) {
    void *values = calloc(count, size);
    require(values != NULL, "out of memory");
    return values;
}

static void *read_array(FILE *file, size_t size, uint32_t *count) {
    require(fread(count, sizeof *count, 1, file) == 1, "the scene is cut short");
    void *values = allocate(*count, size);
    require(fread(values, size, *count, file) == *count, "the scene is cut short");
    return values;
}

Script script_load(const char *path) {
    FILE *file = fopen(path, "rb");
    require(file != NULL, "cannot open the scene");
    Script script;
    uint32_t count;
    script.substeps = read_array(file, sizeof(uint32_t), &count);
    script.positions = read_array(file, sizeof(SinewVec3), &script.vertex_count);
    script.indices = read_array(file, sizeof(uint32_t), &script.index_count);
    script.pins = read_array(file, sizeof(uint32_t), &script.pin_count);
    script.capsule_poses = read_array(file, sizeof(SinewPose), &script.capsule_count);
    script.radii = read_array(file, sizeof(float), &count);
    script.half_heights = read_array(file, sizeof(float), &count);
    script.places = read_array(file, sizeof(SinewPose), &script.actor_count);
    script.track = read_array(file, sizeof(SinewPose), &count);
    script.frame_count = count / script.actor_count;
    fclose(file);
    return script;
}

static SinewBlueprint create_cloth(const Script *script) {
    SinewClothDef def;
    SinewBlueprint cloth;
    ok(sinew_cloth_def_init(&def, sizeof def));
    def.mesh = (SinewMesh){script->positions, script->indices, script->vertex_count, script->index_count, 0, 0};
    ok(sinew_blueprint_create_cloth(&def, &cloth));
    return cloth;
}

static void add_wearer(Stage *stage, const Script *script, SinewBlueprint cloth, uint32_t i) {
    SinewActorDef actor;
    ok(sinew_actor_def_init(&actor, sizeof actor));
    actor.blueprint = cloth;
    actor.pose = script->places[i];
    ok(sinew_actor_create(stage->solver, &actor, &stage->actors[i]));

    SinewBodyDef body;
    ok(sinew_body_def_init(&body, sizeof body));
    body.pose = script->places[i];
    ok(sinew_body_create(stage->solver, &body, &stage->bodies[i]));

    SinewAttachmentDef pins;
    ok(sinew_attachment_def_init(&pins, sizeof pins));
    pins.actor = stage->actors[i];
    pins.body = stage->bodies[i];
    pins.particles = script->pins;
    pins.particle_count = script->pin_count;
    ok(sinew_attachment_create(&pins, &(SinewAttachment){0}));

    for (uint32_t k = 0; k < script->capsule_count; k++) {
        SinewColliderDef capsule;
        ok(sinew_collider_def_init(&capsule, sizeof capsule));
        capsule.shape = SINEW_SHAPE_CAPSULE;
        capsule.body = stage->bodies[i];
        capsule.pose = script->capsule_poses[k];
        capsule.radius = script->radii[k];
        capsule.half_height = script->half_heights[k];
        ok(sinew_collider_create(stage->solver, &capsule, &(SinewCollider){0}));
    }
}

Stage stage_create(const Script *script, uint32_t worker_count) {
    Stage stage = {
        .bodies = allocate(script->actor_count, sizeof(SinewBody)),
        .actors = allocate(script->actor_count, sizeof(SinewActor)),
        .track = script->track,
        .vertices = allocate(script->actor_count * script->vertex_count, sizeof(SinewVec3)),
        .actor_count = script->actor_count,
        .frame_count = script->frame_count,
        .vertex_count = script->vertex_count,
    };
    SinewSolverDef def;
    ok(sinew_solver_def_init(&def, sizeof def));
    def.substeps = *script->substeps;
    def.worker_count = worker_count;
    ok(sinew_solver_create(&def, &stage.solver));
    SinewBlueprint cloth = create_cloth(script);
    for (uint32_t i = 0; i < stage.actor_count; i++) add_wearer(&stage, script, cloth, i);
    return stage;
}

void stage_free(Stage *stage) {
    free(stage->bodies);
    free(stage->actors);
    free(stage->vertices);
}

void stage_play(const Stage *stage, uint32_t frame) {
    ok(sinew_bodies_move(stage->bodies, stage->track + frame * stage->actor_count, stage->actor_count));
    ok(sinew_solver_step(stage->solver, 1.0f / 60));
    for (uint32_t i = 0, count; i < stage->actor_count; i++) {
        SinewVec3 *vertices = stage->vertices + i * stage->vertex_count;
        ok(sinew_actor_read_vertices(stage->actors[i], vertices, 0, stage->vertex_count, &count));
    }
}

void stage_print(const Stage *stage) {
    uint64_t hash, sum = 0;
    ok(sinew_solver_state_hash(stage->solver, &hash));
    for (uint32_t i = 0, bits[3]; i < stage->actor_count * stage->vertex_count; i++) {
        memcpy(bits, &stage->vertices[i], sizeof bits);
        sum += (uint64_t)bits[0] + bits[1] + bits[2];
    }
    printf("%016" PRIx64 " %016" PRIx64 "\n", hash, sum);
}
