/* Two running solvers, dead handles, and a valid argument for every parameter of every export. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "build.h"

/* The fixture's cloth is a sheet of SIDE x SIDE vertices. */
enum { SIDE = 3, VERTICES = SIDE * SIDE, INDICES = 6 * (SIDE - 1) * (SIDE - 1), ROOM = 64 };
/* The bodies or queries in a call; the live solver's last events; what `regions` find in it. */
enum { BATCH = 3, EVENTS = 2, OVERLAPS = BATCH * VERTICES };

/* One object of each kind. */
typedef struct {
    SinewSolver solver;
    SinewBlueprint blueprint;
    SinewActor actor;
    SinewBody body;
    SinewCollider collider;
    SinewAttachment attachment;
    SinewGeometry geometry;
} Objects;

/* Arguments, and all the memory that they point to, so one comparison shows that a call wrote nothing. */
typedef struct {
    Objects live, other;
    /* Destroyed one by one, with their solver, and by a shutdown. New objects have since taken their places.
     */
    Objects dead[3];
    SinewActor tetrahedron;
    /* A collider of the live geometry, which is the sheet. */
    SinewCollider skin;

    uint32_t abi_version, size, enabled, flags, kind, channel, what, first, length, stride, capacity;
    float dt;
    /* The pointer arguments: a def or other struct, two input arrays, and three outputs. */
    void *def, *in, *in2, *out, *count, *count2;

    SinewSolverDef solver_def;
    SinewCustomDef custom_def;
    SinewClothDef cloth_def;
    SinewActorDef actor_def;
    SinewBodyDef body_def;
    SinewColliderDef collider_def;
    SinewAttachmentDef attachment_def;
    SinewStitchDef stitch_def;
    SinewGeometryDef geometry_def;
    SinewDrawDef draw_def;
    SinewConstraintSettings settings;

    /* Each differs from what the solvers hold, so that a call which applied a part would change a hash. */
    SinewVec3 vectors[VERTICES];
    float scalars[VERTICES];
    uint32_t indices[INDICES], particles[3], other_particles[3];
    SinewMaterial materials[VERTICES];
    SinewConstraint constraints[LENGTH(TETRAHEDRON_CONSTRAINTS)];
    /* Without mass and with it. The first of each is the live solver's, and the rest the other's. */
    SinewBody bodies[BATCH], weights[BATCH];
    SinewPose poses[BATCH];
    SinewBodyState states[BATCH];

    /* Each finds the live actor. */
    SinewRay rays[BATCH];
    SinewPointQuery points[BATCH];
    SinewRegion regions[BATCH];

    /* Where `count` and `out` point, filled with a pattern. */
    uint32_t counted;
    union {
        uint32_t struct_size;
        uint64_t alignment;
        SinewConstraint room[ROOM];
    } output;
} Fixture;

extern Fixture a;

/* Shuts the library down and builds `a` anew. */
void fixture_reset(void);

/* What a host can learn of the library's state. */
typedef struct {
    uint64_t hashes[2];
    SinewSolverDef defs[2];
    SinewSolverInfo infos[2];
    uint32_t event_counts[2], solvers, blueprints, geometries;
    /* 0. States are compared as bytes, so none may be padding. */
    uint32_t filler;
} State;

State fixture_state(void);

#endif
