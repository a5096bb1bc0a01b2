// Builds a scene in Jolt and steps it on the calling thread. ffi.rs declares the other side.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "heap.h"

using namespace JPH;

namespace ffi {

template <class T>
struct Slice {
    const T* data;
    size_t size;

    const T* begin() const { return data; }
    const T* end() const { return data + size; }
};

struct Template {
    Slice<Float3> positions;
    Slice<float> inverse_masses;
    Slice<std::array<uint32, 3>> triangles;
    Slice<std::array<uint32, 2>> edges;
    Slice<std::array<uint32, 4>> bends;
    Slice<std::array<uint32, 2>> tethers;
    float edge_compliance;
    float bend_compliance;
};

struct Instance {
    size_t template_index;
    Float3 position;
};

enum class ShapeKind : uint32 { Plane, Sphere, Capsule, Box };

struct Obstacle {
    ShapeKind kind;
    Float3 size;
    Float3 position;
    Float4 rotation;
};

struct Scene {
    Slice<Template> templates;
    Slice<Instance> instances;
    Slice<Obstacle> obstacles;
    Float3 gravity;
    float radius;
    float friction;
    uint32 substeps;
};

}  // namespace ffi

namespace {

// No rigid body moves, so contacts between them need only token room.
constexpr uint kMaxRigidContacts = 16;
constexpr uint kMaxJobs = 64;
constexpr size_t kScratchBytes = 16 << 20;

enum Layer : ObjectLayer { kObstacles, kSoftBodies, kLayerCount };

// Soft bodies query the obstacles' tree and never their own.
struct Layers final : BroadPhaseLayerInterface, ObjectVsBroadPhaseLayerFilter, ObjectLayerPairFilter {
    uint GetNumBroadPhaseLayers() const override { return kLayerCount; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override { return BroadPhaseLayer(layer); }
    bool ShouldCollide(ObjectLayer a, BroadPhaseLayer b) const override { return a != b.GetValue(); }
    bool ShouldCollide(ObjectLayer a, ObjectLayer b) const override { return a != b; }
};

void start_jolt() {
    heap::install();
    Factory::sInstance = new Factory;
    RegisterTypes();
}

Ref<SoftBodySharedSettings> make_settings(const ffi::Template& from) {
    Ref<SoftBodySharedSettings> to = new SoftBodySharedSettings;
    to->mVertices.reserve(from.positions.size);
    for (size_t i = 0; i < from.positions.size; ++i)
        to->mVertices.emplace_back(from.positions.data[i], Float3(0, 0, 0), from.inverse_masses.data[i]);
    to->mFaces.reserve(from.triangles.size);
    for (auto [a, b, c] : from.triangles) to->mFaces.emplace_back(a, b, c);
    to->mEdgeConstraints.reserve(from.edges.size);
    for (auto [a, b] : from.edges) to->mEdgeConstraints.emplace_back(a, b, from.edge_compliance);
    to->mDihedralBendConstraints.reserve(from.bends.size);
    for (auto [a, b, c, d] : from.bends)
        to->mDihedralBendConstraints.emplace_back(a, b, c, d, from.bend_compliance);
    to->mLRAConstraints.reserve(from.tethers.size);
    for (auto [anchor, particle] : from.tethers) to->mLRAConstraints.emplace_back(anchor, particle, 0.0f);

    to->CalculateEdgeLengths();
    to->CalculateBendConstraintConstants();
    to->CalculateLRALengths();
    to->Optimize();
    return to;
}

Ref<Shape> make_shape(const ffi::Obstacle& obstacle) {
    switch (obstacle.kind) {
        case ffi::ShapeKind::Plane: return new PlaneShape(Plane(Vec3::sAxisY(), 0.0f));
        case ffi::ShapeKind::Sphere: return new SphereShape(obstacle.size.x);
        case ffi::ShapeKind::Capsule: return new CapsuleShape(obstacle.size.y, obstacle.size.x);
        case ffi::ShapeKind::Box: return new BoxShape(Vec3(obstacle.size), 0.0f);
    }
    std::abort();
}

}  // namespace

class World {
public:
    explicit World(const ffi::Scene& scene) {
        const heap::Tally tally(heap_bytes_);
        jobs_.Init(kMaxJobs);
        system_.reset(new PhysicsSystem);
        const uint body_count = scene.instances.size + scene.obstacles.size;
        system_->Init(body_count, 1, kMaxRigidContacts, kMaxRigidContacts, layers_, layers_, layers_);
        system_->SetGravity(Vec3(scene.gravity));
        add_obstacles(scene);
        add_instances(scene);
        system_->OptimizeBroadPhase();
    }

    bool step(float dt) {
        const heap::Tally tally(heap_bytes_);
        return system_->Update(dt, 1, &scratch_, &jobs_) == EPhysicsUpdateError::None;
    }

    void read(size_t instance, Float3* positions) const {
        const Body& body = *soft_bodies_[instance];
        // Soft bodies are created unrotated and never turn.
        const Vec3 origin = body.GetCenterOfMassPosition();
        const auto* motion = static_cast<const SoftBodyMotionProperties*>(body.GetMotionProperties());
        for (const SoftBodyVertex& vertex : motion->GetVertices())
            (origin + vertex.mPosition).StoreFloat3(positions++);
    }

    size_t heap_bytes() const { return heap_bytes_; }

private:
    void add_obstacles(const ffi::Scene& scene) {
        Ref<Shape> shape;
        const ffi::Obstacle* last = nullptr;
        for (const ffi::Obstacle& obstacle : scene.obstacles) {
            // A run of equal obstacles shares one shape.
            if (last == nullptr || last->kind != obstacle.kind || last->size != obstacle.size)
                shape = make_shape(obstacle);
            last = &obstacle;
            const Quat rotation(Vec4::sLoadFloat4(&obstacle.rotation));
            BodyCreationSettings body(
                shape, Vec3(obstacle.position), rotation, EMotionType::Static, kObstacles);
            body.mFriction = scene.friction;
            system_->GetBodyInterfaceNoLock().CreateAndAddBody(body, EActivation::DontActivate);
        }
    }

    void add_instances(const ffi::Scene& scene) {
        std::vector<Ref<SoftBodySharedSettings>> settings;
        for (const ffi::Template& source : scene.templates) settings.push_back(make_settings(source));

        BodyInterface& bodies = system_->GetBodyInterfaceNoLock();
        for (const ffi::Instance& instance : scene.instances) {
            const auto& inverse_masses = scene.templates.data[instance.template_index].inverse_masses;
            const bool pinned = std::count(inverse_masses.begin(), inverse_masses.end(), 0.0f) > 0;
            SoftBodyCreationSettings body(
                settings[instance.template_index], Vec3(instance.position), Quat::sIdentity(), kSoftBodies);
            body.mNumIterations = scene.substeps;
            body.mLinearDamping = 0.0f;
            body.mFriction = scene.friction;
            body.mVertexRadius = scene.radius;
            body.mAllowSleeping = false;
            // Jolt advises against recentring a body that is attached to the world.
            body.mUpdatePosition = !pinned;
            soft_bodies_.push_back(bodies.CreateSoftBody(body));
            bodies.AddBody(soft_bodies_.back()->GetID(), EActivation::Activate);
        }
    }

    // Allocated before any tally starts, so that it is not counted.
    TempAllocatorImpl scratch_{kScratchBytes};
    std::ptrdiff_t heap_bytes_ = 0;
    Layers layers_;
    JobSystemSingleThreaded jobs_;
    std::unique_ptr<PhysicsSystem> system_;
    std::vector<const Body*> soft_bodies_;
};

extern "C" {

World* jolt_create(const ffi::Scene* scene) {
    static std::once_flag started;
    std::call_once(started, start_jolt);
    return new World(*scene);
}

void jolt_destroy(World* world) { delete world; }

bool jolt_step(World* world, float dt) { return world->step(dt); }

void jolt_read(const World* world, size_t instance, Float3* positions) { world->read(instance, positions); }

size_t jolt_heap_bytes(const World* world) { return world->heap_bytes(); }

}  // extern "C"
