// Tests of geometry, materials, bodies with mass, stitches, events and queries.
#include <cstring>

#include "testing.hpp"

static_assert(sizeof(Ray) == sizeof(SinewRay) && sizeof(PointQuery) == sizeof(SinewPointQuery) &&
              sizeof(Region) == sizeof(SinewRegion));

static const float dt = 1.0f / 60;
static const Vec3 down = {0, -1, 0}, peak[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/// One free particle of 1 kg and radius 0.01.
struct Bead {
    Solver solver = take(Solver::create());
    Actor actor = take(solver.create_actor(take(Blueprint::create_custom({{0.25f, 2.1f, 0.25f}}, {1.0f}, {}))));

    float height_after(int steps) {
        while (steps-- > 0) ok(solver.step(dt));
        return take(solver.view(channel::position))[0].y;
    }
};

TEST(filters_and_materials_start_with_the_librarys_defaults) {
    const ActorDef def;
    EXPECT(Filter().categories == def.filter.categories && Filter().mask == def.filter.mask);
    EXPECT(Material().friction == def.friction && Material().stick_distance == def.stick_distance);
    Material given, read[4];
    SinewMaterial& fields = given;
    fields = {1, 2, 0.5f, 3, 4, SINEW_COMBINE_MIN, SINEW_COMBINE_MULTIPLY, SINEW_COMBINE_MAX};
    World world;
    ActorDef coated;
    given.apply_to(coated);
    ok(take(world.solver.create_actor(world.cloth, coated)).read(channel::material, read));
    EXPECT(std::memcmp(&read[3], &given, sizeof given) == 0);
}

TEST(each_kind_of_geometry_is_built_and_destroyed) {
    const auto corners_of = [](const Result<Geometry>& geometry) { return take(geometry->read_triangles({})); };
    const uint16_t faces[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const float heights[] = {0, 0, 0, 0, 0, float(SINEW_HEIGHT_HOLE)};
    EXPECT(corners_of(Geometry::create_mesh({corners, triangles})) == 6);
    EXPECT(corners_of(Geometry::create_hull(peak)) == 12);
    EXPECT(corners_of(Geometry::create_distance_field({peak, faces}, 0.1f)) == 12);
    EXPECT(Geometry::create_distance_field({peak, faces}, 1e-6f).code() == SINEW_ERROR_LIMIT);
    EXPECT(Geometry::create_height_field(heights, 4).code() == SINEW_ERROR_INVALID_ARGUMENT);
    EXPECT(Geometry::create_height_field(heights, 0).code() == SINEW_ERROR_INVALID_ARGUMENT);
    const Geometry ground = take(Geometry::create_height_field(heights, 3));
    Vec3 cell[6];
    EXPECT(take(ground.read_triangles(cell)) == 6 && take(count_live()).geometries == 1);
}

TEST(a_collider_outlives_its_geometry_and_changes_shape) {
    Bead bead;
    Collider shelf = take(bead.solver.create_collider(take(Geometry::create_mesh({corners, triangles}))));
    EXPECT(std::abs(bead.height_after(30) - 2.01f) < 2e-3f);
    ok(shelf.move_vertices({{0, 1.9f, 0}, {1, 1.9f, 0}, {0, 1.9f, 1}, {1, 1.9f, 1}}));
    EXPECT(std::abs(bead.height_after(30) - 1.91f) < 2e-3f);
    ok(shelf.set_def({}));
    EXPECT(std::abs(bead.height_after(90) - 0.01f) < 2e-3f);
}

TEST(a_body_with_mass_is_owed_the_momentum_that_it_gives) {
    Bead bead;
    auto weightless = take(bead.solver.get_def());
    weightless.gravity = {}, weightless.damping = 0;
    ok(bead.solver.set_def(weightless));
    Body body = take(bead.solver.create_body());
    const BodyState state = {make_pose(), {1, 0, 0}, {}};
    EXPECT(body.set_state(state).code() == SINEW_ERROR_INVALID_ARGUMENT);
    BodyDef def;
    def.mass = 1;
    ok(body.set_def(def));
    const Attachment hold = take(bead.actor.attach({0}, body));
    ok(body.set_state(state));
    ok(bead.solver.step(dt));
    const float speed = take(bead.solver.view(channel::velocity))[0].x;
    EXPECT(speed > 0.4f && is_near(take(body.impulse()).linear, {-speed, 0, 0}, 0.01f));
    EXPECT(Body::set_states({&body, 1}, {}).code() == SINEW_ERROR_INVALID_ARGUMENT);
    EXPECT(Body::read_impulses({&body, 1}, {}).code() == SINEW_ERROR_INVALID_ARGUMENT);
}

TEST(an_overloaded_stitch_breaks_with_an_event) {
    World world;
    ActorDef below;
    below.pose.position.y = -1;
    Actor other = take(world.solver.create_actor(world.cloth, below));
    ok(other.set_flags(SINEW_ACTOR_SELF_COLLIDE));
    EXPECT(take(other.info()).flags == SINEW_ACTOR_SELF_COLLIDE);
    EXPECT(other.stitch({2, 3}, world.actor, {0}).code() == SINEW_ERROR_INVALID_ARGUMENT);
    StitchDef weak;
    weak.break_force = 1e-3f, weak.user_id = 9;
    const Attachment stitch = take(other.stitch({2}, world.actor, {0}, weak));
    ok(world.solver.step(dt));
    Event events[2];
    EXPECT(take(world.solver.read_events({})) == 1 && take(world.solver.read_events(events)) == 1);
    EXPECT(events[0].kind == SINEW_EVENT_BREAK && events[0].other_user_id == 9 && events[0].particle == 2);
    EXPECT(events[0].attachment.bits == stitch.handle().bits && stitch.force().code() == SINEW_ERROR_INVALID_HANDLE);
}

TEST(debug_lines_show_a_bodys_axes) {
    World world;
    const uint32_t before = take(world.solver.read_debug_lines(SINEW_LINES_BODIES, {}));
    const Body body = take(world.solver.create_body(BodyDef()));
    Line lines[32];
    EXPECT(take(world.solver.read_debug_lines(SINEW_LINES_BODIES, lines)) == before + 3);
    EXPECT(lines[before].kind == SINEW_LINES_BODIES && lines[before].end.x == 0.2f);
}

TEST(queries_see_what_their_filters_meet) {
    World world;
    const Ray ray({0.25f, 3, 0.25f}, down);
    EXPECT(is_near(take(world.solver.cast_ray(ray)).point, {0.25f, 2.005f, 0.25f}));
    Hit hits[2];
    ok(world.solver.cast_rays({Ray(ray.origin, down, 0.5f), Ray(ray.origin, down, 0.5f, 0.6f)}, hits));
    EXPECT(hits[0].actor.bits == 0 && hits[1].actor.bits == world.actor.handle().bits);
    ok(world.solver.find_nearest({PointQuery(ray.origin), PointQuery(ray.origin, 0.5f)}, hits));
    EXPECT(hits[1].actor.bits == 0 && std::abs(hits[0].distance - 0.995f) < 1e-5f);
    EXPECT(world.solver.cast_rays({ray}, hits).code() == SINEW_ERROR_INVALID_ARGUMENT);

    const Region regions[] = {Region::sphere(corners[3], 0.1f), Region::capsule(make_pose({0, 1, 0}), 0.1f, 1),
                              Region::box(make_pose({1, 2, 0}), {0.1f, 0.1f, 2})};
    Overlap found[4];
    EXPECT(take(world.solver.find_overlaps(regions, found)) == 4);
    EXPECT(found[0].particle == 3 && found[1].particle == 0 && found[2].particle == 1 && found[3].query == 2);

    ok(world.actor.write(channel::filter, std::vector<Filter>(4, Filter(2, 2))));
    PointQuery query(ray.origin);
    EXPECT(take(world.solver.find_nearest(query)).actor.bits == 0);
    query.filter = Filter(2, 2);
    EXPECT(take(world.solver.find_nearest(query)).actor.bits != 0);
}
