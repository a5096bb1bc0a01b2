#include <sinew.h>
#include <stdio.h>

#define TRY(call) if ((call) != SINEW_OK) return fprintf(stderr, "%s\n", sinew_last_error()), 1

int main(void) {
    SinewVec3 vertices[] = {{0, 2, 0}, {1, 2, 0}, {0, 2, 1}, {1, 2, 1}};
    const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    const float pinned[] = {0, 0};
    TRY(sinew_check_abi(SINEW_ABI_VERSION));

    SinewClothDef cloth_def; SinewBlueprint cloth;
    sinew_cloth_def_init(&cloth_def, sizeof cloth_def);
    cloth_def.mesh = (SinewMesh){.positions = vertices, .vertex_count = 4, .indices = indices, .index_count = 6};
    TRY(sinew_blueprint_create_cloth(&cloth_def, &cloth));

    SinewSolverDef solver_def; SinewSolver solver;
    sinew_solver_def_init(&solver_def, sizeof solver_def);
    solver_def.damping = 2;
    TRY(sinew_solver_create(&solver_def, &solver));

    SinewActorDef actor_def; SinewActor flag;
    sinew_actor_def_init(&actor_def, sizeof actor_def);
    actor_def.blueprint = cloth;
    TRY(sinew_actor_create(solver, &actor_def, &flag));
    TRY(sinew_actor_write(flag, SINEW_CHANNEL_INVERSE_MASS, 0, pinned, 0, 2));

    for (uint32_t frame = 0, count; frame < 300; frame++) {
        TRY(sinew_solver_step(solver, 1.0f / 60));
        TRY(sinew_actor_read_vertices(flag, vertices, 0, 4, &count));
    }
    printf("The free edge hangs at %.2f m.\n", vertices[3].y);
    return sinew_shutdown();
}
