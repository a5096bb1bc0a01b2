// `tests list` names the tests, and `tests NAME` runs one.
#include <algorithm>
#include <array>
#include <cstring>
#include <functional>

#include "testing.hpp"

template <class... T> constexpr bool are_move_only_handles =
    ((!std::is_copy_constructible_v<T> && !std::is_copy_assignable_v<T> && std::is_nothrow_move_constructible_v<T> &&
      std::is_nothrow_move_assignable_v<T> && sizeof(T) == sizeof(uint64_t)) && ...);
static_assert(are_move_only_handles<Solver, Blueprint, Actor, Body, Collider, Attachment, Geometry>);
static_assert(sizeof(SolverDef) == sizeof(SinewSolverDef) && sizeof(Mesh) == sizeof(SinewMesh));

TEST(defs_start_with_the_defaults) {
    EXPECT(check_abi() && std::strlen(version()) >= 5);
    EXPECT(SolverDef().substeps > 0 && ActorDef().scale == 1 && DrawDef().blend == 1);
}

TEST(a_refusal_carries_the_native_code_and_message) {
    World world;
    const auto result = world.solver.step(-1);
    EXPECT(!result && result.code() == SINEW_ERROR_INVALID_ARGUMENT);
    EXPECT(sinew_actor_destroy(SinewActor{}) == SINEW_ERROR_INVALID_HANDLE);
    EXPECT(std::strstr(result.message(), "sinew_solver_step: dt"));
    EXPECT(*world.solver.step(0).message() == 0);
}

TEST(a_failed_creation_gives_an_empty_owner) {
    SolverDef def;
    def.substeps = 0;
    auto solver = Solver::create(def);
    EXPECT(!solver && !*solver && nothing_lives());
    EXPECT(solver->step(0.01f).code() == SINEW_ERROR_INVALID_HANDLE);
}

TEST(moving_passes_ownership_on) {
    Solver first = take(Solver::create()), second = std::move(first);
    EXPECT(!first && second);
    Solver& same = second;
    second = std::move(same);
    second.reset(second.handle());
    EXPECT(second.step(0.01f));
    second = take(Solver::create());
    EXPECT(take(count_live()).solvers == 1);
    { const Solver adopted(second.release()); }
    EXPECT(!second && nothing_lives());
}

TEST(owners_and_shutdown_go_in_any_order_and_twice) {
    std::array<size_t, 7> order = {0, 1, 2, 3, 4, 5, 6};
    do {
        World world;
        const std::function<void()> ends[] = {
            [&] { world.solver.reset(); }, [&] { world.cloth.reset(); },  [&] { world.actor.reset(); },
            [&] { world.body.reset(); },   [&] { world.ground.reset(); }, [&] { world.hold.reset(); },
            [] { ok(shutdown()); },
        };
        for (const size_t i : order) ends[i](), ends[i]();
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST(a_dead_owner_leaves_a_new_solver_alone) {
    World old;
    ok(shutdown());
    World fresh;
    EXPECT(old.solver.step(0.01f).code() == SINEW_ERROR_INVALID_HANDLE);
    { const World gone = std::move(old); }
    const auto info = take(fresh.solver.info());
    EXPECT(info.actor_count == 1 && info.body_count == 1 && info.collider_count == 1 && info.attachment_count == 1);
}

TEST(each_owner_destroys_its_object) {
    World world;
    world.hold.reset();
    EXPECT(take(world.solver.info()).attachment_count == 0);
    world.ground.reset(), world.body.reset(), world.actor.reset(), world.cloth.reset();
    const auto info = take(world.solver.info());
    EXPECT(info.actor_count + info.body_count + info.collider_count + take(count_live()).blueprints == 0);
}

TEST(arrays_are_counted_filled_or_refused) {
    World world;
    EXPECT(take(world.actor.read_vertices({})) == 4);
    std::vector<Vec3> vertices(3);
    const auto too_short = world.actor.read_vertices(vertices);
    EXPECT(too_short.code() == SINEW_ERROR_BUFFER_TOO_SMALL && *too_short == 4);
    vertices.clear();
    vertices.resize(take(world.actor.read_vertices(vertices)));
    EXPECT(take(world.actor.read_vertices(vertices)) == 4 && is_near(vertices[3], corners[3]));
    std::array<uint32_t, 6> indices{};
    EXPECT(take(world.cloth.read_triangles(indices)) == 6);
    EXPECT(take(world.cloth.read_vertex_map({indices.data(), 4})) == 4 && indices[3] == 3);
}

TEST(interleaved_vertices_keep_their_other_members) {
    struct HostVector { float x, y, z; };
    struct Vertex { float u; HostVector position; Vec3 normal; };
    std::vector<Vertex> vertices(4, Vertex{7, {}, {}});
    World world;
    DrawDef centimetres;
    centimetres.y_axis = {0, 100, 0};
    ok(world.actor.draw(SINEW_DRAW_VERTICES, {vertices, &Vertex::position}, centimetres));
    ok(world.actor.draw(SINEW_DRAW_NORMALS, {&vertices[0].normal, vertices.size(), sizeof(Vertex)}));
    EXPECT(vertices[3].u == 7 && vertices[3].position.y == 200 && is_near(vertices[3].normal, {0, 1, 0}));
    const uint16_t narrow[] = {0, 2, 1, 1, 2, 3};
    const auto cloth = take(Blueprint::create_cloth({{std::as_const(vertices), &Vertex::position}, narrow}));
    EXPECT(take(cloth.info()).triangle_count == 2);
}

TEST(meshes_take_signed_indices_or_none) {
    const std::vector<int32_t> indices = {0, 2, 1};
    EXPECT(take(take(Blueprint::create_cloth({corners, indices})).info()).unused_vertex_count == 1);
    EXPECT(take(take(Blueprint::create_cloth(Mesh({corners, 3}))).info()).triangle_count == 1);
}

TEST(channels_have_the_types_that_the_library_uses) {
    World world;
    const auto has_its_size = [&](auto of) { return take(world.solver.view(of)).size() >= 4; };
    EXPECT(has_its_size(channel::position) && has_its_size(channel::velocity) && has_its_size(channel::force));
    EXPECT(has_its_size(channel::inverse_mass) && has_its_size(channel::radius) && has_its_size(channel::active));
    EXPECT(has_its_size(channel::filter) && has_its_size(channel::material));
    Vec3 velocities[4];
    uint32_t indices[4];
    ok(world.actor.write(channel::velocity, {{1, 2, 3}}, 2));
    ok(world.actor.read(channel::velocity, velocities));
    ok(world.actor.read(channel::solver_index, indices));
    EXPECT(is_near(velocities[2], {1, 2, 3}) && is_near(velocities[3], {0, 0, 0}) && indices[3] == 3);
}

TEST(bodies_carry_what_is_attached) {
    World world;
    const Pose poses[] = {make_pose({1, 0, 0}), make_pose({2, 0, 0})};
    const Span<const Body> one(&world.body, 1);
    const auto speed_after_step = [&](float x) {
        ok(world.solver.step(0.5f));
        EXPECT(is_near(world.position(0), {x, 2, 0}));
        return take(world.solver.view(channel::velocity))[0];
    };
    EXPECT(world.body.move(poses[0]) && is_near(speed_after_step(1), {2, 0, 0}, 1e-3f));
    EXPECT(world.body.teleport(poses[1]) && is_near(speed_after_step(2), {0, 0, 0}));
    EXPECT(Body::move(one, {poses, 1}) && is_near(speed_after_step(1), {-2, 0, 0}, 1e-3f));
    EXPECT(Body::teleport(one, {poses + 1, 1}) && is_near(speed_after_step(2), {0, 0, 0}));
    EXPECT(Body::move(one, poses).code() == SINEW_ERROR_INVALID_ARGUMENT && Body::move({}, {}));
}

TEST(a_custom_pendulum_weighs_on_its_attachment) {
    const Vec3 positions[] = {{0, 0, 0}, {0, -1, 0}};
    const float inverse_masses[] = {1, 1};
    Constraint links[] = {{SINEW_CONSTRAINT_DISTANCE, {0, 1}, 0, 0, 0}};
    EXPECT(Blueprint::create_custom(positions, {inverse_masses, 1}, links).code() == SINEW_ERROR_INVALID_ARGUMENT);
    Solver solver = take(Solver::create());
    Actor actor = take(solver.create_actor(take(Blueprint::create_custom(positions, inverse_masses, links))));
    const Attachment hold = take(actor.attach({0}));
    ok(solver.step(1.0f / 60));
    EXPECT(is_near(take(hold.force()), {0, 2 * 9.81f, 0}, 0.2f) && take(solver.stats()).constraint_solves > 0);
    links[0].rest = 2;
    ok(actor.write_constraints(SINEW_CONSTRAINT_DISTANCE, links));
    links[0] = {};
    EXPECT(take(actor.read_constraints(SINEW_CONSTRAINT_DISTANCE, links)) == 1 && links[0].rest == 2);
}

TEST(settings_are_read_back) {
    World world;
    auto def = take(world.solver.get_def());
    def.substeps = 3;
    ConstraintSettings settings;
    settings.iterations = 5;
    ok(world.solver.set_def(def));
    ok(world.solver.set_constraint_settings(SINEW_CONSTRAINT_BEND, settings));
    ok(world.actor.set_enabled(false));
    EXPECT(take(world.solver.get_def()).substeps == 3 && !take(world.actor.info()).enabled);
    EXPECT(take(world.solver.get_constraint_settings(SINEW_CONSTRAINT_BEND)).iterations == 5);
}

TEST(particles_feel_the_frame_move_but_not_teleport) {
    World still, moved, teleported;
    EXPECT(take(still.solver.state_hash()) == take(moved.solver.state_hash()));
    ok(moved.solver.set_pose(make_pose({0, 0, 0.1f})));
    ok(teleported.solver.teleport(make_pose({0, 0, 0.1f})));
    for (World* world : {&still, &moved, &teleported}) ok(world->solver.step(1.0f / 60));
    EXPECT(is_near(teleported.position(3), still.position(3)) && !is_near(moved.position(3), still.position(3)));
}

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    if (const auto test = tests.find(argv[1]); test != tests.end()) {
        test->second();
        EXPECT(nothing_lives());
    } else {
        EXPECT(std::strcmp(argv[1], "list") == 0);
        for (const auto& listed : tests) std::puts(listed.first.c_str());
    }
}
