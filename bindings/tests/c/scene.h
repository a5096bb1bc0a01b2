/* The C host of the scenes that rust/scene.rs writes. Any failure ends the process. */
#ifndef SCENE_H
#define SCENE_H

#include <sinew.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A scene's file. It stays loaded. */
typedef struct Script {
    const uint32_t *substeps, *indices, *pins;
    const SinewVec3 *positions;
    const SinewPose *capsule_poses, *places, *track;
    const float *radii, *half_heights;
    uint32_t vertex_count, index_count, pin_count, capsule_count, actor_count, frame_count;
} Script;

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
} Stage;

Script script_load(const char *path);
Stage stage_create(const Script *script, uint32_t worker_count);
/* Frees only the host's arrays. */
void stage_free(Stage *stage);
/* Moves the bodies, steps, and reads the vertices. */
void stage_play(const Stage *stage, uint32_t frame);
/* Prints the state hash and the sum of the vertices' bits. */
void stage_print(const Stage *stage);

#ifdef __cplusplus
}
#endif

#endif
