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
 * Not in this version.
 */
#define SINEW_ACTOR_SELF_COLLIDE 1

/**
 * Not in this version.
 */
#define SINEW_ACTOR_COLLIDE_WITH_ACTORS 2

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
 * Has a `radius` and a `half_height`, and lies along its own y.
 */
#define SINEW_SHAPE_CAPSULE 2

/**
 * Has `half_extents`.
 */
#define SINEW_SHAPE_BOX 3

/**
 * Not in this version.
 */
#define SINEW_SHAPE_MESH 4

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
 * Rises whenever a program built against an older header could go wrong with this library.
 */
#define SINEW_ABI_VERSION 1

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
 * An instance of a blueprint, whose shape is mirrored, then scaled, then posed.
 */
typedef struct SinewActorDef {
    /**
     * Set by `sinew_actor_def_init`.
     */
    uint32_t struct_size;
    /**
     * `SINEW_ACTOR_*` bits. 0: in this version actors touch only colliders.
     */
    uint32_t flags;
    struct SinewBlueprint blueprint;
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
     * The coefficient of sliding friction; default 0.5. A contact takes the mean of its two sides.
     */
    float friction;
    /**
     * The coefficient at rest, at least `friction`. Negative (default) means the same as `friction`.
     */
    float static_friction;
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
} SinewActorInfo;

/**
 * Stands for one of the host's transforms. Colliders and attachments hang on it.
 */
typedef struct SinewBody {
    /**
     * Opaque; zero is "none".
     */
    uint64_t bits;
} SinewBody;

/**
 * Holds particles where they now are, relative to a body. They follow it exactly, and ignore colliders.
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
     * Actor indices. They may repeat, but none may be held by another attachment.
     */
    const uint32_t *particles;
    /**
     * Null.
     */
    const void *reserved;
} SinewAttachmentDef;

/**
 * Carries some of an actor's particles along with a body.
 */
typedef struct SinewAttachment {
    /**
     * Opaque; zero is "none".
     */
    uint64_t bits;
} SinewAttachment;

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
 * A body. In this version it has no mass: only the host moves it.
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
     * kg. 0.
     */
    float mass;
    /**
     * kg m^2: principal moments. 0.
     */
    struct SinewVec3 inertia;
    /**
     * The centre of mass and principal axes, on the body. Identity.
     */
    struct SinewPose mass_frame;
    /**
     * 1 (default) or 0; neither moves a body without mass.
     */
    float gravity_scale;
} SinewBodyDef;

/**
 * A solid that every actor of the solver feels.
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
     * Empty.
     */
    struct SinewMesh mesh;
    /**
     * On the body; default identity.
     */
    struct SinewPose pose;
    /**
     * m; default 0.5.
     */
    float radius;
    /**
     * m, without the caps; default 0.5.
     */
    float half_height;
    /**
     * m; default 0.5 each.
     */
    struct SinewVec3 half_extents;
    /**
     * The coefficient of sliding friction; default 0.5. A contact takes the mean of its two sides.
     */
    float friction;
    /**
     * The coefficient at rest, at least `friction`. Negative (default) means the same as `friction`.
     */
    float static_friction;
} SinewColliderDef;

/**
 * A solid shape that particles cannot enter.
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
     * m/s: how fast a particle that starts inside a collider is moved out. Default 2.
     */
    float escape_speed;
    /**
     * m/s. 0: this version has no sleeping.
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
    uint32_t attachment_count;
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
     * Before the substeps: tethers, the broad phase's tree, attachments and layout.
     */
    float prepare_ms;
    /**
     * The substeps.
     */
    float simulate_ms;
    /**
     * After the substeps.
     */
    float finish_ms;
    /**
     * Integration and contacts, summed over threads. This and the next four are 0 unless `profile` is set.
     */
    float particle_ms;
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
} SinewStepStats;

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
 * Removes a body with its colliders and attachments.
 */
SinewResult sinew_body_destroy(struct SinewBody body);

/**
 * Sets the pose that each body reaches by the next step's end. It sweeps there from its present one, along a
 * line and turning the short way, and then stands still until it is moved again.
 */
SinewResult sinew_bodies_move(const struct SinewBody *bodies, const struct SinewPose *poses, uint32_t count);

/**
 * Puts each body at a pose at once, with no sweep. Its attached particles jump there at the next step. If nothing
 * that stayed holds their actor, all of the actor jumps with them, and keeps its motion.
 */
SinewResult sinew_bodies_teleport(const struct SinewBody *bodies, const struct SinewPose *poses, uint32_t count);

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
 * Counts the solvers and blueprint handles that have not been destroyed, for leak reports.
 */
SinewResult sinew_count_live(uint32_t *solvers, uint32_t *blueprints);

/**
 * Destroys every solver and blueprint and joins every thread. It may be repeated, and the library stays usable;
 * old handles stay dead.
 */
SinewResult sinew_shutdown(void);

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
 * Writes a `SINEW_CHANNEL_*` of `count` particles, from actor index `first` on.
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
 * Advances the solver by `dt` seconds, 60 at most. Zero, or anything under 1e-9, changes nothing.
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
