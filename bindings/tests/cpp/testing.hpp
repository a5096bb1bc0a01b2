// What the files of tests share.
#pragma once

#include <cmath>
#include <map>
#include <string>

#include "scene.hpp"

using namespace sinew;

#define EXPECT(...) \
    if (!(__VA_ARGS__)) std::fprintf(stderr, "line %d: %s\n", __LINE__, #__VA_ARGS__), std::exit(1)
#define TEST(name) \
    static void name(); \
    static const bool name##_listed = tests.emplace(#name, name).second; \
    static void name()

inline std::map<std::string, void (*)()> tests;

inline const Vec3 corners[] = {{0, 2, 0}, {1, 2, 0}, {0, 2, 1}, {1, 2, 1}};
inline const uint32_t triangles[] = {0, 2, 1, 1, 2, 3};

inline bool is_near(Vec3 a, Vec3 b, float tolerance = 1e-5f) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z) <= tolerance;
}

inline bool nothing_lives() {
    const LiveCounts live = take(count_live());
    return live.solvers == 0 && live.blueprints == 0 && live.geometries == 0;
}

/// A square of cloth that hangs from a body, above the ground.
struct World {
    Solver solver = take(Solver::create());
    Blueprint cloth = take(Blueprint::create_cloth({corners, triangles}));
    Actor actor = take(solver.create_actor(cloth));
    Body body = take(solver.create_body());
    Collider ground = take(solver.create_collider());
    Attachment hold = take(actor.attach({0, 1}, body));

    Vec3 position(uint32_t particle) const { return take(solver.view(channel::position))[particle]; }
};
