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
        if (script.cover_count > 0) add_props(cloth);
    }

    /// Returns the number of events.
    uint32_t play(uint32_t frame) {
        if (!balls.empty()) ok(sinew::Body::set_states(balls, {script.states + frame * balls.size(), balls.size()}));
        ok(sinew::Body::move(bodies, {script.track + frame * script.actor_count, script.actor_count}));
        ok(solver.step(1.0f / 60));
        for (uint32_t i = 0; i < script.actor_count; i++)
            ok(actors[i].read_vertices({&vertices[i * script.vertex_count], script.vertex_count}));
        return balls.empty() ? 0 : read_props();
    }

    /// The same solver and buffers, for the C host.
    Stage stage() {
        const Props props = {reinterpret_cast<SinewBody*>(balls.data()), script.states, impulses.data(), events,
                             rays.data(), hits.data(), script.cover_count, script.eye_count};
        return {solver.handle(), reinterpret_cast<SinewBody*>(bodies.data()),
                reinterpret_cast<SinewActor*>(actors.data()), script.track, vertices.data(),
                script.actor_count, script.frame_count, script.vertex_count, props};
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

    void add_props(const sinew::Blueprint& cloth) {
        sinew::ColliderDef ground;
        ground.user_id = GROUND_ID;
        const sinew::Mesh mesh({script.ground_positions, script.ground_vertex_count},
                               sinew::Span(script.ground_indices, script.ground_index_count));
        take(solver.create_collider(take(sinew::Geometry::create_mesh(mesh)), ground)).release();
        for (uint32_t i = 0; i < script.cover_count; i++) add_cover(cloth, i), add_ball(script.states[i].pose);
        for (const auto& eye : sinew::Span(script.eyes, script.eye_count)) rays.push_back({eye, {0, -1, 0}});
        impulses.resize(balls.size());
        hits.resize(rays.size());
    }

    void add_cover(const sinew::Blueprint& cloth, uint32_t i) {
        sinew::ActorDef def;
        def.pose = script.covers[i];
        def.flags |= SINEW_ACTOR_REPORT_CONTACTS;
        auto cover = take(solver.create_actor(cloth, def));
        take(cover.stitch({script.pins, script.pin_count}, actors[i], {script.seam, script.pin_count})).release();
        cover.release();
    }

    void add_ball(const sinew::Pose& pose) {
        sinew::BodyDef def;
        def.pose = pose;
        def.mass = BALL_MASS;
        sinew::ColliderDef sphere;
        sphere.shape = SINEW_SHAPE_SPHERE;
        sphere.radius = BALL_RADIUS;
        sphere.body = balls.emplace_back(take(solver.create_body(def))).handle();
        take(solver.create_collider(sphere)).release();
    }

    uint32_t read_props() {
        ok(sinew::Body::read_impulses(balls, impulses));
        const uint32_t event_count = take(solver.read_events(events));
        ok(solver.cast_rays(rays, hits));
        return event_count;
    }

    Script script;
    std::vector<sinew::Vec3> vertices;
    sinew::Solver solver;
    std::vector<sinew::Body> bodies, balls;
    std::vector<sinew::Actor> actors;
    std::vector<sinew::Impulse> impulses;
    std::vector<sinew::Ray> rays;
    std::vector<sinew::Hit> hits;
    sinew::Event events[MOST_EVENTS];
};
