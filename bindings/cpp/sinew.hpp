// Sinew for C++17: owners, spans and results over sinew.h, which documents every call and field.
// It needs no exceptions, RTTI or allocation. MIT or Apache-2.0.

#ifndef SINEW_HPP
#define SINEW_HPP

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <type_traits>
#include <utility>

#include <sinew.h>

namespace sinew {

// ---- Results

template <class T = void> class Result;

/// True if the call succeeded. A refused call changed nothing.
template <> class [[nodiscard]] Result<void> {
public:
    Result(SinewResult code) : Result(code, code == SINEW_OK ? "" : sinew_last_error()) {}
    /// Copies the message, because the destructors that run as a failure is passed up may replace the library's.
    Result(SinewResult code, const char* message) : code_(code) {
        for (std::size_t i = 0; i + 1 < sizeof message_ && message[i]; ++i) message_[i] = message[i];
    }

    explicit operator bool() const { return code_ == SINEW_OK; }
    /// `SINEW_OK` or a `SINEW_ERROR_*`.
    SinewResult code() const { return code_; }
    /// Never null, and valid for as long as this result is.
    const char* message() const { return message_; }

private:
    SinewResult code_;
    char message_[252] = {};
};

/// A result with a value. After a failure the value is an empty owner or a default, and is safe to use.
template <class T> class [[nodiscard]] Result : public Result<void> {
public:
    Result(Result<void> outcome, T value) : Result<void>(outcome), value_(std::move(value)) {}

    T& operator*() & { return value_; }
    const T& operator*() const& { return value_; }
    T operator*() && { return std::move(value_); }
    T* operator->() { return &value_; }
    const T* operator->() const { return &value_; }

private:
    T value_;
};

namespace detail {

/// Makes a call whose last parameter receives its result.
template <class T, class Function, class... Arguments> Result<T> fetch(Function function, Arguments... arguments) {
    T value{};
    const SinewResult code = function(arguments..., &value);
    return {code, value};
}

/// As `fetch`, for a handle.
template <class T, class Function, class... Arguments> Result<T> create(Function function, Arguments... arguments) {
    const auto handle = fetch<typename T::Handle>(function, arguments...);
    return {handle, T(*handle)};
}

/// A negative count becomes 0, and one that the ABI cannot carry its largest.
template <class Integer> constexpr uint32_t narrow(Integer count) {
    return count < 1 ? 0 : static_cast<uint64_t>(count) > UINT32_MAX ? UINT32_MAX : static_cast<uint32_t>(count);
}

template <class From, class To> using IfElements = std::enable_if_t<std::is_convertible_v<From (*)[], To (*)[]>>;
template <class T> using IfConst = std::enable_if_t<std::is_const_v<T>>;
template <class Range> using ElementOf = std::remove_pointer_t<decltype(std::declval<Range&>().data())>;

/// A C struct that starts with its defaults.
template <class Struct, auto init> struct Initialised : Struct {
    Initialised() : Struct{} { init(this, sizeof(Struct)); }
};

} // namespace detail

// ---- Arrays

/// Borrows a C array, anything with `data()` and `size()`, `{pointer, count}` or, for one call, `{a, b, c}`.
template <class T> class Span {
public:
    constexpr Span() = default;
    template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
    constexpr Span(T* first, Integer count) : data_(count > 0 ? first : nullptr), size_(detail::narrow(count)) {}
    template <std::size_t count> constexpr Span(T (&values)[count]) : Span(values, count) {}
    template <class Range, class = detail::IfElements<detail::ElementOf<Range>, T>>
    constexpr Span(Range&& values) : Span(values.data(), values.size()) {}
    template <class U = T, class = detail::IfConst<U>>
    constexpr Span(std::initializer_list<std::remove_const_t<T>> values) : Span(values.begin(), values.size()) {}

    constexpr T* data() const { return data_; }
    constexpr uint32_t size() const { return size_; }
    constexpr T* begin() const { return data_; }
    constexpr T* end() const { return data_ + size_; }
    constexpr T& operator[](std::size_t index) const { return data_[index]; }

private:
    T* data_ = nullptr;
    uint32_t size_ = 0;
};

/// Borrows values that may lie apart: whatever makes a `Span`, `{vertices, &Vertex::position}`, or
/// `{pointer, count, stride in bytes}`.
template <class T> struct Strided {
    using Address = std::conditional_t<std::is_const_v<T>, const void*, void*>;

    constexpr Strided() = default;
    template <class Integer>
    constexpr Strided(Address first, Integer size, std::size_t spacing)
        : data(size > 0 ? first : nullptr), count(detail::narrow(size)), stride(detail::narrow(spacing)) {}
    template <class Integer> constexpr Strided(T* first, Integer size) : Strided(first, size, sizeof(T)) {}
    template <class Range, class = std::enable_if_t<std::is_convertible_v<Range, Span<T>>>>
    constexpr Strided(Range&& values) : Strided(Span<T>(values).data(), Span<T>(values).size()) {}
    template <class U = T, class = detail::IfConst<U>>
    constexpr Strided(std::initializer_list<std::remove_const_t<T>> values) : Strided(values.begin(), values.size()) {}
    /// The member may be of the host's own type, if that is laid out like `T`.
    template <class Range, class Member, class Vertex> Strided(Range&& vertices, Member Vertex::*member) {
        static_assert(sizeof(Member) == sizeof(T), "the member is not the size of the values");
        const Span<std::conditional_t<std::is_const_v<T>, const Vertex, Vertex>> span(vertices);
        if (span.size() > 0) *this = Strided(&(span[0].*member), span.size(), sizeof(Vertex));
    }

    Address data = nullptr;
    uint32_t count = 0;
    uint32_t stride = 0;
};

// ---- Values

using Vec3 = SinewVec3;
using Quat = SinewQuat;
using Pose = SinewPose;
using Constraint = SinewConstraint;
using BodyState = SinewBodyState;
using Impulse = SinewImpulse;
using Event = SinewEvent;
using Hit = SinewHit;
using Line = SinewLine;
using Overlap = SinewOverlap;

constexpr Pose make_pose(Vec3 position = {0, 0, 0}, Quat rotation = {0, 0, 0, 1}) { return {position, rotation}; }

using ActorDef = detail::Initialised<SinewActorDef, sinew_actor_def_init>;
using ActorInfo = detail::Initialised<SinewActorInfo, sinew_actor_info_init>;
using AttachmentDef = detail::Initialised<SinewAttachmentDef, sinew_attachment_def_init>;
using BlueprintInfo = detail::Initialised<SinewBlueprintInfo, sinew_blueprint_info_init>;
using BodyDef = detail::Initialised<SinewBodyDef, sinew_body_def_init>;
using ClothDef = detail::Initialised<SinewClothDef, sinew_cloth_def_init>;
using ColliderDef = detail::Initialised<SinewColliderDef, sinew_collider_def_init>;
using ConstraintSettings = detail::Initialised<SinewConstraintSettings, sinew_constraint_settings_init>;
using CustomDef = detail::Initialised<SinewCustomDef, sinew_custom_def_init>;
using DrawDef = detail::Initialised<SinewDrawDef, sinew_draw_def_init>;
using GeometryDef = detail::Initialised<SinewGeometryDef, sinew_geometry_def_init>;
using SolverDef = detail::Initialised<SinewSolverDef, sinew_solver_def_init>;
using SolverInfo = detail::Initialised<SinewSolverInfo, sinew_solver_info_init>;
using StepStats = detail::Initialised<SinewStepStats, sinew_step_stats_init>;
using StitchDef = detail::Initialised<SinewStitchDef, sinew_stitch_def_init>;

/// Starts in category 1 and meets every category, whereas a zeroed `SinewFilter` meets nothing.
struct Filter : SinewFilter {
    constexpr Filter() : Filter(1, UINT32_MAX) {}
    constexpr Filter(uint32_t is_in, uint32_t meets) : SinewFilter{is_in, meets} {}
};

/// Starts with the library's defaults.
struct Material : SinewMaterial {
    Material() : SinewMaterial{} { copy(ActorDef(), *this); }
    /// Sets the same fields of an `ActorDef` or a `ColliderDef`.
    template <class Def> void apply_to(Def& def) const { copy(*this, def); }

private:
    template <class From, class To> static void copy(const From& from, To& to) {
        to.friction = from.friction;
        to.static_friction = from.static_friction;
        to.restitution = from.restitution;
        to.stickiness = from.stickiness;
        to.stick_distance = from.stick_distance;
        to.friction_combine = from.friction_combine;
        to.restitution_combine = from.restitution_combine;
        to.stickiness_combine = from.stickiness_combine;
    }
};

/// Borrows a host's mesh. Without indices, each three positions are a triangle.
struct Mesh : SinewMesh {
    Mesh(Strided<const Vec3> points) : SinewMesh{points.data, nullptr, points.count, 0, points.stride, 0} {}
    Mesh(Strided<const Vec3> points, Span<const uint16_t> corners) : Mesh(points) { index(corners); }
    Mesh(Strided<const Vec3> points, Span<const uint32_t> corners) : Mesh(points) { index(corners); }
    Mesh(Strided<const Vec3> points, Span<const int32_t> corners) : Mesh(points) { index(corners); }

private:
    template <class Index> void index(Span<Index> corners) {
        indices = corners.data();
        index_count = corners.size();
        index_size = sizeof(Index);
    }
};

/// A `SINEW_CHANNEL_*` that knows its values' type.
template <class T> struct Channel {
    using Input = Strided<const T>;
    using Output = Strided<T>;
    uint32_t id;
};

namespace channel {
inline constexpr Channel<Vec3> position{SINEW_CHANNEL_POSITION};
inline constexpr Channel<Vec3> velocity{SINEW_CHANNEL_VELOCITY};
inline constexpr Channel<float> inverse_mass{SINEW_CHANNEL_INVERSE_MASS};
inline constexpr Channel<float> radius{SINEW_CHANNEL_RADIUS};
inline constexpr Channel<uint8_t> active{SINEW_CHANNEL_ACTIVE};
inline constexpr Channel<uint32_t> solver_index{SINEW_CHANNEL_SOLVER_INDEX};
inline constexpr Channel<Vec3> force{SINEW_CHANNEL_FORCE};
inline constexpr Channel<Filter> filter{SINEW_CHANNEL_FILTER};
inline constexpr Channel<Material> material{SINEW_CHANNEL_MATERIAL};
} // namespace channel

// ---- Queries
//
// Each starts out looking at every actor, through the default filter.

inline constexpr float unlimited = std::numeric_limits<float>::infinity();

struct Ray : SinewRay {
    constexpr Ray() : Ray({}, {}) {}
    constexpr Ray(Vec3 from, Vec3 along, float reach = unlimited, float swept_radius = 0)
        : SinewRay{{}, Filter(), from, along, reach, swept_radius} {}
};

struct PointQuery : SinewPointQuery {
    constexpr PointQuery() : PointQuery(Vec3{}) {}
    constexpr explicit PointQuery(Vec3 at, float reach = unlimited) : SinewPointQuery{{}, Filter(), at, reach} {}
};

struct Region : SinewRegion {
    constexpr Region() : Region(make_pose(), {}, 0) {}

    static constexpr Region sphere(Vec3 centre, float rounding) { return {make_pose(centre), {}, rounding}; }
    /// Along its own y; `half_height` excludes the caps.
    static constexpr Region capsule(Pose at, float rounding, float half_height) {
        return {at, {0, half_height, 0}, rounding};
    }
    static constexpr Region box(Pose at, Vec3 halves, float rounding = 0) { return {at, halves, rounding}; }

private:
    constexpr Region(Pose at, Vec3 halves, float rounding) : SinewRegion{{}, Filter(), at, halves, rounding, 0} {}
};

// ---- Owners
//
// A call that fills an array returns the number of values. Given an empty array, it only counts them.

/// Destroys its handle when it goes. Owners may go in any order, and after `shutdown`.
template <class H, auto destroy> class Owner {
public:
    using Handle = H;

    Owner() = default;
    explicit Owner(Handle adopted) : handle_(adopted) {}
    Owner(Owner&& other) noexcept : handle_(other.release()) {}
    Owner& operator=(Owner&& other) noexcept {
        reset(other.release());
        return *this;
    }
    ~Owner() { reset(); }

    /// Whether it holds a handle, whose object may yet have gone with its solver, actor or body.
    explicit operator bool() const { return handle_.bits != 0; }
    /// For defs and for the C functions.
    Handle handle() const { return handle_; }
    /// Gives up ownership. An object in a solver then lives as long as the solver.
    Handle release() { return std::exchange(handle_, Handle{}); }
    void reset(Handle adopted = {}) {
        const Handle old = std::exchange(handle_, adopted);
        if (old.bits != 0 && old.bits != adopted.bits) destroy(old);
    }

private:
    Handle handle_{};
};

/// Immutable particles and constraints, shared by any number of actors. Its actors may outlive it.
class Blueprint : public Owner<SinewBlueprint, sinew_blueprint_destroy> {
public:
    using Owner::Owner;

    static Result<Blueprint> create_cloth(const Mesh& mesh, ClothDef def = {}) {
        def.mesh = mesh;
        return detail::create<Blueprint>(sinew_blueprint_create_cloth, &def);
    }
    static Result<Blueprint> create_custom(Span<const Vec3> positions, Span<const float> inverse_masses,
                                           Span<const Constraint> constraints, CustomDef def = {}) {
        if (positions.size() != inverse_masses.size())
            return {{SINEW_ERROR_INVALID_ARGUMENT, "positions and inverse_masses differ in length"}, {}};
        def.particle_count = positions.size();
        def.positions = positions.data();
        def.inverse_masses = inverse_masses.data();
        def.constraint_count = constraints.size();
        def.constraints = constraints.data();
        return detail::create<Blueprint>(sinew_blueprint_create_custom, &def);
    }

    Result<BlueprintInfo> info() const { return detail::fetch<BlueprintInfo>(sinew_blueprint_get_info, handle()); }
    Result<uint32_t> read_vertex_map(Span<uint32_t> out) const {
        return detail::fetch<uint32_t>(sinew_blueprint_read_vertex_map, handle(), out.data(), out.size());
    }
    Result<uint32_t> read_triangles(Span<uint32_t> out) const {
        return detail::fetch<uint32_t>(sinew_blueprint_read_triangles, handle(), out.data(), out.size());
    }
};

/// An immutable shape, shared by any number of colliders. Its colliders may outlive it.
class Geometry : public Owner<SinewGeometry, sinew_geometry_destroy> {
public:
    using Owner::Owner;

    static Result<Geometry> create_mesh(const Mesh& mesh) { return from_mesh(SINEW_GEOMETRY_MESH, mesh); }
    static Result<Geometry> create_hull(Strided<const Vec3> points) { return from_mesh(SINEW_GEOMETRY_HULL, points); }
    static Result<Geometry> create_distance_field(const Mesh& mesh, float cell_size = 0) {
        return from_mesh(SINEW_GEOMETRY_DISTANCE_FIELD, mesh, cell_size);
    }
    /// `heights` has row after row of `columns` samples.
    static Result<Geometry> create_height_field(Span<const float> heights, uint32_t columns) {
        if (columns == 0 || heights.size() % columns != 0)
            return {{SINEW_ERROR_INVALID_ARGUMENT, "heights does not make whole rows"}, {}};
        GeometryDef def;
        def.kind = SINEW_GEOMETRY_HEIGHT_FIELD;
        def.heights = heights.data();
        def.columns = columns;
        def.rows = heights.size() / columns;
        return detail::create<Geometry>(sinew_geometry_create, &def);
    }

    /// Three corners for each triangle.
    Result<uint32_t> read_triangles(Span<Vec3> out) const {
        return detail::fetch<uint32_t>(sinew_geometry_read_triangles, handle(), out.data(), out.size());
    }

private:
    static Result<Geometry> from_mesh(uint32_t kind, const Mesh& mesh, float cell_size = 0) {
        GeometryDef def;
        def.kind = kind;
        def.mesh = mesh;
        def.cell_size = cell_size;
        return detail::create<Geometry>(sinew_geometry_create, &def);
    }
};

/// Stands for one of the host's transforms or rigid bodies. Its colliders and attachments go with it.
class Body : public Owner<SinewBody, sinew_body_destroy> {
public:
    using Owner::Owner;

    Result<> set_def(const BodyDef& def) { return sinew_body_set_def(handle(), &def); }

    Result<> move(const Pose& pose) { return sinew_bodies_move(handles(this), &pose, 1); }
    Result<> teleport(const Pose& pose) { return sinew_bodies_teleport(handles(this), &pose, 1); }
    Result<> set_state(const BodyState& state) { return sinew_bodies_set_states(handles(this), &state, 1); }
    Result<Impulse> impulse() const {
        Impulse owed{};
        const SinewResult code = sinew_bodies_read_impulses(handles(this), &owed, 1);
        return {code, owed};
    }

    static Result<> move(Span<const Body> bodies, Span<const Pose> poses) {
        return apply(sinew_bodies_move, bodies, poses);
    }
    static Result<> teleport(Span<const Body> bodies, Span<const Pose> poses) {
        return apply(sinew_bodies_teleport, bodies, poses);
    }
    static Result<> set_states(Span<const Body> bodies, Span<const BodyState> states) {
        return apply(sinew_bodies_set_states, bodies, states);
    }
    static Result<> read_impulses(Span<const Body> bodies, Span<Impulse> out) {
        return apply(sinew_bodies_read_impulses, bodies, out);
    }

private:
    static const SinewBody* handles(const Body* bodies) {
        static_assert(std::is_standard_layout_v<Body> && sizeof(Body) == sizeof(SinewBody));
        return reinterpret_cast<const SinewBody*>(bodies);
    }
    template <class Function, class T>
    static Result<> apply(Function function, Span<const Body> bodies, Span<T> values) {
        if (bodies.size() != values.size())
            return {SINEW_ERROR_INVALID_ARGUMENT, "bodies and their values differ in length"};
        return function(handles(bodies.data()), values.data(), values.size());
    }
};

/// A solid shape that particles cannot enter, a trigger or a force zone.
class Collider : public Owner<SinewCollider, sinew_collider_destroy> {
public:
    using Owner::Owner;

    Result<> set_def(const ColliderDef& def) { return sinew_collider_set_def(handle(), &def); }
    Result<> move_vertices(Strided<const Vec3> positions) {
        return sinew_collider_move_vertices(handle(), positions.data, positions.stride, positions.count);
    }
};

/// Joins some of an actor's particles to a body, or as a stitch to other particles.
class Attachment : public Owner<SinewAttachment, sinew_attachment_destroy> {
public:
    using Owner::Owner;

    Result<Vec3> force() const { return detail::fetch<Vec3>(sinew_attachment_get_force, handle()); }
};

/// One instance of a blueprint in one solver. Its attachments go with it.
class Actor : public Owner<SinewActor, sinew_actor_destroy> {
public:
    using Owner::Owner;

    Result<ActorInfo> info() const { return detail::fetch<ActorInfo>(sinew_actor_get_info, handle()); }
    Result<> set_enabled(bool enabled) { return sinew_actor_set_enabled(handle(), enabled); }
    /// `flags` are `SINEW_ACTOR_*` bits.
    Result<> set_flags(uint32_t flags) { return sinew_actor_set_flags(handle(), flags); }

    /// Without a body, holds the particles in the solver's frame.
    Result<Attachment> attach(Span<const uint32_t> particles, const Body& body = {}, AttachmentDef def = {}) {
        def.actor = handle();
        def.body = body.handle();
        def.particles = particles.data();
        def.particle_count = particles.size();
        return detail::create<Attachment>(sinew_attachment_create, &def);
    }
    /// Pulls each particle to its partner in `other`, which may be this actor.
    Result<Attachment> stitch(Span<const uint32_t> particles, const Actor& other, Span<const uint32_t> other_particles,
                              StitchDef def = {}) {
        if (particles.size() != other_particles.size())
            return {{SINEW_ERROR_INVALID_ARGUMENT, "particles and other_particles differ in length"}, {}};
        def.actor = handle();
        def.other_actor = other.handle();
        def.particles = particles.data();
        def.other_particles = other_particles.data();
        def.pair_count = particles.size();
        return detail::create<Attachment>(sinew_stitch_create, &def);
    }

    template <class T> Result<uint32_t> read(Channel<T> from, typename Channel<T>::Output out) const {
        return detail::fetch<uint32_t>(sinew_actor_read, handle(), from.id, out.data, out.stride, out.count);
    }
    template <class T> Result<> write(Channel<T> to, typename Channel<T>::Input values, uint32_t first = 0) {
        return sinew_actor_write(handle(), to.id, first, values.data, values.stride, values.count);
    }
    Result<uint32_t> read_vertices(Strided<Vec3> out) const {
        return detail::fetch<uint32_t>(sinew_actor_read_vertices, handle(), out.data, out.stride, out.count);
    }
    /// `what` is a `SINEW_DRAW_*`.
    Result<uint32_t> draw(uint32_t what, Strided<Vec3> out, const DrawDef& def = {}) const {
        return detail::fetch<uint32_t>(sinew_actor_draw, handle(), what, &def, out.data, out.stride, out.count);
    }

    /// `kind` is a `SINEW_CONSTRAINT_*`.
    Result<uint32_t> read_constraints(uint32_t kind, Span<Constraint> out) const {
        return detail::fetch<uint32_t>(sinew_actor_read_constraints, handle(), kind, out.data(), out.size());
    }
    Result<> write_constraints(uint32_t kind, Span<const Constraint> constraints, uint32_t first = 0) {
        return sinew_actor_write_constraints(handle(), kind, first, constraints.data(), constraints.size());
    }
};

/// Simulates the actors that are added to it. All that it holds goes with it.
class Solver : public Owner<SinewSolver, sinew_solver_destroy> {
public:
    using Owner::Owner;

    static Result<Solver> create(const SolverDef& def = {}) {
        return detail::create<Solver>(sinew_solver_create, &def);
    }

    Result<Actor> create_actor(const Blueprint& blueprint, ActorDef def = {}) {
        def.blueprint = blueprint.handle();
        return detail::create<Actor>(sinew_actor_create, handle(), &def);
    }
    Result<Body> create_body(const BodyDef& def = {}) {
        return detail::create<Body>(sinew_body_create, handle(), &def);
    }
    Result<Collider> create_collider(const ColliderDef& def = {}) {
        return detail::create<Collider>(sinew_collider_create, handle(), &def);
    }
    Result<Collider> create_collider(const Geometry& geometry, ColliderDef def = {}) {
        def.shape = SINEW_SHAPE_GEOMETRY;
        def.geometry = geometry.handle();
        return create_collider(def);
    }

    Result<> step(float dt) { return sinew_solver_step(handle(), dt); }
    Result<> set_pose(const Pose& world_pose) { return sinew_solver_set_pose(handle(), &world_pose); }
    Result<> teleport(const Pose& world_pose) { return sinew_solver_teleport(handle(), &world_pose); }

    Result<SolverDef> get_def() const { return detail::fetch<SolverDef>(sinew_solver_get_def, handle()); }
    Result<> set_def(const SolverDef& def) { return sinew_solver_set_def(handle(), &def); }
    /// `kind` is a `SINEW_CONSTRAINT_*`.
    Result<ConstraintSettings> get_constraint_settings(uint32_t kind) const {
        return detail::fetch<ConstraintSettings>(sinew_solver_get_constraint_settings, handle(), kind);
    }
    Result<> set_constraint_settings(uint32_t kind, const ConstraintSettings& settings) {
        return sinew_solver_set_constraint_settings(handle(), kind, &settings);
    }

    Result<SolverInfo> info() const { return detail::fetch<SolverInfo>(sinew_solver_get_info, handle()); }
    Result<StepStats> stats() const { return detail::fetch<StepStats>(sinew_solver_get_stats, handle()); }
    Result<uint64_t> state_hash() const { return detail::fetch<uint64_t>(sinew_solver_state_hash, handle()); }

    /// The solver's own array, by solver index. It is valid until the next call that changes the solver.
    template <class T> Result<Span<const T>> view(Channel<T> of) const {
        const auto raw = detail::fetch<SinewView>(sinew_solver_view, handle(), of.id);
        if (raw && raw->stride != sizeof(T)) return {{SINEW_ERROR_UNSUPPORTED, "the view is not packed"}, {}};
        return {raw, {static_cast<const T*>(raw->data), raw->count}};
    }

    Result<uint32_t> read_events(Span<Event> out) const {
        return detail::fetch<uint32_t>(sinew_solver_read_events, handle(), out.data(), out.size());
    }

    /// `what` is `SINEW_LINES_*` bits.
    Result<uint32_t> read_debug_lines(uint32_t what, Span<Line> out) const {
        return detail::fetch<uint32_t>(sinew_solver_read_debug_lines, handle(), what, out.data(), out.size());
    }

    /// A miss has no `actor`.
    Result<Hit> cast_ray(const Ray& ray) const {
        return detail::fetch<Hit>(sinew_solver_cast_rays, handle(), &ray, 1u);
    }
    Result<> cast_rays(Span<const Ray> rays, Span<Hit> hits) const {
        return answer(sinew_solver_cast_rays, rays, hits);
    }
    Result<Hit> find_nearest(const PointQuery& point) const {
        return detail::fetch<Hit>(sinew_solver_find_nearest, handle(), &point, 1u);
    }
    Result<> find_nearest(Span<const PointQuery> points, Span<Hit> hits) const {
        return answer(sinew_solver_find_nearest, points, hits);
    }
    Result<uint32_t> find_overlaps(Span<const Region> regions, Span<Overlap> out) const {
        return detail::fetch<uint32_t>(sinew_solver_find_overlaps, handle(), regions.data(), regions.size(),
                                       out.data(), out.size());
    }

private:
    template <class Function, class Query>
    Result<> answer(Function function, Span<Query> queries, Span<Hit> hits) const {
        if (queries.size() != hits.size()) return {SINEW_ERROR_INVALID_ARGUMENT, "queries and hits differ in length"};
        return function(handle(), queries.data(), queries.size(), hits.data());
    }
};

// ---- The library

struct LiveCounts {
    uint32_t solvers;
    uint32_t blueprints;
    uint32_t geometries;
};

/// "major.minor.patch".
inline const char* version() { return sinew_version(); }
/// Call it first: it fails if the library does not fit this header.
inline Result<> check_abi() { return sinew_check_abi(SINEW_ABI_VERSION); }
/// Destroys every solver, blueprint and geometry and joins every thread. The library stays usable.
inline Result<> shutdown() { return sinew_shutdown(); }
/// What has not been destroyed, for leak reports.
inline Result<LiveCounts> count_live() {
    LiveCounts live{};
    const SinewResult code = sinew_count_live(&live.solvers, &live.blueprints, &live.geometries);
    return {code, live};
}

} // namespace sinew

#endif
