/* The C host of the scenes that rust/scene.rs writes. Any failure ends the process. */
#ifndef SCENE_H
#define SCENE_H

#include <sinew.h>

#ifdef __cplusplus
extern "C" {
#endif

/* As in rust/props.rs. */
#define BALL_MASS 0.5f
#define BALL_RADIUS 0.08f
enum { GROUND_ID = 7, MOST_EVENTS = 64 };

/* A scene's file. It stays loaded. */
typedef struct Script {
    const uint32_t *substeps, *indices, *pins;
    const SinewVec3 *positions;
    const SinewPose *capsule_poses, *places, *track;
    const float *radii, *half_heights;
    uint32_t vertex_count, index_count, pin_count, capsule_count, actor_count, frame_count;
    /* The props. Only the yard has any: a cover and a ball for each actor. */
    const SinewVec3 *ground_positions, *eyes;
    const uint32_t *ground_indices, *seam;
    const SinewPose *covers;
    const SinewBodyState *states;
    uint32_t ground_vertex_count, ground_index_count, cover_count, eye_count;
} Script;

/* What a frame gives the props and reads back. */
typedef struct Props {
    SinewBody *balls;
    /* Every ball's state, frame after frame. */
    const SinewBodyState *states;
    SinewImpulse *impulses;
    SinewEvent *events;
    SinewRay *rays;
    SinewHit *hits;
    uint32_t ball_count, ray_count;
} Props;

/* All that a frame needs, whichever language made it. */
typedef struct Stage {
    SinewSolver solver;
    SinewBody *bodies;
    SinewActor *actors;
    /* Every body's pose, frame after frame. */
    const SinewPose *track;
    /* Every actor's vertices. */
    SinewVec3 *vertices;
    uint32_t actor_count, frame_count, vertex_count;
    Props props;
} Stage;

Script script_load(const char *path);
Stage stage_create(const Script *script, uint32_t worker_count);
/* Frees only the host's arrays. */
void stage_free(Stage *stage);
/* Moves the bodies, steps, and reads the vertices. With props it also sets states, reads impulses and events, and
 * casts rays. Returns the number of events. */
uint32_t stage_play(const Stage *stage, uint32_t frame);
/* A sum over what the last frame read back of the props. */
uint64_t stage_tally(const Stage *stage, uint32_t event_count);
/* Prints the state hash, the sum of the vertices' bits, and the sum of every frame's tally. */
void stage_print(const Stage *stage, uint64_t tally);

#ifdef __cplusplus
}
#endif

#endif
