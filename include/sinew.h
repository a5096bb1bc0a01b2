/* Sinew: one particle solver behind a C ABI. MIT or Apache-2.0.
 * Generated from src/ffi by `make header`; do not edit.
 *
 * - Units are SI. Positions are in the solver's frame. No axis is "up".
 * - A refused call changes nothing; sinew_last_error() says why it was refused.
 * - Pass a def, info, settings or stats struct to its _init function first, with its size.
 * - Inputs are copied before a call returns. A null array with count 0 is valid. Stride 0 means packed.
 * - A call that fills an array writes the number of values to `count`. With a null `out` and capacity 0 it
 *   does only that, and succeeds.
 * - Lengths, speeds and accelerations may be up to 1e9 in size, and material constants 1e12; see docs/limits.md.
 * - Any call may come from any thread. Calls on one solver queue; different solvers never wait for each other.
 */

#ifndef SINEW_H
#define SINEW_H

#include <stdint.h>

/**
 * It collides with itself, but for parts that overlap in its blueprint.
 */
#define SINEW_ACTOR_SELF_COLLIDE 1

/**
 * It collides with the other actors that have this bit.
 */
#define SINEW_ACTOR_COLLIDE_WITH_ACTORS 2

/**
 * Its edges and triangles collide too, with actors and colliders. Without it, a cloth uses them only against actors
 * that could otherwise pass between its particles.
 */
#define SINEW_ACTOR_SURFACE_CONTACT 4

/**
 * Only its particles ever collide, which is cheaper. Not with `SINEW_ACTOR_SURFACE_CONTACT`.
 */
#define SINEW_ACTOR_PARTICLE_CONTACT 8

/**
 * Its contacts with colliders and other actors make events.
 */
#define SINEW_ACTOR_REPORT_CONTACTS 16

/**
 * Negates the blueprint's x.
 */
#define SINEW_MIRROR_X 1

/**
 * Negates the blueprint's y.
 */
#define SINEW_MIRROR_Y 2

/**
 * Negates the blueprint's z.
 */
#define SINEW_MIRROR_Z 4

/**
 * Everything below its own y = 0.
 */
#define SINEW_SHAPE_PLANE 0

/**
 * Has a `radius`.
 */
#define SINEW_SHAPE_SPHERE 1

/**
 * Has a `radius`, a `top_radius` and a `half_height`, and lies along its own y.
 */
#define SINEW_SHAPE_CAPSULE 2

/**
 * Has `half_extents`.
 */
#define SINEW_SHAPE_BOX 3

/**
 * Has a `mesh` of its own, which blocks from both sides.
 */
#define SINEW_SHAPE_MESH 4

/**
 * Has a shared `geometry`.
 */
#define SINEW_SHAPE_GEOMETRY 5

/**
 * Swaps inside and outside, which makes a container. A mesh has neither.
 */
#define SINEW_COLLIDER_INVERTED 1

/**
 * It moves nothing, and reports the actors that enter and leave it.
 */
#define SINEW_COLLIDER_TRIGGER 2

/**
 * It blocks nothing, and the particles in it feel its `zone`. Not for a mesh or a geometry.
 */
#define SINEW_COLLIDER_ZONE 4

/**
 * Its contacts make events.
 */
#define SINEW_COLLIDER_REPORT_CONTACTS 8

/**
 * Two particles; holds their distance. Rest in m, compliance in m/N.
 */
#define SINEW_CONSTRAINT_DISTANCE 0

/**
 * An anchor and a particle; caps their distance, moving only the second. Rest in m, compliance in m/N.
 */
#define SINEW_CONSTRAINT_TETHER 1

/**
 * The two particles of an edge, then the two opposite it; holds the angle between the triangles. Rest in rad
 * from -pi to pi: 0 is flat, and positive folds toward (p1 - p0) x (p2 - p0). Compliance in rad/(N m).
 */
#define SINEW_CONSTRAINT_BEND 2

/**
 * A tetrahedron's four; holds its volume, (p1 - p0) x (p2 - p0) . (p3 - p0) / 6. Rest in m^3, compliance in m^3/Pa.
 */
#define SINEW_CONSTRAINT_VOLUME 3

/**
 * Each constraint sees the result of the one before. It converges fastest.
 */
#define SINEW_EVALUATION_SEQUENTIAL 0

/**
 * All see the same positions and their corrections are averaged. It is softer, and has no bias from their order.
 */
#define SINEW_EVALUATION_AVERAGED 1

/**
 * An actor began to touch a `collider` or an `other_actor`, and one of the two reports its contacts.
 */
#define SINEW_EVENT_CONTACT_BEGIN 0

/**
 * They no longer touch, or one was disabled or destroyed.
 */
#define SINEW_EVENT_CONTACT_END 1

/**
 * An actor's first particle entered a trigger, the `collider`, or passed through it.
 */
#define SINEW_EVENT_TRIGGER_BEGIN 2

/**
 * Its last left, or one of the two was disabled or destroyed.
 */
#define SINEW_EVENT_TRIGGER_END 3

/**
 * An `attachment` was overloaded, and has been destroyed.
 */
#define SINEW_EVENT_BREAK 4

/**
 * An actor went non-finite, and has been disabled.
 */
#define SINEW_EVENT_FAULT 5

/**
 * The triangles of `mesh`, with two sides and no inside.
 */
#define SINEW_GEOMETRY_MESH 0

/**
 * The solid convex hull of `mesh.positions`: 4 to 1,048,576 points, not all in a plane.
 */
#define SINEW_GEOMETRY_HULL 1

/**
 * Ground that is solid below `heights`, within its outline.
 */
#define SINEW_GEOMETRY_HEIGHT_FIELD 2

/**
 * The solid that `mesh` encloses, sampled on a grid. The mesh may be open, or cross itself.
 */
#define SINEW_GEOMETRY_DISTANCE_FIELD 3

/**
 * A height that removes the cells around its sample. It is -2^32, which is the same as a float and a double.
 */
#define SINEW_HEIGHT_HOLE -4294967296.0

/**
 * Rises whenever a program built against an older header could go wrong with this library.
 */
#define SINEW_ABI_VERSION 1

/**
 * Each collider's surface, with its scale and thickness: green for a solid, yellow for a trigger and cyan for a zone.
 * A plane is a patch 10 m wide and its normal. A distance field is its source mesh. A geometry of over 4,096
 * triangles is its sections by 12 planes across each axis.
 */
#define SINEW_LINES_COLLIDERS 1

/**
 * Distance constraints: from grey at rest to red at 10% longer and blue at 10% shorter, and dark when asleep.
 */
#define SINEW_LINES_DISTANCES 2

/**
 * Tethers, in violet. A cloth's follow its pins at the next step.
 */
#define SINEW_LINES_TETHERS 4

/**
 * A cross where each particle is held, and a line to the particle: orange, or magenta for a stitch.
 */
#define SINEW_LINES_ATTACHMENTS 8

/**
 * Each body's x, y and z, in red, green and blue, 0.2 m long. A body with mass is where its stand-in ended.
 */
#define SINEW_LINES_BODIES 16

/**
 * A red cross and 0.1 m of normal at the strongest contact of an actor with a collider or another actor, if the
 * collider is on a body or either reports its contacts.
 */
#define SINEW_LINES_CONTACTS 32

/**
 * All of them.
 */
#define SINEW_LINES_ALL 63

/**
 * The mean of the two sides' values. Where the sides ask for different ways, the higher number wins.
 */
#define SINEW_COMBINE_MEAN 0

/**
 * The smaller.
 */
#define SINEW_COMBINE_MIN 1

/**
 * Their product.
 */
#define SINEW_COMBINE_MULTIPLY 2

/**
 * The larger.
 */
#define SINEW_COMBINE_MAX 3

/**
 * `SinewVec3`, m. Writing moves a particle without giving it velocity; an attached one returns at the next step.
 */
#define SINEW_CHANNEL_POSITION 0

/**
 * `SinewVec3`, m/s. A step gives a pinned particle none, and an attached one its body's, and zeroes
 * components under 1e-9.
 */
#define SINEW_CHANNEL_VELOCITY 1

/**
 * `float`, 1/kg. Writing 0 pins.
 */
#define SINEW_CHANNEL_INVERSE_MASS 2

/**
 * `float`, m.
 */
#define SINEW_CHANNEL_RADIUS 3

/**
 * `uint8_t`; read-only. 0 in gaps and for disabled actors.
 */
#define SINEW_CHANNEL_ACTIVE 4

/**
 * `uint32_t`; read-only, and for actors only.
 */
#define SINEW_CHANNEL_SOLVER_INDEX 5

/**
 * `SinewVec3`, N: an external force, which acts throughout the actor's next step and is then cleared.
 */
#define SINEW_CHANNEL_FORCE 6

/**
 * `SinewFilter`. An edge or a triangle has that of one of its particles.
 */
#define SINEW_CHANNEL_FILTER 7

/**
 * `SinewMaterial`. An edge or a triangle has that of one of its particles.
 */
#define SINEW_CHANNEL_MATERIAL 8

/**
 * Each particle's position.
 */
#define SINEW_DRAW_PARTICLES 0

/**
 * Each source vertex's position.
 */
#define SINEW_DRAW_VERTICES 1

/**
 * Each source vertex's unit normal, smooth across seams. It is on the side of (b - a) x (c - a) of most faces of
 * the source mesh, and stays on that side of the cloth under mirroring.
 */
#define SINEW_DRAW_NORMALS 2

/**
 * Steps on the processor.
 */
#define SINEW_BACKEND_CPU 0

/**
 * Not in this version.
 */
#define SINEW_BACKEND_GPU 1

/**
 * The widest instruction set that the processor has.
 */
#define SINEW_SIMD_AUTO 0

/**
 * Four lanes, which every processor has: SSE2, NEON or WebAssembly's.
 */
#define SINEW_SIMD_BASELINE 1

/**
 * Eight lanes.
 */
#define SINEW_SIMD_AVX2 2

/**
 * Sixteen lanes.
 */
#define SINEW_SIMD_AVX512 3

/**
 * Stands for "no particle" in an array of indices.
 */
#define SINEW_NO_PARTICLE 4294967295

/**
 * What a call returns: `SINEW_OK`, or why it was refused. A refused call changes nothing.
 */
typedef int32_t SinewResult;

/**
 * Immutable particles and constraints, shared by any number of actors in any solvers.
 */
typedef struct SinewBlueprint {
    /**
     * Opaque; zero is "none".
     */
    uint64_t bits;
} SinewBlueprint;

/**
 * A point or a direction.
 */
typedef struct SinewVec3 {
    float x;
    float y;
    float z;
} SinewVec3;

/**
 * A rotation; (0, 0, 0, 1) is none. It is normalised on the way in, and zero is refused.
 */
typedef struct SinewQuat {
    float x;
    float y;
    float z;
    float w;
} SinewQuat;

/**
 * A rotation followed by a translation.
 */
typedef struct SinewPose {
    /**
     * m.
     */
    struct SinewVec3 position;
    struct SinewQuat rotation;
} SinewPose;

/**
 * Two things meet only if each has a category that is in the other's mask. A zeroed one meets nothing.
 */
typedef struct SinewFilter {
    /**
     * One bit for each category that it is in; default 1.
     */
    uint32_t categories;
    /**
     * One bit for each category that it meets; default all.
     */
    uint32_t mask;
} SinewFilter;

/**
 * An instance of a blueprint, whose shape is mirrored, then scaled, then posed.
 */
typedef struct SinewActorDef {
    /**
     * Set by `sinew_actor_def_init`.
     */
    uint32_t struct_size;
    /**
     * `SINEW_ACTOR_*` bits; default `SINEW_ACTOR_COLLIDE_WITH_ACTORS`.
     */
    uint32_t flags;
    struct SinewBlueprint blueprint;
    /**
     * The host's own; events and queries carry it.
     */
    uint64_t user_id;
    /**
     * In the solver's frame; default identity.
     */
    struct SinewPose pose;
    /**
     * 1e-6 to 1e6; default 1. It scales the shape and the rest values. Material stays as the blueprint gives it:
     * radius, compliance, a cloth's mass for each m^2 and a custom blueprint's masses.
     */
    float scale;
    /**
     * `SINEW_MIRROR_*` bits; default 0.
     */
    uint32_t mirror;
    /**
     * Every particle's, until it is written.
     */
    struct SinewFilter filter;
    /**
     * This and the next seven are the fields of `SinewMaterial`, with its defaults.
     */
    float friction;
    float static_friction;
    float restitution;
    float stickiness;
    float stick_distance;
    /**
     * A `SINEW_COMBINE_*`.
     */
    uint32_t friction_combine;
    /**
     * A `SINEW_COMBINE_*`.
     */
    uint32_t restitution_combine;
    /**
     * A `SINEW_COMBINE_*`.
     */
    uint32_t stickiness_combine;
    /**
     * 0.
     */
    uint32_t reserved;
} SinewActorDef;

/**
 * Simulates the actors that are added to it.
 */
typedef struct SinewSolver {
    /**
     * Opaque; zero is "none".
     */
    uint64_t bits;
} SinewSolver;

/**
 * One instance of a blueprint in one solver.
 */
typedef struct SinewActor {
    /**
     * Opaque; zero is "none".
     */
    uint64_t bits;
} SinewActor;

/**
 * An actor's size and health.
 */
typedef struct SinewActorInfo {
    /**
     * Set by `sinew_actor_info_init`.
     */
    uint32_t struct_size;
    uint32_t particle_count;
    /**
     * Its source mesh's, or 0.
     */
    uint32_t vertex_count;
    /**
     * 1 or 0.
     */
    uint32_t enabled;
    /**
     * 1 if a step made it non-finite. It was put back where that step found it, at rest, and disabled.
     * Enabling it clears this.
     */
    uint32_t faulted;
    /**
     * 1 if it is a mirror image, so that the host must reverse its faces' winding to draw it.
     */
    uint32_t mirrored;
    /**
     * 1 if it has come to rest, so that steps pass it over.
     */
    uint32_t asleep;
    /**
     * `SINEW_ACTOR_*` bits.
     */
    uint32_t flags;
    uint64_t user_id;
} SinewActorInfo;

/**
 * Stands for one of the host's transforms or rigid bodies. Colliders and attachments hang on it.
 */
typedef struct SinewBody {
    /**
     * Opaque; zero is "none".
     */
    uint64_t bits;
} SinewBody;

/**
 * Holds particles where they now are, relative to a body. At the defaults, and if the body has no mass, they
 * follow it exactly and ignore colliders. Otherwise they pull on each other, and a particle ignores only its own body's
 * colliders, if it is held inside one.
 */
typedef struct SinewAttachmentDef {
    /**
     * Set by `sinew_attachment_def_init`.
     */
    uint32_t struct_size;
    /**
     * At least 1.
     */
    uint32_t particle_count;
    struct SinewActor actor;
    /**
     * In the actor's solver. None (default): the solver's frame.
     */
    struct SinewBody body;
    /**
     * The host's own; a break event carries it.
     */
    uint64_t user_id;
    /**
     * Actor indices, which may repeat. A particle can have only one attachment with no compliance and no `max_force`.
     */
    const uint32_t *particles;
    /**
     * Null.
     */
    const void *reserved;
    /**
     * m/N, of all the particles together; default 0.
     */
    float compliance;
    /**
     * N, shared evenly among the particles: it pulls no harder, and lets them lag. 0 (default) is no limit.
     */
    float max_force;
    /**
     * N: it is destroyed when its force over a step is more. 0 (default) is never.
     */
    float break_force;
    /**
     * 1: it also holds the particles that an edge joins to these, so that the actor keeps its direction and can twist
     * the body. Default 0.
     */
    uint32_t hold_orientation;
} SinewAttachmentDef;

/**
 * Joins some of an actor's particles to a body, or as a stitch to other particles.
 */
typedef struct SinewAttachment {
    /**
     * Opaque; zero is "none".
     */
    uint64_t bits;
} SinewAttachment;

/**
 * Pulls pairs of particles together. They do not collide with the actor that they are stitched to.
 */
typedef struct SinewStitchDef {
    /**
     * Set by `sinew_stitch_def_init`.
     */
    uint32_t struct_size;
    /**
     * At least 1.
     */
    uint32_t pair_count;
    struct SinewActor actor;
    /**
     * In the same solver; it may be the same actor.
     */
    struct SinewActor other_actor;
    /**
     * The host's own; a break event carries it.
     */
    uint64_t user_id;
    /**
     * An actor index of `actor` for each pair.
     */
    const uint32_t *particles;
    /**
     * An actor index of `other_actor` for each pair.
     */
    const uint32_t *other_particles;
    /**
     * This and the next two are as in `SinewAttachmentDef`.
     */
    float compliance;
    float max_force;
    float break_force;
    /**
     * 0.
     */
    uint32_t reserved;
} SinewStitchDef;

/**
 * One constraint. It crosses in packed arrays, so its size is frozen.
 */
typedef struct SinewConstraint {
    /**
     * A `SINEW_CONSTRAINT_*`.
     */
    uint32_t kind;
    /**
     * As many as the kind has, all different. The others mean nothing, and are read back as 0.
     */
    uint32_t particles[4];
    /**
     * The inverse of stiffness; 0 is rigid.
     */
    float compliance;
    /**
     * When a blueprint is created, 0 is taken from the positions.
     */
    float rest;
    /**
     * 0.
     */
    uint32_t reserved;
} SinewConstraint;

/**
 * Particles and constraints as given, and no others.
 */
typedef struct SinewCustomDef {
    /**
     * Set by `sinew_custom_def_init`.
     */
    uint32_t struct_size;
    /**
     * 1 to 4,194,304.
     */
    uint32_t particle_count;
    /**
     * m; one for each particle.
     */
    const struct SinewVec3 *positions;
    /**
     * 1/kg; one for each particle. 0 pins.
     */
    const float *inverse_masses;
    /**
     * On indices into `positions`, in any order.
     */
    const struct SinewConstraint *constraints;
    uint32_t constraint_count;
    /**
     * m: every particle's collision radius. Default 0.01.
     */
    float radius;
} SinewCustomDef;

/**
 * A host mesh as it is: split at seams, interleaved, unwelded.
 */
typedef struct SinewMesh {
    /**
     * Three floats for each vertex, in metres.
     */
    const void *positions;
    /**
     * Three for each triangle. Null with `index_count` 0 means 0, 1, 2, ...
     */
    const void *indices;
    uint32_t vertex_count;
    uint32_t index_count;
    /**
     * Bytes from one position to the next; 0 means packed.
     */
    uint32_t position_stride;
    /**
     * Bytes in an index, 2 or 4; 0 means 4.
     */
    uint32_t index_size;
} SinewMesh;

/**
 * Cloth whose rest shape is a mesh. Particles come in the order of their first source vertex.
 */
typedef struct SinewClothDef {
    /**
     * Set by `sinew_cloth_def_init`.
     */
    uint32_t struct_size;
    /**
     * 0.
     */
    uint32_t reserved;
    /**
     * Seams, soup, mixed winding, non-manifold edges and bad faces are all accepted.
     */
    struct SinewMesh mesh;
    /**
     * kg/m^2; default 0.2, a cotton shirt's.
     */
    float area_density;
    /**
     * m: twice the collision radius. Default 0.01.
     */
    float thickness;
    /**
     * m/N: the strain for each N/m of tension, whatever the resolution. 0 (default) is inextensible.
     */
    float stretch_compliance;
    /**
     * N m; default 1e-4, about denim's. 0 is limp, makes no bend constraints and is much faster.
     */
    float bend_stiffness;
    /**
     * In the mesh's units: vertices this close become one particle, and faces this thin are dropped.
     * 0 (default) is 1e-5 of the mesh's diagonal.
     */
    float weld_distance;
    /**
     * 1 (default): each particle is tethered to the nearest pinned or attached one, by distance along the cloth.
     */
    uint32_t tethers;
    /**
     * N/m: tethers leave room for the strain that this tension causes. Default 100.
     */
    float tether_tension;
    /**
     * 0.
     */
    uint32_t reserved2;
} SinewClothDef;

/**
 * A blueprint's size, and what was repaired in its mesh. Without a mesh, all from `vertex_count` on is 0.
 */
typedef struct SinewBlueprintInfo {
    /**
     * Set by `sinew_blueprint_info_init`.
     */
    uint32_t struct_size;
    uint32_t particle_count;
    /**
     * Of all kinds, less the tethers that follow an actor's pins.
     */
    uint32_t constraint_count;
    /**
     * The source mesh's.
     */
    uint32_t vertex_count;
    /**
     * The faces that were kept.
     */
    uint32_t triangle_count;
    /**
     * Parts that share no particle.
     */
    uint32_t piece_count;
    /**
     * Vertices that joined an earlier one's particle.
     */
    uint32_t welded_vertex_count;
    /**
     * Vertices that no kept face uses, and so have no particle.
     */
    uint32_t unused_vertex_count;
    /**
     * Faces dropped for having no area.
     */
    uint32_t degenerate_face_count;
    /**
     * Faces dropped for repeating another, in either winding.
     */
    uint32_t duplicate_face_count;
    /**
     * Faces turned to agree with their neighbours.
     */
    uint32_t flipped_face_count;
    /**
     * Edges with more than two faces. Each face is hinged to the next.
     */
    uint32_t non_manifold_edge_count;
} SinewBlueprintInfo;

/**
 * A body. Without mass only the host moves it; with mass, particles push it too.
 */
typedef struct SinewBodyDef {
    /**
     * Set by `sinew_body_def_init`.
     */
    uint32_t struct_size;
    /**
     * In the solver's frame; default identity.
     */
    struct SinewPose pose;
    /**
     * kg: 0 (default), or 1e-12 to 1e12.
     */
    float mass;
    /**
     * kg m^2: principal moments, in the same range. 0 (default) keeps particles from turning it about that axis.
     */
    struct SinewVec3 inertia;
    /**
     * The centre of mass and principal axes, on the body; default identity.
     */
    struct SinewPose mass_frame;
    /**
     * The share of the solver's gravity that the host gives it, if it has mass; default 1.
     */
    float gravity_scale;
} SinewBodyDef;

/**
 * A rigid body as the host has it, in the solver's frame.
 */
typedef struct SinewBodyState {
    struct SinewPose pose;
    /**
     * m/s, of the centre of mass.
     */
    struct SinewVec3 linear_velocity;
    /**
     * rad/s.
     */
    struct SinewVec3 angular_velocity;
} SinewBodyState;

/**
 * An impulse on a body, in the solver's frame.
 */
typedef struct SinewImpulse {
    /**
     * N s.
     */
    struct SinewVec3 linear;
    /**
     * N m s, about the centre of mass.
     */
    struct SinewVec3 angular;
} SinewImpulse;

/**
 * An immutable mesh, hull, height field or distance field, shared by any number of colliders in any solvers.
 */
typedef struct SinewGeometry {
    /**
     * Opaque; zero is "none".
     */
    uint64_t bits;
} SinewGeometry;

/**
 * The forces in a zone, which add up. Vectors are along the collider's own axes. All default to 0 but `drag`.
 */
typedef struct SinewZone {
    /**
     * m/s^2.
     */
    struct SinewVec3 acceleration;
    /**
     * m/s^2 away from its centre; negative attracts.
     */
    float radial;
    /**
     * m/s^2 around its y axis, from z toward x.
     */
    float vortex;
    /**
     * m/s: the velocity of its air.
     */
    struct SinewVec3 wind;
    /**
     * 1/s: the rate at which particles take on that velocity. Negative (default) means 5 with wind, and otherwise 0.
     */
    float drag;
    /**
     * m: the forces grow from nothing at its surface to their full strength at this depth.
     */
    float falloff;
} SinewZone;

/**
 * A solid, a trigger or a force zone, for the actors that its filter meets.
 */
typedef struct SinewColliderDef {
    /**
     * Set by `sinew_collider_def_init`.
     */
    uint32_t struct_size;
    /**
     * A `SINEW_SHAPE_*`; default `SINEW_SHAPE_PLANE`.
     */
    uint32_t shape;
    /**
     * None (default): fixed in the solver's frame.
     */
    struct SinewBody body;
    /**
     * For `SINEW_SHAPE_GEOMETRY` only.
     */
    struct SinewGeometry geometry;
    /**
     * The host's own; events carry it.
     */
    uint64_t user_id;
    /**
     * For `SINEW_SHAPE_MESH` only.
     */
    struct SinewMesh mesh;
    /**
     * On the body; default identity.
     */
    struct SinewPose pose;
    /**
     * Along its own axes, each 1e-6 to 1e6 in size; negative mirrors. Default 1 each. A radius takes the largest that
     * bears on it.
     */
    struct SinewVec3 scale;
    /**
     * m; default 0.5.
     */
    float radius;
    /**
     * m: a capsule's at its +y end. Negative (default) means the same as `radius`.
     */
    float top_radius;
    /**
     * m, without the caps; default 0.5.
     */
    float half_height;
    /**
     * m; default 0.5 each.
     */
    struct SinewVec3 half_extents;
    /**
     * m, unscaled: how far its surface is moved toward the particles, or if negative away from them. Default 0.
     */
    float thickness;
    /**
     * `SINEW_COLLIDER_*` bits; default 0.
     */
    uint32_t flags;
    struct SinewFilter filter;
    /**
     * This and the next seven are the fields of `SinewMaterial`, with its defaults.
     */
    float friction;
    float static_friction;
    float restitution;
    float stickiness;
    float stick_distance;
    /**
     * A `SINEW_COMBINE_*`.
     */
    uint32_t friction_combine;
    /**
     * A `SINEW_COMBINE_*`.
     */
    uint32_t restitution_combine;
    /**
     * A `SINEW_COMBINE_*`.
     */
    uint32_t stickiness_combine;
    /**
     * For `SINEW_COLLIDER_ZONE` only.
     */
    struct SinewZone zone;
} SinewColliderDef;

/**
 * A solid shape that particles cannot enter, a trigger or a force zone.
 */
typedef struct SinewCollider {
    /**
     * Opaque; zero is "none".
     */
    uint64_t bits;
} SinewCollider;

/**
 * How a solver treats one kind of constraint.
 */
typedef struct SinewConstraintSettings {
    /**
     * Set by `sinew_constraint_settings_init`.
     */
    uint32_t struct_size;
    /**
     * 1 (default) or 0.
     */
    uint32_t enabled;
    /**
     * Passes in each substep, 1 (default) to 1000; every second one runs backward. More substeps are usually the
     * better buy. Distance constraints get twice this many, unless they form only strands or one flat sheet.
     */
    uint32_t iterations;
    /**
     * A `SINEW_EVALUATION_*`; default `SINEW_EVALUATION_SEQUENTIAL`.
     */
    uint32_t evaluation;
    /**
     * Scales each correction, 0.01 to 1.99; default 1. Above 1 stiffens; above 4/3, rigid constraints shake.
     */
    float relaxation;
} SinewConstraintSettings;

/**
 * Something that happened to an actor. A handle that its kind does not name is none, and any may be dead by now.
 * An end and a fault have no particle, point, normal or impulse.
 */
typedef struct SinewEvent {
    /**
     * A `SINEW_EVENT_*`.
     */
    uint32_t kind;
    /**
     * The actor index of the particle that was hit hardest, entered or was attached; or `SINEW_NO_PARTICLE`.
     */
    uint32_t particle;
    struct SinewActor actor;
    struct SinewActor other_actor;
    struct SinewCollider collider;
    struct SinewAttachment attachment;
    /**
     * The actor's.
     */
    uint64_t user_id;
    /**
     * That of the other actor, the collider or the attachment.
     */
    uint64_t other_user_id;
    /**
     * m, in the solver's frame.
     */
    struct SinewVec3 point;
    /**
     * Unit length, toward the actor; of a break, along the force.
     */
    struct SinewVec3 normal;
    /**
     * N s: all that the other gave the actor in the step.
     */
    struct SinewVec3 impulse;
    /**
     * 0.
     */
    uint32_t reserved;
} SinewEvent;

/**
 * A field that the kind does not use must keep its default, which is 0.
 */
typedef struct SinewGeometryDef {
    /**
     * Set by `sinew_geometry_def_init`.
     */
    uint32_t struct_size;
    /**
     * A `SINEW_GEOMETRY_*`; default `SINEW_GEOMETRY_MESH`.
     */
    uint32_t kind;
    /**
     * For all but a height field. A hull needs no faces, and holds every position, whether a face uses it or not.
     */
    struct SinewMesh mesh;
    /**
     * Sample (c, r) is `heights[r * columns + c]` and lies at (c, height, r); a collider's scale sets the
     * spacing. Each cell is split from (c + 1, r) to (c, r + 1).
     */
    const float *heights;
    /**
     * A height field's samples along x: 2 to 8,193.
     */
    uint32_t columns;
    /**
     * A height field's samples along z: 2 to 8,193.
     */
    uint32_t rows;
    /**
     * In the mesh's units: a distance field's spacing. Thinner parts are lost. 0 is 1/128 of the square root of
     * the mesh's area, or more if its box is large.
     */
    float cell_size;
    /**
     * 0.
     */
    uint32_t reserved;
} SinewGeometryDef;

/**
 * A line to draw. Its size is frozen.
 */
typedef struct SinewLine {
    /**
     * m, in the solver's frame.
     */
    struct SinewVec3 start;
    /**
     * m, in the solver's frame.
     */
    struct SinewVec3 end;
    /**
     * 0xRRGGBBAA, in sRGB.
     */
    uint32_t color;
    /**
     * One `SINEW_LINES_*` bit.
     */
    uint32_t kind;
} SinewLine;

/**
 * One of a solver's arrays, by solver index, with zeros in the gaps.
 */
typedef struct SinewView {
    /**
     * Read-only, and valid until the next call that changes the solver. Null if `count` is 0.
     */
    const void *data;
    uint32_t count;
    /**
     * Bytes from one value to the next.
     */
    uint32_t stride;
} SinewView;

/**
 * When and in which coordinates an actor is drawn: a point p of the solver's frame becomes
 * origin + p.x x_axis + p.y y_axis + p.z z_axis. The axes may scale, swap and mirror. Default identity.
 */
typedef struct SinewDrawDef {
    /**
     * Set by `sinew_draw_def_init`.
     */
    uint32_t struct_size;
    /**
     * 0 is the start of the last step, 1 (default) its end; up to 2 extrapolates.
     */
    float blend;
    struct SinewVec3 x_axis;
    struct SinewVec3 y_axis;
    struct SinewVec3 z_axis;
    struct SinewVec3 origin;
} SinewDrawDef;

/**
 * A ray, or with a radius a swept sphere, in the solver's frame. Its size is frozen.
 */
typedef struct SinewRay {
    /**
     * The one actor to look at; zero means all.
     */
    struct SinewActor actor;
    /**
     * It sees an element if this meets any of its particles. All zeros sees nothing.
     */
    struct SinewFilter filter;
    /**
     * m, up to 1e9 in size.
     */
    struct SinewVec3 origin;
    /**
     * Any finite length but zero.
     */
    struct SinewVec3 direction;
    /**
     * m, from 0 to infinity.
     */
    float max_distance;
    /**
     * m, from 0, which is thin, to 1e9.
     */
    float radius;
} SinewRay;

/**
 * A place on an actor: on its triangles if it is a cloth, or else on its edges and loose particles, thickened by
 * the particles' radii. In a miss the particles are `SINEW_NO_PARTICLE` and all else is zero. Its size is frozen.
 */
typedef struct SinewHit {
    /**
     * Zero for a miss.
     */
    struct SinewActor actor;
    /**
     * The actor's.
     */
    uint64_t user_id;
    /**
     * m: how far a ray went, or how far a point is from the surface, which is negative inside.
     */
    float distance;
    /**
     * m, on the actor's surface, in the solver's frame.
     */
    struct SinewVec3 point;
    /**
     * Unit length, out of the actor.
     */
    struct SinewVec3 normal;
    /**
     * The actor indices of the triangle, edge or loose particle, and then `SINEW_NO_PARTICLE`.
     */
    uint32_t particles[3];
    /**
     * Each from 0 to 1, summing to 1. They blend the particles' positions to the place beneath `point`.
     */
    float weights[3];
    /**
     * 0.
     */
    uint32_t reserved;
} SinewHit;

/**
 * A point to find the nearest place to, in the solver's frame. Its size is frozen.
 */
typedef struct SinewPointQuery {
    /**
     * The one actor to look at; zero means all.
     */
    struct SinewActor actor;
    /**
     * It sees an element if this meets any of its particles. All zeros sees nothing.
     */
    struct SinewFilter filter;
    /**
     * m, up to 1e9 in size.
     */
    struct SinewVec3 point;
    /**
     * m, from 0 to infinity.
     */
    float max_distance;
} SinewPointQuery;

/**
 * The points within `radius` of a box: a sphere with no half extents, a capsule with one, and a sharp box with no
 * radius. Its size is frozen.
 */
typedef struct SinewRegion {
    /**
     * The one actor to look at; zero means all.
     */
    struct SinewActor actor;
    /**
     * It sees the particles that this meets. All zeros sees nothing.
     */
    struct SinewFilter filter;
    /**
     * Of the box's centre, in the solver's frame.
     */
    struct SinewPose pose;
    /**
     * m, each from 0 to 1e9.
     */
    struct SinewVec3 half_extents;
    /**
     * m, from 0 to 1e9.
     */
    float radius;
    /**
     * Must be 0.
     */
    uint32_t reserved;
} SinewRegion;

/**
 * A particle that touches a region. Its size is frozen.
 */
typedef struct SinewOverlap {
    /**
     * The particle's.
     */
    struct SinewActor actor;
    /**
     * The actor's.
     */
    uint64_t user_id;
    /**
     * The region's index in the call.
     */
    uint32_t query;
    /**
     * Its actor index.
     */
    uint32_t particle;
} SinewOverlap;

/**
 * A share of a step, for the host to call once with the `context` and `worker` that came with it.
 */
typedef void (*SinewTask)(void *context, uint32_t worker);

/**
 * Offers a task to the host's scheduler, and returns a ticket for `SinewFinishTask`. The task may run at once,
 * late, or on any thread: the step never waits for it to start.
 */
typedef void *(*SinewEnqueueTask)(SinewTask task, void *context, uint32_t worker, void *user);

/**
 * Returns when the ticket's task has ended, or will never run. It must not call into the same solver.
 * Both hooks are called on the stepping thread, in the default floating-point mode.
 */
typedef void (*SinewFinishTask)(void *ticket, void *user);

/**
 * A solver's parameters. All but `backend` and `simd` can be changed while it runs.
 */
typedef struct SinewSolverDef {
    /**
     * Set by `sinew_solver_def_init`.
     */
    uint32_t struct_size;
    /**
     * `SINEW_BACKEND_CPU`.
     */
    uint32_t backend;
    /**
     * With `finish_task`, runs the workers beyond the first on the host's threads, and the solver starts none.
     * Default null. A `worker_count` of 1 needs no task, nor does a small step.
     */
    SinewEnqueueTask enqueue_task;
    /**
     * See `enqueue_task`.
     */
    SinewFinishTask finish_task;
    /**
     * Passed to both hooks.
     */
    void *task_user;
    /**
     * Null.
     */
    void *reserved;
    /**
     * Threads that step, the caller included; 64 at most. 1 (default) starts no thread; 0 takes one for each
     * core, up to 8. Results do not depend on it.
     */
    uint32_t worker_count;
    /**
     * A `SINEW_SIMD_*`; default `SINEW_SIMD_AUTO`. Results do not depend on it.
     */
    uint32_t simd;
    /**
     * Slices of a step, 1 to 1000; default 10. Time grows with it, and stretch falls with its square.
     */
    uint32_t substeps;
    /**
     * Actors that bear a body far heavier than their particles take more, up to this; 1 to 1000, default 40. At or under
     * `substeps`, none do.
     */
    uint32_t max_substeps;
    /**
     * m/s^2; default (0, -9.81, 0).
     */
    struct SinewVec3 gravity;
    /**
     * 1: `gravity` is in the world, so it turns against the solver's pose. 0 (default): in the solver's frame.
     */
    uint32_t gravity_in_world;
    /**
     * 1/s: velocity decays as exp(-damping t). Default 0.1.
     */
    float damping;
    /**
     * m/s: no free particle is faster. Default 200.
     */
    float max_speed;
    /**
     * m/s: how fast things that start inside each other are moved apart, and the ends of a stitch together. Default 2.
     */
    float escape_speed;
    /**
     * m/s: actors that touch sleep when all their particles have been slower than this for half a second. Default
     * 0.02; 0 turns sleeping off.
     */
    float sleep_speed;
    /**
     * The share of the frame's linear acceleration that particles feel, 0 to 100. Default 1.
     */
    float linear_inertia_scale;
    /**
     * The share of its Euler, centrifugal and Coriolis forces that they feel, 0 to 100. Default 1.
     */
    float angular_inertia_scale;
    /**
     * 1: `SinewStepStats` also times each kind of kernel, which slows small actors. Default 0.
     */
    uint32_t profile;
    /**
     * 0.
     */
    uint32_t reserved2;
} SinewSolverDef;

/**
 * What a solver holds.
 */
typedef struct SinewSolverInfo {
    /**
     * Set by `sinew_solver_info_init`.
     */
    uint32_t struct_size;
    /**
     * Disabled ones included.
     */
    uint32_t actor_count;
    /**
     * The particles of enabled actors.
     */
    uint32_t active_particle_count;
    /**
     * The length of the solver's per-particle arrays, gaps included. It never shrinks.
     */
    uint32_t particle_capacity;
    uint32_t body_count;
    uint32_t collider_count;
    /**
     * Stitches included.
     */
    uint32_t attachment_count;
    uint32_t sleeping_actor_count;
    /**
     * The `SINEW_SIMD_*` in use.
     */
    uint32_t simd;
} SinewSolverInfo;

/**
 * Timings and counters of the last step.
 */
typedef struct SinewStepStats {
    /**
     * Set by `sinew_step_stats_init`.
     */
    uint32_t struct_size;
    /**
     * The threads that were asked to help, the caller included. A small step asks fewer than it may.
     */
    uint32_t worker_count;
    /**
     * Projections of a constraint, over all substeps and iterations.
     */
    uint64_t constraint_solves;
    /**
     * Contacts that acted, over all substeps, among actors and with bodies that have mass.
     */
    uint64_t contact_solves;
    /**
     * Sets of actors that were stepped as one task, or split across threads.
     */
    uint32_t island_count;
    /**
     * Those that were split.
     */
    uint32_t split_island_count;
    /**
     * Actors that shared SIMD lanes with others of their blueprint, which is the fast layout.
     */
    uint32_t lane_actor_count;
    /**
     * Actors that were stepped on their own.
     */
    uint32_t gathered_actor_count;
    /**
     * What the broad phase left: pairs of a collider and a tile of up to 512 particles.
     */
    uint32_t collider_pair_count;
    /**
     * Wall-clock ms: the sum of the next three.
     */
    float total_ms;
    /**
     * Before the substeps: tethers, the broad phase, islands, attachments and layout.
     */
    float prepare_ms;
    /**
     * The substeps.
     */
    float simulate_ms;
    /**
     * After the substeps: events and sleep.
     */
    float finish_ms;
    /**
     * Integration, colliders and zones, summed over threads. This and the next five are 0 unless `profile` is set.
     */
    float particle_ms;
    /**
     * Contacts among actors and with bodies that have mass, and attachments that give.
     */
    float contact_ms;
    /**
     * Distance constraints.
     */
    float distance_ms;
    /**
     * Tethers.
     */
    float tether_ms;
    /**
     * Bend constraints.
     */
    float bend_ms;
    /**
     * Volume constraints.
     */
    float volume_ms;
    /**
     * 0.
     */
    uint32_t reserved;
} SinewStepStats;

/**
 * How a particle or a collider behaves in a contact.
 */
typedef struct SinewMaterial {
    /**
     * The coefficient of sliding friction; default 0.5.
     */
    float friction;
    /**
     * The coefficient at rest, at least `friction`. Negative (default) means the same as `friction`.
     */
    float static_friction;
    /**
     * The share of its speed with which a hit at over 0.5 m/s bounces back, 0 (default) to 1.
     */
    float restitution;
    /**
     * m/s^2: how hard the sides are drawn together. Over 9.81, cloth hangs from a ceiling. Default 0.
     */
    float stickiness;
    /**
     * m: the gap across which its stickiness acts; default 0.002. A contact takes the longer.
     */
    float stick_distance;
    /**
     * A `SINEW_COMBINE_*` for both frictions; default `SINEW_COMBINE_MEAN`.
     */
    uint32_t friction_combine;
    /**
     * A `SINEW_COMBINE_*`; default `SINEW_COMBINE_MEAN`.
     */
    uint32_t restitution_combine;
    /**
     * A `SINEW_COMBINE_*`; default `SINEW_COMBINE_MEAN`.
     */
    uint32_t stickiness_combine;
} SinewMaterial;

/**
 * The call succeeded.
 */
#define SINEW_OK 0

/**
 * A pointer that may not be null was.
 */
#define SINEW_ERROR_NULL_POINTER 1

/**
 * A handle was zero, destroyed, never issued, of another kind or of another solver.
 */
#define SINEW_ERROR_INVALID_HANDLE 2

/**
 * A value was out of range, NaN or infinite.
 */
#define SINEW_ERROR_INVALID_ARGUMENT 3

/**
 * An output array was too short. The count that it needs was still written.
 */
#define SINEW_ERROR_BUFFER_TOO_SMALL 4

/**
 * A count was past a documented limit.
 */
#define SINEW_ERROR_LIMIT 5

/**
 * Reserved for saved data that is damaged.
 */
#define SINEW_ERROR_CORRUPT_DATA 6

/**
 * This library or this machine lacks what was asked for.
 */
#define SINEW_ERROR_UNSUPPORTED 7

/**
 * Reserved for an allocation that failed.
 */
#define SINEW_ERROR_OUT_OF_MEMORY 8

/**
 * Reserved for a solver that is stepping in the background.
 */
#define SINEW_ERROR_BUSY 9

/**
 * An internal fault. If it struck a solver, only destroying that solver still works.
 */
#define SINEW_ERROR_POISONED 10

/**
 * Reserved for a graphics device that was lost.
 */
#define SINEW_ERROR_DEVICE_LOST 11

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Sets the defaults. `size` is `sizeof(SinewActorDef)`.
 */
SinewResult sinew_actor_def_init(struct SinewActorDef *def, uint32_t size);

/**
 * Adds an actor, at rest. Each of its particles takes the lowest free solver index and keeps it.
 */
SinewResult sinew_actor_create(struct SinewSolver solver, const struct SinewActorDef *def, struct SinewActor *out);

/**
 * Removes an actor and its attachments. Its solver indices become gaps, which later actors fill.
 */
SinewResult sinew_actor_destroy(struct SinewActor actor);

/**
 * `enabled` is 1 or 0. A disabled actor is not simulated and its particles are not active, but it keeps its
 * state and solver indices, and can be read and written.
 */
SinewResult sinew_actor_set_enabled(struct SinewActor actor, uint32_t enabled);

/**
 * `flags` are `SINEW_ACTOR_*` bits.
 */
SinewResult sinew_actor_set_flags(struct SinewActor actor, uint32_t flags);

/**
 * Zeroes it. `size` is `sizeof(SinewActorInfo)`.
 */
SinewResult sinew_actor_info_init(struct SinewActorInfo *info, uint32_t size);

/**
 * Fills an initialised info.
 */
SinewResult sinew_actor_get_info(struct SinewActor actor, struct SinewActorInfo *info);

/**
 * Sets the defaults. `size` is `sizeof(SinewAttachmentDef)`.
 */
SinewResult sinew_attachment_def_init(struct SinewAttachmentDef *def, uint32_t size);

/**
 * Attaches particles. The attachment goes when its actor or its body does.
 */
SinewResult sinew_attachment_create(const struct SinewAttachmentDef *def, struct SinewAttachment *out);

/**
 * Sets the defaults. `size` is `sizeof(SinewStitchDef)`.
 */
SinewResult sinew_stitch_def_init(struct SinewStitchDef *def, uint32_t size);

/**
 * Stitches particles. A stitch is an attachment of `actor`; it goes when either actor does, and rests while either is
 * disabled.
 */
SinewResult sinew_stitch_create(const struct SinewStitchDef *def, struct SinewAttachment *out);

/**
 * Releases the particles, which keep their velocity.
 */
SinewResult sinew_attachment_destroy(struct SinewAttachment attachment);

/**
 * The force on the particles, as the mean of the last step: what carries their weight, accelerates them and
 * balances their constraints, tethers included.
 */
SinewResult sinew_attachment_get_force(struct SinewAttachment attachment, struct SinewVec3 *newtons);

/**
 * Sets the defaults. `size` is `sizeof(SinewCustomDef)`.
 */
SinewResult sinew_custom_def_init(struct SinewCustomDef *def, uint32_t size);

/**
 * Sets the defaults. `size` is `sizeof(SinewClothDef)`.
 */
SinewResult sinew_cloth_def_init(struct SinewClothDef *def, uint32_t size);

/**
 * Builds a blueprint from particles and constraints.
 */
SinewResult sinew_blueprint_create_custom(const struct SinewCustomDef *def, struct SinewBlueprint *out);

/**
 * Builds a cloth blueprint from a mesh. Nothing in it is pinned: pin or attach particles of each actor.
 */
SinewResult sinew_blueprint_create_cloth(const struct SinewClothDef *def, struct SinewBlueprint *out);

/**
 * Destroys the handle. The blueprint's actors live on.
 */
SinewResult sinew_blueprint_destroy(struct SinewBlueprint blueprint);

/**
 * Zeroes it. `size` is `sizeof(SinewBlueprintInfo)`.
 */
SinewResult sinew_blueprint_info_init(struct SinewBlueprintInfo *info, uint32_t size);

/**
 * Fills an initialised info.
 */
SinewResult sinew_blueprint_get_info(struct SinewBlueprint blueprint, struct SinewBlueprintInfo *info);

/**
 * For each source vertex of a cloth, its particle's actor index, or `SINEW_NO_PARTICLE`.
 */
SinewResult sinew_blueprint_read_vertex_map(struct SinewBlueprint blueprint,
                                            uint32_t *out,
                                            uint32_t capacity,
                                            uint32_t *count);

/**
 * A cloth's kept faces, wound alike: three actor indices each. `capacity` and `count` are in indices.
 */
SinewResult sinew_blueprint_read_triangles(struct SinewBlueprint blueprint,
                                           uint32_t *out,
                                           uint32_t capacity,
                                           uint32_t *count);

/**
 * Sets the defaults. `size` is `sizeof(SinewBodyDef)`.
 */
SinewResult sinew_body_def_init(struct SinewBodyDef *def, uint32_t size);

/**
 * Adds a body, standing still.
 */
SinewResult sinew_body_create(struct SinewSolver solver, const struct SinewBodyDef *def, struct SinewBody *out);

/**
 * Teleports a body to the def's pose, at rest, and gives it that mass or none. It keeps its colliders and attachments.
 */
SinewResult sinew_body_set_def(struct SinewBody body, const struct SinewBodyDef *def);

/**
 * Removes a body with its colliders and attachments.
 */
SinewResult sinew_body_destroy(struct SinewBody body);

/**
 * Sets the pose that each body without mass reaches by the next step's end. It sweeps there from its present one, along a
 * line and turning the short way, and then stands still until it is moved again.
 */
SinewResult sinew_bodies_move(const struct SinewBody *bodies,
                              const struct SinewPose *poses,
                              uint32_t count);

/**
 * Puts each body at a pose at once, with no sweep. If nothing that stayed holds an actor that is attached
 * to it, the actor jumps too at the next step, with what is stitched to it, and keeps its motion.
 */
SinewResult sinew_bodies_teleport(const struct SinewBody *bodies, const struct SinewPose *poses, uint32_t count);

/**
 * Gives the state of each body with mass at the next step's start, before that step's gravity. It holds until the next
 * call, so a body that the host has put to sleep needs none. During the step a stand-in falls under the solver's gravity,
 * unless the host has been holding it up, and feels the particles. Afterwards the host applies its own gravity and the
 * impulses, and then advances the body.
 */
SinewResult sinew_bodies_set_states(const struct SinewBody *bodies,
                                    const struct SinewBodyState *states,
                                    uint32_t count);

/**
 * What particles did to each body in the last step, by contacts and attachments; gravity is not in it. Bodies without
 * mass have impulses too. A sleeping actor goes on pressing as it did.
 */
SinewResult sinew_bodies_read_impulses(const struct SinewBody *bodies, struct SinewImpulse *out, uint32_t count);

/**
 * Sets the defaults. `size` is `sizeof(SinewColliderDef)`.
 */
SinewResult sinew_collider_def_init(struct SinewColliderDef *def, uint32_t size);

/**
 * Adds a collider.
 */
SinewResult sinew_collider_create(struct SinewSolver solver,
                                  const struct SinewColliderDef *def,
                                  struct SinewCollider *out);

/**
 * Changes everything about a collider, at once and with no sweep. Its handle stays, and so do its contacts.
 */
SinewResult sinew_collider_set_def(struct SinewCollider collider, const struct SinewColliderDef *def);

/**
 * Sets the vertices that a mesh collider sweeps to by the next step's end: three floats for each of its source mesh's,
 * before `scale`. A shared geometry is copied on the first call, so other colliders keep its shape.
 */
SinewResult sinew_collider_move_vertices(struct SinewCollider collider,
                                         const void *positions,
                                         uint32_t stride,
                                         uint32_t count);

/**
 * Removes a collider.
 */
SinewResult sinew_collider_destroy(struct SinewCollider collider);

/**
 * Sets the defaults. `size` is `sizeof(SinewConstraintSettings)`.
 */
SinewResult sinew_constraint_settings_init(struct SinewConstraintSettings *settings, uint32_t size);

/**
 * Fills initialised settings with the solver's, for a `SINEW_CONSTRAINT_*`.
 */
SinewResult sinew_solver_get_constraint_settings(struct SinewSolver solver,
                                                 uint32_t kind,
                                                 struct SinewConstraintSettings *settings);

/**
 * Changes how the solver treats a `SINEW_CONSTRAINT_*`, from its next step on.
 */
SinewResult sinew_solver_set_constraint_settings(struct SinewSolver solver,
                                                 uint32_t kind,
                                                 const struct SinewConstraintSettings *settings);

/**
 * The actor's own constraints of one kind, in the blueprint's order, their particles given as solver indices.
 */
SinewResult sinew_actor_read_constraints(struct SinewActor actor,
                                         uint32_t kind,
                                         struct SinewConstraint *out,
                                         uint32_t capacity,
                                         uint32_t *count);

/**
 * Writes back constraints that were read, from number `first` on, with a new `rest` or `compliance`; here a rest
 * of 0 is 0. Neither the blueprint nor a sibling changes. The actor no longer shares SIMD lanes. A cloth's
 * tethers are made anew whenever its pins or distance constraints change.
 */
SinewResult sinew_actor_write_constraints(struct SinewActor actor,
                                          uint32_t kind,
                                          uint32_t first,
                                          const struct SinewConstraint *constraints,
                                          uint32_t count);

/**
 * The events of the last call to `sinew_solver_step`, by actor in order of creation. Read them after every step.
 */
SinewResult sinew_solver_read_events(struct SinewSolver solver,
                                     struct SinewEvent *out,
                                     uint32_t capacity,
                                     uint32_t *count);

/**
 * Sets the defaults. `size` is `sizeof(SinewGeometryDef)`.
 */
SinewResult sinew_geometry_def_init(struct SinewGeometryDef *def, uint32_t size);

/**
 * Builds a geometry from a copy of the host's arrays, on the calling thread. No solver waits for it.
 */
SinewResult sinew_geometry_create(const struct SinewGeometryDef *def, struct SinewGeometry *out);

/**
 * Destroys the handle. The geometry's colliders live on.
 */
SinewResult sinew_geometry_destroy(struct SinewGeometry geometry);

/**
 * Three corners for each unscaled triangle, not in the source's order, and anticlockwise from outside a solid. A
 * distance field gives its mesh. `capacity` and `count` are in corners.
 */
SinewResult sinew_geometry_read_triangles(struct SinewGeometry geometry,
                                          struct SinewVec3 *out,
                                          uint32_t capacity,
                                          uint32_t *count);

/**
 * The library's version, as "major.minor.patch". Never null.
 */
const char *sinew_version(void);

/**
 * Pass `SINEW_ABI_VERSION`. Fails as unsupported if this library does not fit the header that it came from.
 */
SinewResult sinew_check_abi(uint32_t abi_version);

/**
 * This thread's last failure, naming the function, the argument and its value. Never null; empty before the
 * first failure, and valid until the next.
 */
const char *sinew_last_error(void);

/**
 * Counts the solvers and the blueprint and geometry handles that have not been destroyed, for leak reports.
 */
SinewResult sinew_count_live(uint32_t *solvers, uint32_t *blueprints, uint32_t *geometries);

/**
 * Destroys every solver, blueprint and geometry and joins every thread. It may be repeated, and the library
 * stays usable; old handles stay dead.
 */
SinewResult sinew_shutdown(void);

/**
 * The lines of the `SINEW_LINES_*` bits in `what`: by bit, and then by collider, actor or body in order of creation.
 * Disabled actors have none. A move that the next step will sweep does not show yet.
 */
SinewResult sinew_solver_read_debug_lines(struct SinewSolver solver,
                                          uint32_t what,
                                          struct SinewLine *out,
                                          uint32_t capacity,
                                          uint32_t *count);

/**
 * One value of a `SINEW_CHANNEL_*` for each particle, in actor order.
 */
SinewResult sinew_actor_read(struct SinewActor actor,
                             uint32_t channel,
                             void *out,
                             uint32_t stride,
                             uint32_t capacity,
                             uint32_t *count);

/**
 * Writes a `SINEW_CHANNEL_*` of `count` particles, from actor index `first` on, and wakes the actor.
 */
SinewResult sinew_actor_write(struct SinewActor actor,
                              uint32_t channel,
                              uint32_t first,
                              const void *values,
                              uint32_t stride,
                              uint32_t count);

/**
 * The solver's array of a `SINEW_CHANNEL_*`. The first call after a change fills it, in time that goes with
 * `particle_capacity`.
 */
SinewResult sinew_solver_view(struct SinewSolver solver, uint32_t channel, struct SinewView *out);

/**
 * The deformed source mesh of a cloth: one `SinewVec3` for each source vertex, in source order. A vertex that has
 * no particle is given the position of a neighbour's, or else the first.
 */
SinewResult sinew_actor_read_vertices(struct SinewActor actor,
                                      void *out,
                                      uint32_t stride,
                                      uint32_t capacity,
                                      uint32_t *count);

/**
 * Sets the defaults. `size` is `sizeof(SinewDrawDef)`.
 */
SinewResult sinew_draw_def_init(struct SinewDrawDef *def, uint32_t size);

/**
 * Reads a `SINEW_DRAW_*`, as one `SinewVec3` each, between the last two steps and in the host's coordinates.
 * A null `def` means the defaults.
 */
SinewResult sinew_actor_draw(struct SinewActor actor,
                             uint32_t what,
                             const struct SinewDrawDef *def,
                             void *out,
                             uint32_t stride,
                             uint32_t capacity,
                             uint32_t *count);

/**
 * Writes the first hit of each of `count` rays, at most 2^24, to `hits`. Cloth is hit from both sides. A ray that
 * starts inside an actor hits it at distance 0, at the place nearest its origin.
 */
SinewResult sinew_solver_cast_rays(struct SinewSolver solver,
                                   const struct SinewRay *rays,
                                   uint32_t count,
                                   struct SinewHit *hits);

/**
 * Writes the nearest place to each of `count` points, at most 2^24, to `hits`. For a point inside an actor, it is
 * on the element that the point is deepest in, and the distance is negative.
 */
SinewResult sinew_solver_find_nearest(struct SinewSolver solver,
                                      const struct SinewPointQuery *points,
                                      uint32_t count,
                                      struct SinewHit *hits);

/**
 * The particles, as balls, that touch each region: by region, then by actor in order of creation, then by actor
 * index. A call takes at most 2^24 regions, and finds at most 2^24 overlaps.
 */
SinewResult sinew_solver_find_overlaps(struct SinewSolver solver,
                                       const struct SinewRegion *regions,
                                       uint32_t region_count,
                                       struct SinewOverlap *out,
                                       uint32_t capacity,
                                       uint32_t *count);

/**
 * Sets the defaults. `size` is `sizeof(SinewSolverDef)`.
 */
SinewResult sinew_solver_def_init(struct SinewSolverDef *def, uint32_t size);

/**
 * Creates an empty solver, with its frame at the world's origin.
 */
SinewResult sinew_solver_create(const struct SinewSolverDef *def, struct SinewSolver *out);

/**
 * Destroys a solver with its actors, bodies, colliders and attachments, and joins its threads.
 */
SinewResult sinew_solver_destroy(struct SinewSolver solver);

/**
 * Fills an initialised def with the solver's present parameters.
 */
SinewResult sinew_solver_get_def(struct SinewSolver solver, struct SinewSolverDef *def);

/**
 * Changes a solver's parameters, from its next step on. `simd` must stay as it was.
 */
SinewResult sinew_solver_set_def(struct SinewSolver solver, const struct SinewSolverDef *def);

/**
 * Advances the solver by `dt` seconds, 60 at most. Zero, or anything under 1e-9, changes nothing and has no
 * events.
 */
SinewResult sinew_solver_step(struct SinewSolver solver, float dt);

/**
 * Sets the pose in the world that the solver's frame reaches by the next step's end. Particles stay in that
 * frame, and feel its acceleration and turning as forces.
 */
SinewResult sinew_solver_set_pose(struct SinewSolver solver, const struct SinewPose *world_pose);

/**
 * Puts the solver's frame at a pose at once, and particles feel nothing. Use it for the first pose too.
 */
SinewResult sinew_solver_teleport(struct SinewSolver solver, const struct SinewPose *world_pose);

/**
 * A hash of everything that decides the solver's future. The same calls give the same hash with any number of
 * threads and any instruction set.
 */
SinewResult sinew_solver_state_hash(struct SinewSolver solver, uint64_t *out);

/**
 * Zeroes it. `size` is `sizeof(SinewSolverInfo)`.
 */
SinewResult sinew_solver_info_init(struct SinewSolverInfo *info, uint32_t size);

/**
 * Fills an initialised info.
 */
SinewResult sinew_solver_get_info(struct SinewSolver solver, struct SinewSolverInfo *info);

/**
 * Zeroes it. `size` is `sizeof(SinewStepStats)`.
 */
SinewResult sinew_step_stats_init(struct SinewStepStats *stats, uint32_t size);

/**
 * Fills initialised stats; they are zero before the first step.
 */
SinewResult sinew_solver_get_stats(struct SinewSolver solver, struct SinewStepStats *stats);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SINEW_H */
