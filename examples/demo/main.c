/* A small host: three flags in one solver and two ropes in another. It prints what the solvers hold and how
 * long they take, and draws them in the SVG file that its argument names. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "picture.h"
#include "sinew.h"

enum {
    FLAGS = 3,
    COLUMNS = 37,
    ROWS = 25,
    VERTICES = COLUMNS * ROWS,
    TRIANGLES = 2 * (COLUMNS - 1) * (ROWS - 1)
};
enum { ROPES = 2, BEADS = 36, FRAMES = 240, STROBE = 48 };

static const float DT = 1.0f / 60, CELL = 0.04f, LINK = 0.05f;
static const SinewVec3 POLES[FLAGS] = {{0.4f, 2.75f, 0}, {2.1f, 3.1f, 0}, {3.8f, 2.75f, 0}};
static const SinewVec3 HOOKS[ROPES] = {{6.3f, 2.9f, 0}, {6.9f, 2.9f, 0}};
static const Colour COLOURS[] = {{0.86f, 0.2f, 0.18f}, {0.1f, 0.4f, 0.75f}, {0.98f, 0.68f, 0.1f}};
static const Colour WHITE = {0.96f, 0.95f, 0.92f}, IRON = {0.22f, 0.24f, 0.28f};

static uint32_t flag_indices[3 * TRIANGLES];

/* Every call returns a code, and leaves a message if it was refused. */
static void must(SinewResult result) {
    if (result == SINEW_OK) return;
    fprintf(stderr, "%s\n", sinew_last_error());
    exit(EXIT_FAILURE);
}

static void cannot_write(const char *path) {
    perror(path);
    exit(EXIT_FAILURE);
}

static SinewSolver make_solver(void) {
    SinewSolverDef def;
    SinewSolver solver;
    must(sinew_solver_def_init(&def, sizeof def));
    must(sinew_solver_create(&def, &solver));
    return solver;
}

/* Cloth from a mesh: a grid that hangs from its top left corner. */
static SinewBlueprint make_flag_blueprint(void) {
    SinewVec3 vertices[VERTICES];
    uint32_t *index = flag_indices;
    for (uint32_t i = 0; i < VERTICES; i++) {
        vertices[i] = (SinewVec3){CELL * (float)(i / ROWS), -CELL * (float)(i % ROWS), 0};
        if (i / ROWS == COLUMNS - 1 || i % ROWS == ROWS - 1) continue;
        const uint32_t quad[6] = {i, i + 1, i + ROWS, i + ROWS, i + 1, i + ROWS + 1};
        for (int corner = 0; corner < 6; corner++) *index++ = quad[corner];
    }
    SinewClothDef def;
    SinewBlueprint blueprint;
    must(sinew_cloth_def_init(&def, sizeof def));
    def.mesh = (SinewMesh){.positions = vertices, .indices = flag_indices};
    def.mesh.vertex_count = VERTICES;
    def.mesh.index_count = 3 * TRIANGLES;
    must(sinew_blueprint_create_cloth(&def, &blueprint));
    return blueprint;
}

/* A custom blueprint: a level chain of 20 g beads, with the first pinned and the last 200 g. */
static SinewBlueprint make_rope_blueprint(void) {
    SinewVec3 positions[BEADS];
    float inverse_masses[BEADS];
    SinewConstraint links[BEADS - 1];
    for (uint32_t i = 0; i < BEADS; i++) {
        positions[i] = (SinewVec3){LINK * (float)i, 0, 0};
        inverse_masses[i] = i == 0 ? 0 : i == BEADS - 1 ? 5 : 50;
        if (i > 0)
            links[i - 1] = (SinewConstraint){.kind = SINEW_CONSTRAINT_DISTANCE, .particles = {i - 1, i}};
    }
    SinewCustomDef def;
    SinewBlueprint blueprint;
    must(sinew_custom_def_init(&def, sizeof def));
    def.particle_count = BEADS;
    def.positions = positions;
    def.inverse_masses = inverse_masses;
    def.constraint_count = BEADS - 1;
    def.constraints = links;
    must(sinew_blueprint_create_custom(&def, &blueprint));
    return blueprint;
}

static SinewActor add_actor(SinewSolver solver, SinewBlueprint blueprint, SinewVec3 position,
                            const char *name) {
    SinewActorDef def;
    SinewActor actor;
    must(sinew_actor_def_init(&def, sizeof def));
    def.blueprint = blueprint;
    def.pose.position = position;
    must(sinew_actor_create(solver, &def, &actor));

    uint32_t indices[VERTICES], count;
    must(sinew_actor_read(actor, SINEW_CHANNEL_SOLVER_INDEX, indices, 0, VERTICES, &count));
    printf("  added a %s at solver indices %u to %u\n", name, indices[0], indices[count - 1]);
    return actor;
}

/* An inverse mass of 0 pins the first column to the pole. */
static SinewActor add_flag(SinewSolver solver, SinewBlueprint blueprint, SinewVec3 pole) {
    const float pinned[ROWS] = {0};
    SinewActor flag = add_actor(solver, blueprint, pole, "flag");
    must(sinew_actor_write(flag, SINEW_CHANNEL_INVERSE_MASS, 0, pinned, 0, ROWS));
    return flag;
}

/* Wind as an external force: pressure along each normal, and a little drag along the flow. */
static void blow(SinewActor flag, float time) {
    SinewVec3 normals[VERTICES], velocities[VERTICES], forces[VERTICES];
    uint32_t count;
    must(sinew_actor_draw(flag, SINEW_DRAW_NORMALS, NULL, normals, 0, VERTICES, &count));
    must(sinew_actor_read(flag, SINEW_CHANNEL_VELOCITY, velocities, 0, VERTICES, &count));
    for (int i = 0; i < VERTICES; i++) {
        float gust = sinf(9 * time - 0.3f * (float)(i / ROWS) + 0.08f * (float)(i % ROWS));
        SinewVec3 n = normals[i], v = velocities[i], air = {8 - v.x, 0.8f - v.y, 3 * gust - v.z};
        float push = 4 * CELL * CELL * (air.x * n.x + air.y * n.y + air.z * n.z), drag = 0.7f * CELL * CELL;
        forces[i] =
            (SinewVec3){push * n.x + drag * air.x, push * n.y + drag * air.y, push * n.z + drag * air.z};
    }
    must(sinew_actor_write(flag, SINEW_CHANNEL_FORCE, 0, forces, 0, VERTICES));
}

/* Returns the milliseconds that the step took. */
static float step(SinewSolver solver) {
    SinewStepStats stats;
    must(sinew_solver_step(solver, DT));
    must(sinew_step_stats_init(&stats, sizeof stats));
    must(sinew_solver_get_stats(solver, &stats));
    return stats.total_ms;
}

static void print_contents(SinewSolver solver, const char *event) {
    SinewSolverInfo info;
    must(sinew_solver_info_init(&info, sizeof info));
    must(sinew_solver_get_info(solver, &info));
    printf("  %s: %u actors, %u of %u particles active\n", event, info.actor_count,
           info.active_particle_count, info.particle_capacity);
}

static void draw_flag(SinewActor flag, SinewVec3 pole, Colour colour) {
    SinewVec3 vertices[VERTICES], normals[VERTICES];
    Colour colours[TRIANGLES];
    uint32_t count;
    must(sinew_actor_read_vertices(flag, vertices, 0, VERTICES, &count));
    must(sinew_actor_draw(flag, SINEW_DRAW_NORMALS, NULL, normals, 0, VERTICES, &count));
    for (int i = 0; i < TRIANGLES; i++) colours[i] = i / 2 % (ROWS - 1) / 8 == 1 ? WHITE : colour;
    picture_mesh(vertices, normals, flag_indices, colours, TRIANGLES);
    picture_line((SinewVec3[]){{pole.x, 0, 0}, pole}, 2, 0.04f, IRON, 1);
    picture_ball((SinewVec3){pole.x, pole.y + 0.06f, 0}, 0.05f, IRON, 1);
}

static void draw_rope(SinewActor rope, Colour colour, float opacity) {
    SinewVec3 beads[BEADS];
    uint32_t count;
    must(sinew_actor_read(rope, SINEW_CHANNEL_POSITION, beads, 0, BEADS, &count));
    picture_line(beads, BEADS, 0.025f, colour, opacity);
    picture_ball(beads[BEADS - 1], 0.07f, colour, opacity);
}

static void draw_beam(void) {
    const SinewVec3 beams[] = {{8.85f, 0, 0}, {8.85f, HOOKS[0].y, 0}, {HOOKS[0].x - 0.15f, HOOKS[0].y, 0}};
    picture_line(beams, 3, 0.07f, IRON, 1);
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "demo.svg";
    must(sinew_check_abi(SINEW_ABI_VERSION));
    if (!picture_open(path)) cannot_write(path);

    SinewSolver flag_solver = make_solver(), rope_solver = make_solver();
    SinewBlueprint cloth = make_flag_blueprint(), chain = make_rope_blueprint();
    SinewActor flags[FLAGS], ropes[ROPES];
    printf("Sinew %s\nOne solver has three flags, which share a cloth blueprint:\n", sinew_version());
    for (int i = 0; i < FLAGS; i++) flags[i] = add_flag(flag_solver, cloth, POLES[i]);
    puts("Another has two ropes, which share a custom blueprint:");
    for (int i = 0; i < ROPES; i++) ropes[i] = add_actor(rope_solver, chain, HOOKS[i], "rope");

    float flag_ms = 0, rope_ms = 0;
    for (int frame = 1; frame <= FRAMES; frame++) {
        if (frame == FRAMES / 4) {
            puts("A removed actor leaves a gap, and the next one fills it:");
            must(sinew_actor_destroy(flags[1]));
            print_contents(flag_solver, "without the middle flag");
            flags[1] = add_flag(flag_solver, cloth, POLES[1]);
            print_contents(flag_solver, "with it again");
        }
        for (int i = 0; i < FLAGS; i++) blow(flags[i], DT * (float)frame + (float)i);
        flag_ms += step(flag_solver);
        rope_ms += step(rope_solver);
        /* A strobe of the ropes' first swing. */
        if (frame <= STROBE && frame % 4 == 0) {
            float opacity = frame == STROBE ? 1 : 0.1f + 0.25f * (float)frame / STROBE;
            for (int i = 0; i < ROPES; i++) draw_rope(ropes[i], COLOURS[i], opacity);
        }
    }
    printf("The mean of %d steps, on one thread:\n  flags %.3f ms\n  ropes %.3f ms\n", FRAMES,
           flag_ms / FRAMES, rope_ms / FRAMES);

    for (int i = 0; i < FLAGS; i++) draw_flag(flags[i], POLES[i], COLOURS[i]);
    draw_beam();
    picture_caption(2.7f, "Three flags from one cloth blueprint");
    picture_caption(7.3f, "Two ropes from one custom blueprint");
    if (!picture_close()) cannot_write(path);
    printf("Wrote %s\n", path);

    must(sinew_shutdown());
    return EXIT_SUCCESS;
}
