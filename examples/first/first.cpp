#include <cstdio>
#include <sinew.hpp>

static sinew::Result<> run() {
    sinew::Vec3 vertices[] = {{0, 2, 0}, {1, 2, 0}, {0, 2, 1}, {1, 2, 1}};
    const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    if (auto fits = sinew::check_abi(); !fits) return fits;

    auto cloth = sinew::Blueprint::create_cloth({vertices, indices});
    if (!cloth) return cloth;

    sinew::SolverDef def;
    def.damping = 2;
    auto solver = sinew::Solver::create(def);
    if (!solver) return solver;

    auto flag = solver->create_actor(*cloth);
    if (!flag) return flag;
    if (auto pinned = flag->write(sinew::channel::inverse_mass, {0, 0}); !pinned) return pinned;

    for (int frame = 0; frame < 300; frame++) {
        if (auto stepped = solver->step(1.0f / 60); !stepped) return stepped;
        if (auto read = flag->read_vertices(vertices); !read) return read;
    }
    std::printf("The free edge hangs at %.2f m.\n", vertices[3].y);
    return SINEW_OK;
}

int main() {
    const auto result = run();
    if (!result) std::fprintf(stderr, "%s\n", result.message());
    return result.code();
}
