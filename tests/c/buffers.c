/* The library takes a host's buffers as they are: strided, interleaved, unaligned, 16-bit or absent. */
#include <string.h>

#include "fixture.h"

enum { FILLER = 0xA5, BYTES = 2048 };

typedef union {
    uint64_t alignment;
    unsigned char bytes[BYTES];
} Buffer;

/* Where the first value lies in a buffer, and the bytes that belong to the host after each. */
static const struct {
    uint32_t offset, gap;
} LAYOUTS[] = {{0, 0}, {1, 0}, {12, 20}, {3, 5}};

static const uint32_t CHANNEL_SIZES[] = {
    [SINEW_CHANNEL_POSITION] = 12, [SINEW_CHANNEL_VELOCITY] = 12, [SINEW_CHANNEL_INVERSE_MASS] = 4,
    [SINEW_CHANNEL_RADIUS] = 4,    [SINEW_CHANNEL_ACTIVE] = 1,    [SINEW_CHANNEL_SOLVER_INDEX] = 4,
    [SINEW_CHANNEL_FORCE] = 12,    [SINEW_CHANNEL_FILTER] = 8,    [SINEW_CHANNEL_MATERIAL] = 32,
};

/* Fills a buffer, and spreads `count` packed values through it. Returns the first one's address. */
static void *spread(Buffer *buffer, uint32_t offset, uint32_t stride, const void *values, size_t size,
                    size_t count) {
    memset(buffer, FILLER, sizeof *buffer);
    for (size_t i = 0; i < count; i++)
        memcpy(buffer->bytes + offset + i * stride, (const char *)values + i * size, size);
    return buffer->bytes + offset;
}

/* A copy at an odd address. */
static void *unaligned(Buffer *buffer, const void *value, size_t size) {
    return spread(buffer, 1, 0, value, size, 1);
}

/* The calls that fill an array. Those from CONSTRAINTS on take no stride. */
typedef enum {
    CHANNEL, DRAWING, MESH_VERTICES, CONSTRAINTS, VERTEX_MAP, CORNERS, EVENT_LIST, OVERLAP_LIST, TRIANGLES
} Array;

static SinewResult fill(Array array, uint32_t which, void *out, uint32_t stride, uint32_t capacity,
                        uint32_t *count) {
    switch (array) {
    case CHANNEL: return sinew_actor_read(a.live.actor, which, out, stride, capacity, count);
    case DRAWING: return sinew_actor_draw(a.live.actor, which, NULL, out, stride, capacity, count);
    case MESH_VERTICES: return sinew_actor_read_vertices(a.live.actor, out, stride, capacity, count);
    case CONSTRAINTS: return sinew_actor_read_constraints(a.tetrahedron, which, out, capacity, count);
    case VERTEX_MAP: return sinew_blueprint_read_vertex_map(a.live.blueprint, out, capacity, count);
    case CORNERS: return sinew_geometry_read_triangles(a.live.geometry, out, capacity, count);
    case EVENT_LIST: return sinew_solver_read_events(a.live.solver, out, capacity, count);
    case OVERLAP_LIST:
        return sinew_solver_find_overlaps(a.live.solver, a.regions, BATCH, out, capacity, count);
    default: return sinew_blueprint_read_triangles(a.live.blueprint, out, capacity, count);
    }
}

static void fills_only_its_values(Array array, uint32_t which, uint32_t size, uint32_t needed) {
    Buffer packed = {0}, expected, found;
    uint32_t count = 0;
    OK(fill(array, which, NULL, 0, 0, &count));
    CHECKF(count == needed, "array %d, %u: the count is %u, not %u", (int)array, which, count, needed);
    OK(fill(array, which, &packed, 0, needed, &count));
    for (size_t i = 0; i < LENGTH(LAYOUTS); i++) {
        uint32_t offset = LAYOUTS[i].offset, stride = size + LAYOUTS[i].gap;
        if (array >= CONSTRAINTS && stride != size) continue;
        spread(&expected, offset, stride, &packed, size, needed);
        void *out = spread(&found, offset, stride, NULL, size, 0);
        count = 0;
        OK(fill(array, which, out, stride, needed + 3, &count));
        CHECKF(count == needed && !memcmp(&found, &expected, BYTES),
               "array %d, %u: wrong at offset %u, stride %u", (int)array, which, offset, stride);
    }
}

static void reads_fit_any_layout(void) {
    fixture_reset();
    for (uint32_t channel = 0; channel < LENGTH(CHANNEL_SIZES); channel++) {
        fills_only_its_values(CHANNEL, channel, CHANNEL_SIZES[channel], VERTICES);
    }
    for (uint32_t what = 0; what <= SINEW_DRAW_NORMALS; what++) {
        fills_only_its_values(DRAWING, what, sizeof(SinewVec3), VERTICES);
    }
    for (uint32_t kind = 0; kind <= SINEW_CONSTRAINT_VOLUME; kind++) {
        fills_only_its_values(CONSTRAINTS, kind, sizeof(SinewConstraint), 2);
    }
    fills_only_its_values(MESH_VERTICES, 0, sizeof(SinewVec3), VERTICES);
    fills_only_its_values(VERTEX_MAP, 0, sizeof(uint32_t), VERTICES);
    fills_only_its_values(TRIANGLES, 0, sizeof(uint32_t), INDICES);
    fills_only_its_values(CORNERS, 0, sizeof(SinewVec3), INDICES);
    fills_only_its_values(EVENT_LIST, 0, sizeof(SinewEvent), EVENTS);
    fills_only_its_values(OVERLAP_LIST, 0, sizeof(SinewOverlap), OVERLAPS);
}

/* The calls that write one answer for each of a batch. */
typedef enum { IMPULSES, RAYS, POINTS } Question;

static SinewResult answer(Question question, const void *in, void *out) {
    switch (question) {
    case IMPULSES: return sinew_bodies_read_impulses(in, out, BATCH);
    case RAYS: return sinew_solver_cast_rays(a.live.solver, in, BATCH, out);
    default: return sinew_solver_find_nearest(a.live.solver, in, BATCH, out);
    }
}

static void answers_fill_only_their_places(Question question, const void *in, size_t in_size, size_t size) {
    Buffer packed = {0}, questions, expected, found;
    const unsigned char nothing[sizeof(SinewImpulse)] = {0};
    OK(answer(question, in, &packed));
    CHECKF(memcmp(&packed, nothing, sizeof nothing), "question %d: the first answer is empty", (int)question);
    unaligned(&expected, &packed, BATCH * size);
    OK(answer(question, unaligned(&questions, in, in_size), spread(&found, 1, 0, NULL, size, 0)));
    CHECKF(!memcmp(&found, &expected, BYTES), "question %d: wrong at an odd address", (int)question);
}

static void batches_fit_any_address(void) {
    fixture_reset();
    answers_fill_only_their_places(IMPULSES, a.bodies, sizeof a.bodies, sizeof(SinewImpulse));
    answers_fill_only_their_places(RAYS, a.rays, sizeof a.rays, sizeof(SinewHit));
    answers_fill_only_their_places(POINTS, a.points, sizeof a.points, sizeof(SinewHit));
}

static void a_collider_takes_vertices_in_any_layout(void) {
    uint64_t hashes[LENGTH(LAYOUTS)];
    for (size_t i = 0; i < LENGTH(LAYOUTS); i++) {
        Buffer in;
        uint32_t stride = sizeof(SinewVec3) + LAYOUTS[i].gap;
        fixture_reset();
        uint64_t before = hash_of(a.live.solver);
        a.vectors[VERTICES - 1].y = 1;
        void *positions = spread(&in, LAYOUTS[i].offset, stride, a.vectors, sizeof(SinewVec3), VERTICES);
        OK(sinew_collider_move_vertices(a.skin, positions, stride, VERTICES));
        hashes[i] = hash_of(a.live.solver);
        CHECKF(hashes[i] != before && hashes[i] == hashes[0], "wrong with layout %zu", i);
    }
}

static void writes_change_only_their_range_from_any_layout(uint32_t channel) {
    enum { FIRST = 2, COUNT = 5 };
    for (size_t i = 0; i < LENGTH(LAYOUTS); i++) {
        uint32_t size = CHANNEL_SIZES[channel], stride = size + LAYOUTS[i].gap, count;
        Buffer in, expected = {0}, found = {0};
        fixture_reset();
        OK(fill(CHANNEL, channel, &expected, 0, VERTICES, &count));
        const void *source = channel == SINEW_CHANNEL_MATERIAL ? (void *)a.materials : a.vectors;
        memcpy(expected.bytes + FIRST * size, source, COUNT * size);
        void *values = spread(&in, LAYOUTS[i].offset, stride, source, size, COUNT);
        OK(sinew_actor_write(a.live.actor, channel, FIRST, values, stride, COUNT));
        OK(fill(CHANNEL, channel, &found, 0, VERTICES, &count));
        CHECKF(!memcmp(&found, &expected, BYTES), "channel %u: wrong with layout %zu", channel, i);
    }
}

static void views_hold_what_reads_give(void) {
    fixture_reset();
    uint32_t indices[VERTICES], count;
    OK(fill(CHANNEL, SINEW_CHANNEL_SOLVER_INDEX, indices, 0, VERTICES, &count));
    for (uint32_t channel = 0; channel < LENGTH(CHANNEL_SIZES); channel++) {
        Buffer values;
        SinewView view;
        if (channel == SINEW_CHANNEL_SOLVER_INDEX || !OK(sinew_solver_view(a.live.solver, channel, &view)))
            continue;
        OK(fill(CHANNEL, channel, &values, 0, VERTICES, &count));
        for (size_t i = 0, size = CHANNEL_SIZES[channel]; i < VERTICES; i++) {
            const char *value = (const char *)view.data + indices[i] * view.stride;
            CHECK(indices[i] < view.count && !memcmp(value, values.bytes + i * size, size));
        }
    }
}

/* The hash after an actor of the blueprint has swung from its first particle. */
static uint64_t swing(SinewBlueprint blueprint) {
    SinewSolver solver = new_solver(1);
    new_attachment(new_actor(solver, blueprint, at(0, 0, 0)), (SinewBody){0}, 0);
    run(solver, 5);
    return hash_of(solver);
}

static void a_mesh_makes_one_cloth_in_any_layout(void) {
    fixture_reset();
    uint64_t expected = swing(new_cloth(a.cloth_def.mesh));
    uint16_t narrow[INDICES];
    for (size_t i = 0; i < INDICES; i++) narrow[i] = (uint16_t)a.indices[i];
    for (size_t i = 0; i < LENGTH(LAYOUTS); i++) {
        for (uint32_t size = 2; size <= 4; size += 2) {
            Buffer positions, indices;
            uint32_t offset = LAYOUTS[i].offset, stride = sizeof(SinewVec3) + LAYOUTS[i].gap;
            SinewMesh mesh = {
                spread(&positions, offset, stride, a.vectors, sizeof(SinewVec3), VERTICES),
                spread(&indices, offset, size, size == 2 ? (void *)narrow : a.indices, size, INDICES),
                VERTICES,
                INDICES,
                stride,
                size};
            SinewBlueprint cloth = new_cloth(mesh);
            /* The library has its own copy. */
            memset(&positions, 0, BYTES);
            memset(&indices, 0, BYTES);
            CHECKF(swing(cloth) == expected, "wrong with layout %zu and indices of %u bytes", i, size);
        }
    }
}

static void a_mesh_without_indices_is_a_soup(void) {
    fixture_reset();
    SinewVec3 soup[INDICES];
    for (size_t i = 0; i < INDICES; i++) soup[i] = a.vectors[a.indices[i]];
    INIT(SinewBlueprintInfo, info, sinew_blueprint_info_init);
    SinewBlueprint cloth = new_cloth((SinewMesh){.positions = soup, .vertex_count = INDICES});
    OK(sinew_blueprint_get_info(cloth, &info));
    CHECK(info.particle_count == VERTICES && info.vertex_count == INDICES &&
          info.triangle_count == INDICES / 3);
}

static void structs_and_packed_arrays_may_be_unaligned(void) {
    Buffer buffers[5];
    SinewCustomDef def = tetrahedron_def();
    uint64_t expected = swing(new_custom(def));
    def.positions = unaligned(&buffers[0], TETRAHEDRON_POSITIONS, sizeof TETRAHEDRON_POSITIONS);
    def.inverse_masses =
        unaligned(&buffers[1], TETRAHEDRON_INVERSE_MASSES, sizeof TETRAHEDRON_INVERSE_MASSES);
    def.constraints = unaligned(&buffers[2], TETRAHEDRON_CONSTRAINTS, sizeof TETRAHEDRON_CONSTRAINTS);
    SinewBlueprint blueprint = {0};
    void *out = unaligned(&buffers[3], &blueprint, sizeof blueprint);
    OK(sinew_blueprint_create_custom(unaligned(&buffers[4], &def, sizeof def), out));
    memcpy(&blueprint, out, sizeof blueprint);
    CHECK(swing(blueprint) == expected);

    fixture_reset();
    OK(sinew_bodies_move(a.bodies, a.poses, LENGTH(a.bodies)));
    expected = hash_of(a.other.solver);
    fixture_reset();
    OK(sinew_bodies_move(unaligned(&buffers[0], a.bodies, sizeof a.bodies),
                         unaligned(&buffers[1], a.poses, sizeof a.poses), LENGTH(a.bodies)));
    CHECK(hash_of(a.other.solver) == expected);
}

static void null_arrays_with_count_zero_change_nothing(void) {
    fixture_reset();
    State before = fixture_state();
    OK(sinew_actor_write(a.live.actor, SINEW_CHANNEL_POSITION, VERTICES, NULL, 0, 0));
    OK(sinew_actor_write_constraints(a.live.actor, SINEW_CONSTRAINT_DISTANCE, 0, NULL, 0));
    OK(sinew_bodies_move(NULL, NULL, 0));
    OK(sinew_bodies_teleport(NULL, NULL, 0));
    OK(sinew_bodies_set_states(NULL, NULL, 0));
    OK(sinew_bodies_read_impulses(NULL, NULL, 0));
    OK(sinew_solver_cast_rays(a.live.solver, NULL, 0, NULL));
    OK(sinew_solver_find_nearest(a.live.solver, NULL, 0, NULL));
    CHECK(OK(sinew_solver_find_overlaps(a.live.solver, NULL, 0, NULL, 0, &a.counted)) && a.counted == 0);
    State after = fixture_state();
    CHECK(!memcmp(&before, &after, sizeof before));

    SinewSolver empty = new_solver(1);
    SinewView view;
    CHECK(OK(sinew_solver_view(empty, SINEW_CHANNEL_POSITION, &view)) && !view.data && view.count == 0);
}

void test_buffers(void) {
    reads_fit_any_layout();
    for (uint32_t channel = 0; channel < LENGTH(CHANNEL_SIZES); channel++) {
        if (is_writable(channel)) writes_change_only_their_range_from_any_layout(channel);
    }
    batches_fit_any_address();
    a_collider_takes_vertices_in_any_layout();
    views_hold_what_reads_give();
    a_mesh_makes_one_cloth_in_any_layout();
    a_mesh_without_indices_is_a_soup();
    structs_and_packed_arrays_may_be_unaligned();
    null_arrays_with_count_zero_change_nothing();
}
