/* Shorthand for building scenes. Every call in it is checked. */
#ifndef BUILD_H
#define BUILD_H

#include "check.h"

#define DT (1.0f / 60)

/* Declares a def or info struct and passes it to its _init function. */
#define INIT(Type, name, init) \
    Type name;                 \
    OK(init(&name, sizeof name))

/* A tetrahedron whose first particle is pinned, with two constraints of each kind. */
extern const SinewVec3 TETRAHEDRON_POSITIONS[4];
extern const float TETRAHEDRON_INVERSE_MASSES[4];
extern const SinewConstraint TETRAHEDRON_CONSTRAINTS[8];
SinewCustomDef tetrahedron_def(void);

/* A level square of side x side vertices, 1 m wide. Its arrays last until the next call; side is 64 at most.
 */
SinewMesh sheet(uint32_t side);

SinewPose at(float x, float y, float z);

SinewSolver new_solver(uint32_t worker_count);
SinewBlueprint new_cloth(SinewMesh mesh);
SinewBlueprint new_custom(SinewCustomDef def);
/* Up to 1,000 free particles and no constraints. */
SinewBlueprint new_dust(const SinewVec3 *positions, uint32_t count);
SinewActor new_actor(SinewSolver solver, SinewBlueprint blueprint, SinewPose pose);
SinewBody new_body(SinewSolver solver, SinewPose pose);
/* A body with mass, which particles cannot turn. */
SinewBody new_weight(SinewSolver solver, SinewPose pose, float mass);
SinewGeometry new_geometry(SinewGeometryDef def);
SinewGeometry new_mesh_geometry(SinewMesh mesh);
SinewCollider new_geometry_collider(SinewSolver solver, SinewGeometry geometry, SinewPose pose);
/* Of the default size, 1 m across. */
SinewCollider new_collider(SinewSolver solver, SinewBody body, uint32_t shape, SinewPose pose);
SinewAttachment new_attachment(SinewActor actor, SinewBody body, uint32_t particle);

bool is_writable(uint32_t channel);

void run(SinewSolver solver, int steps);
uint64_t hash_of(SinewSolver solver);
/* The first particle's value in a channel of vectors, for an actor of up to 1,000 particles. */
SinewVec3 first_value(SinewActor actor, uint32_t channel);

#endif
