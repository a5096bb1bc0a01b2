/* The rules that the refusals*.c files share, and the probes that refusals.c runs from the others. */
#ifndef REFUSALS_H
#define REFUSALS_H

#include <float.h>

#include "probe.h"

/* The limits on lengths and speeds, and on masses and material constants. */
#define EXTENT 1e9f
#define COEFFICIENT 1e12f
#define PI 3.14159265f
enum { MOST_PARTICLES = 1 << 22, MOST_CONSTRAINTS = 1 << 25, MOST_VERTICES = 3 << 22 };

#define LAST(array) (array)[LENGTH(array) - 1]
#define LIVE(kind) HANDLE(kind, a.live.kind)
#define FLAG(part) CHOICE(part, 1)
#define KIND(part) CHOICE(part, SINEW_CONSTRAINT_VOLUME)
#define CHANNEL CHOICE(a.channel, SINEW_CHANNEL_MATERIAL)
#define COUNT(part, most) (BAD(part, 0, INVALID_ARGUMENT), AT_MOST(part, most, LIMIT))
#define VECTOR(part) FLOATS(part, -EXTENT, EXTENT)
#define POSE(part) \
    (VECTOR((part).position), FLOATS((part).rotation, -FLT_MAX, FLT_MAX), BAD_FLOAT((part).rotation, 0))
/* A SinewMaterial, or a def that has its fields. */
#define MATERIAL(part)                                                                         \
    (FLOATS((part).friction, 0, 1e6f), FLOATS((part).static_friction, -1e6f, 1e6f),            \
     BAD_FLOAT((part).static_friction, (part).friction / 2), FLOATS((part).restitution, 0, 1), \
     FLOATS((part).stickiness, 0, EXTENT), FLOATS((part).stick_distance, 0, EXTENT),           \
     COMBINE((part).friction_combine), COMBINE((part).restitution_combine),                    \
     COMBINE((part).stickiness_combine))
#define COMBINE(part) CHOICE(part, SINEW_COMBINE_MAX)
#define STRIDE(part, size) (BAD(part, 1, INVALID_ARGUMENT), BAD(part, (size) - 1, INVALID_ARGUMENT))
/* An output: one value, a struct that has been through its _init function, and an array. */
#define OUT POINTER(a.out)
#define INFO(Type) (a.output.struct_size = sizeof(Type), OUT, SIZE(a.output.struct_size))
#define ARRAY(needed) (OUT, SHORT(a.capacity, needed), POINTER(a.count))
#define VECTORS (ARRAY(VERTICES), STRIDE(a.stride, sizeof(SinewVec3)))
/* Valid, but not made from a mesh. */
#define NO_MESH(part, handle) BAD(part, (handle).bits, INVALID_ARGUMENT)

/* A mesh over `a.vectors` and `a.indices`: its positions alone, and all of it. */
void mesh_positions(SinewMesh *mesh);
void whole_mesh(SinewMesh *mesh);

void probe_world(void);
void probe_queries(void);

#endif
