#include "scene.h"

#include <inttypes.h>
#include <math.h>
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
    require(values != NULL || count == 0, "out of memory");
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
    script.ground_positions = read_array(file, sizeof(SinewVec3), &script.ground_vertex_count);
    script.ground_indices = read_array(file, sizeof(uint32_t), &script.ground_index_count);
    script.covers = read_array(file, sizeof(SinewPose), &script.cover_count);
    script.seam = read_array(file, sizeof(uint32_t), &count);
    script.states = read_array(file, sizeof(SinewBodyState), &count);
    script.eyes = read_array(file, sizeof(SinewVec3), &script.eye_count);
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

static void add_ground(SinewSolver solver, const Script *script) {
    SinewGeometryDef def;
    ok(sinew_geometry_def_init(&def, sizeof def));
    def.mesh = (SinewMesh){script->ground_positions, script->ground_indices, script->ground_vertex_count,
                           script->ground_index_count, 0, 0};

    SinewColliderDef ground;
    ok(sinew_collider_def_init(&ground, sizeof ground));
    ground.shape = SINEW_SHAPE_GEOMETRY;
    ground.user_id = GROUND_ID;
    ok(sinew_geometry_create(&def, &ground.geometry));
    ok(sinew_collider_create(solver, &ground, &(SinewCollider){0}));
    ok(sinew_geometry_destroy(ground.geometry));
}

static void add_cover(const Stage *stage, const Script *script, SinewBlueprint cloth, uint32_t i) {
    SinewActorDef cover;
    ok(sinew_actor_def_init(&cover, sizeof cover));
    cover.blueprint = cloth;
    cover.pose = script->covers[i];
    cover.flags |= SINEW_ACTOR_REPORT_CONTACTS;

    SinewStitchDef seam;
    ok(sinew_stitch_def_init(&seam, sizeof seam));
    ok(sinew_actor_create(stage->solver, &cover, &seam.actor));
    seam.other_actor = stage->actors[i];
    seam.particles = script->pins;
    seam.other_particles = script->seam;
    seam.pair_count = script->pin_count;
    ok(sinew_stitch_create(&seam, &(SinewAttachment){0}));
}

static SinewBody create_ball(SinewSolver solver, SinewPose pose) {
    SinewBodyDef body;
    ok(sinew_body_def_init(&body, sizeof body));
    body.pose = pose;
    body.mass = BALL_MASS;

    SinewColliderDef sphere;
    ok(sinew_collider_def_init(&sphere, sizeof sphere));
    sphere.shape = SINEW_SHAPE_SPHERE;
    sphere.radius = BALL_RADIUS;
    ok(sinew_body_create(solver, &body, &sphere.body));
    ok(sinew_collider_create(solver, &sphere, &(SinewCollider){0}));
    return sphere.body;
}

static Props create_props(const Stage *stage, const Script *script, SinewBlueprint cloth) {
    const Props props = {
        .balls = allocate(script->cover_count, sizeof(SinewBody)),
        .states = script->states,
        .impulses = allocate(script->cover_count, sizeof(SinewImpulse)),
        .events = allocate(MOST_EVENTS, sizeof(SinewEvent)),
        .rays = allocate(script->eye_count, sizeof(SinewRay)),
        .hits = allocate(script->eye_count, sizeof(SinewHit)),
        .ball_count = script->cover_count,
        .ray_count = script->eye_count,
    };
    add_ground(stage->solver, script);
    for (uint32_t i = 0; i < props.ball_count; i++) {
        add_cover(stage, script, cloth, i);
        props.balls[i] = create_ball(stage->solver, script->states[i].pose);
    }
    for (uint32_t i = 0; i < props.ray_count; i++)
        props.rays[i] = (SinewRay){{0}, {1, UINT32_MAX}, script->eyes[i], {0, -1, 0}, INFINITY, 0};
    return props;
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
    if (script->cover_count > 0) stage.props = create_props(&stage, script, cloth);
    return stage;
}

void stage_free(Stage *stage) {
    free(stage->bodies);
    free(stage->actors);
    free(stage->vertices);
    free(stage->props.balls);
    free(stage->props.impulses);
    free(stage->props.events);
    free(stage->props.rays);
    free(stage->props.hits);
}

static uint32_t read_props(SinewSolver solver, const Props *props) {
    uint32_t event_count;
    ok(sinew_bodies_read_impulses(props->balls, props->impulses, props->ball_count));
    ok(sinew_solver_read_events(solver, props->events, MOST_EVENTS, &event_count));
    ok(sinew_solver_cast_rays(solver, props->rays, props->ray_count, props->hits));
    return event_count;
}

uint32_t stage_play(const Stage *stage, uint32_t frame) {
    const Props *props = &stage->props;
    const uint32_t balls = props->ball_count;
    if (balls > 0) ok(sinew_bodies_set_states(props->balls, props->states + frame * balls, balls));
    ok(sinew_bodies_move(stage->bodies, stage->track + frame * stage->actor_count, stage->actor_count));
    ok(sinew_solver_step(stage->solver, 1.0f / 60));
    for (uint32_t i = 0, count; i < stage->actor_count; i++) {
        SinewVec3 *vertices = stage->vertices + i * stage->vertex_count;
        ok(sinew_actor_read_vertices(stage->actors[i], vertices, 0, stage->vertex_count, &count));
    }
    return balls > 0 ? read_props(stage->solver, props) : 0;
}

static uint64_t sum_of_bits(SinewVec3 vector) {
    uint32_t bits[3];
    memcpy(bits, &vector, sizeof bits);
    return (uint64_t)bits[0] + bits[1] + bits[2];
}

uint64_t stage_tally(const Stage *stage, uint32_t event_count) {
    const Props *props = &stage->props;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < props->ball_count; i++)
        sum += sum_of_bits(props->impulses[i].linear) + sum_of_bits(props->impulses[i].angular);
    for (uint32_t i = 0; i < event_count; i++)
        sum += props->events[i].kind + props->events[i].other_user_id + sum_of_bits(props->events[i].impulse);
    for (uint32_t i = 0; i < props->ray_count; i++) sum += sum_of_bits(props->hits[i].point);
    return sum;
}

void stage_print(const Stage *stage, uint64_t tally) {
    uint64_t hash, sum = 0;
    ok(sinew_solver_state_hash(stage->solver, &hash));
    for (uint32_t i = 0; i < stage->actor_count * stage->vertex_count; i++) sum += sum_of_bits(stage->vertices[i]);
    printf("%016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n", hash, sum, tally);
}
