// The C++ host of the scenes. Any failure ends the process.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <sinew.hpp>
#include <vector>

#include "../c/scene.h"

inline void ok(const sinew::Result<>& result) {
    if (result) return;
    std::fprintf(stderr, "%s\n", result.message());
    std::exit(1);
}

template <class T> T take(sinew::Result<T> result) {
    ok(result);
    return *std::move(result);
}

class Scene {
public:
    explicit Scene(const char* path) : script(script_load(path)), vertices(script.actor_count * script.vertex_count) {
        sinew::SolverDef def;
        def.substeps = *script.substeps;
        solver = take(sinew::Solver::create(def));
        const sinew::Span indices(script.indices, script.index_count);
        const auto cloth = take(sinew::Blueprint::create_cloth({{script.positions, script.vertex_count}, indices}));
        for (const auto& place : sinew::Span(script.places, script.actor_count)) add_wearer(cloth, place);
    }

    void play(uint32_t frame) {
        ok(sinew::Body::move(bodies, {script.track + frame * script.actor_count, script.actor_count}));
        ok(solver.step(1.0f / 60));
        for (uint32_t i = 0; i < script.actor_count; i++)
            ok(actors[i].read_vertices({&vertices[i * script.vertex_count], script.vertex_count}));
    }

    /// The same solver and buffers, for the C host.
    Stage stage() {
        return {solver.handle(), reinterpret_cast<SinewBody*>(bodies.data()),
                reinterpret_cast<SinewActor*>(actors.data()), script.track, vertices.data(),
                script.actor_count, script.frame_count, script.vertex_count};
    }

private:
    void add_wearer(const sinew::Blueprint& cloth, const sinew::Pose& place) {
        sinew::ActorDef actor_def;
        sinew::BodyDef body_def;
        actor_def.pose = body_def.pose = place;
        auto& actor = actors.emplace_back(take(solver.create_actor(cloth, actor_def)));
        const auto& body = bodies.emplace_back(take(solver.create_body(body_def)));
        take(actor.attach({script.pins, script.pin_count}, body)).release();
        for (uint32_t k = 0; k < script.capsule_count; k++) {
            sinew::ColliderDef capsule;
            capsule.shape = SINEW_SHAPE_CAPSULE;
            capsule.body = body.handle();
            capsule.pose = script.capsule_poses[k];
            capsule.radius = script.radii[k];
            capsule.half_height = script.half_heights[k];
            take(solver.create_collider(capsule)).release();
        }
    }

    Script script;
    std::vector<sinew::Vec3> vertices;
    sinew::Solver solver;
    std::vector<sinew::Body> bodies;
    std::vector<sinew::Actor> actors;
};
