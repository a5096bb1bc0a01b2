#include "build.h"

enum { LARGEST_SIDE = 64, MOST_PARTICLES = 1000 };

const SinewVec3 TETRAHEDRON_POSITIONS[4] = {{0, 0, 0}, {0.2f, 0, 0}, {0, 0.2f, 0}, {0, 0, 0.2f}};
const float TETRAHEDRON_INVERSE_MASSES[4] = {0, 1, 2, 3};
const SinewConstraint TETRAHEDRON_CONSTRAINTS[8] = {
    {SINEW_CONSTRAINT_DISTANCE, {0, 1}, 0, 0, 0},
    {SINEW_CONSTRAINT_DISTANCE, {1, 2}, 1e-3f, 0, 0},
    {SINEW_CONSTRAINT_TETHER, {0, 2}, 0, 0, 0},
    {SINEW_CONSTRAINT_TETHER, {0, 3}, 1e-3f, 0, 0},
    {SINEW_CONSTRAINT_BEND, {0, 1, 2, 3}, 0.1f, 0, 0},
    {SINEW_CONSTRAINT_BEND, {2, 3, 0, 1}, 1, 0, 0},
    {SINEW_CONSTRAINT_VOLUME, {0, 1, 2, 3}, 1e-8f, 0, 0},
    {SINEW_CONSTRAINT_VOLUME, {1, 0, 2, 3}, 1e-6f, 0, 0},
};

SinewCustomDef tetrahedron_def(void) {
    INIT(SinewCustomDef, def, sinew_custom_def_init);
    def.particle_count = LENGTH(TETRAHEDRON_POSITIONS);
    def.positions = TETRAHEDRON_POSITIONS;
    def.inverse_masses = TETRAHEDRON_INVERSE_MASSES;
    def.constraint_count = LENGTH(TETRAHEDRON_CONSTRAINTS);
    def.constraints = TETRAHEDRON_CONSTRAINTS;
    return def;
}

SinewMesh sheet(uint32_t side) {
    static SinewVec3 positions[LARGEST_SIDE * LARGEST_SIDE];
    static uint32_t indices[6 * LARGEST_SIDE * LARGEST_SIDE];
    SinewMesh mesh = {.positions = positions, .indices = indices, .vertex_count = side * side};
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t column = i % side, row = i / side;
        positions[i] = (SinewVec3){(float)column / (float)(side - 1), 0, (float)row / (float)(side - 1)};
        if (column == side - 1 || row == side - 1) continue;
        const uint32_t corners[] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
        for (size_t corner = 0; corner < LENGTH(corners); corner++)
            indices[mesh.index_count++] = corners[corner];
    }
    return mesh;
}

SinewPose at(float x, float y, float z) { return (SinewPose){{x, y, z}, {0, 0, 0, 1}}; }

SinewSolver new_solver(uint32_t worker_count) {
    SinewSolver solver = {0};
    INIT(SinewSolverDef, def, sinew_solver_def_init);
    def.worker_count = worker_count;
    OK(sinew_solver_create(&def, &solver));
    return solver;
}

SinewBlueprint new_cloth(SinewMesh mesh) {
    SinewBlueprint blueprint = {0};
    INIT(SinewClothDef, def, sinew_cloth_def_init);
    def.mesh = mesh;
    OK(sinew_blueprint_create_cloth(&def, &blueprint));
    return blueprint;
}

SinewBlueprint new_custom(SinewCustomDef def) {
    SinewBlueprint blueprint = {0};
    OK(sinew_blueprint_create_custom(&def, &blueprint));
    return blueprint;
}

SinewBlueprint new_dust(const SinewVec3 *positions, uint32_t count) {
    float inverse_masses[MOST_PARTICLES];
    for (uint32_t i = 0; i < count; i++) inverse_masses[i] = 1;
    INIT(SinewCustomDef, def, sinew_custom_def_init);
    def.particle_count = count;
    def.positions = positions;
    def.inverse_masses = inverse_masses;
    return new_custom(def);
}

SinewActor new_actor(SinewSolver solver, SinewBlueprint blueprint, SinewPose pose) {
    SinewActor actor = {0};
    INIT(SinewActorDef, def, sinew_actor_def_init);
    def.blueprint = blueprint;
    def.pose = pose;
    OK(sinew_actor_create(solver, &def, &actor));
    return actor;
}

SinewBody new_body(SinewSolver solver, SinewPose pose) { return new_weight(solver, pose, 0); }

SinewBody new_weight(SinewSolver solver, SinewPose pose, float mass) {
    SinewBody body = {0};
    INIT(SinewBodyDef, def, sinew_body_def_init);
    def.pose = pose;
    def.mass = mass;
    OK(sinew_body_create(solver, &def, &body));
    return body;
}

SinewGeometry new_geometry(SinewGeometryDef def) {
    SinewGeometry geometry = {0};
    OK(sinew_geometry_create(&def, &geometry));
    return geometry;
}

SinewGeometry new_mesh_geometry(SinewMesh mesh) {
    INIT(SinewGeometryDef, def, sinew_geometry_def_init);
    def.mesh = mesh;
    return new_geometry(def);
}

SinewCollider new_geometry_collider(SinewSolver solver, SinewGeometry geometry, SinewPose pose) {
    SinewCollider collider = {0};
    INIT(SinewColliderDef, def, sinew_collider_def_init);
    def.shape = SINEW_SHAPE_GEOMETRY;
    def.geometry = geometry;
    def.pose = pose;
    OK(sinew_collider_create(solver, &def, &collider));
    return collider;
}

SinewCollider new_collider(SinewSolver solver, SinewBody body, uint32_t shape, SinewPose pose) {
    SinewCollider collider = {0};
    INIT(SinewColliderDef, def, sinew_collider_def_init);
    def.body = body;
    def.shape = shape;
    def.pose = pose;
    OK(sinew_collider_create(solver, &def, &collider));
    return collider;
}

SinewAttachment new_attachment(SinewActor actor, SinewBody body, uint32_t particle) {
    SinewAttachment attachment = {0};
    INIT(SinewAttachmentDef, def, sinew_attachment_def_init);
    def.actor = actor;
    def.body = body;
    def.particles = &particle;
    def.particle_count = 1;
    OK(sinew_attachment_create(&def, &attachment));
    return attachment;
}

bool is_writable(uint32_t channel) {
    return channel != SINEW_CHANNEL_ACTIVE && channel != SINEW_CHANNEL_SOLVER_INDEX;
}

void run(SinewSolver solver, int steps) {
    const float dt = DT;
    for (int i = 0; i < steps; i++) OK(sinew_solver_step(solver, dt));
}

uint64_t hash_of(SinewSolver solver) {
    uint64_t hash = 0;
    OK(sinew_solver_state_hash(solver, &hash));
    return hash;
}

SinewVec3 first_value(SinewActor actor, uint32_t channel) {
    SinewVec3 values[MOST_PARTICLES] = {{0, 0, 0}};
    uint32_t count;
    OK(sinew_actor_read(actor, channel, values, 0, MOST_PARTICLES, &count));
    return values[0];
}
