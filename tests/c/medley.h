/* A scene that takes every path of a step: both layouts, an island large enough to split, every kind of
 * constraint and evaluation, every simple shape and a mesh, attachments, a stitch, actors that touch, a body
 * with mass, forces and a moving frame. */
#ifndef MEDLEY_H
#define MEDLEY_H

#include "build.h"

typedef struct {
    uint64_t hash;
    SinewStepStats stats;
    /* m: a free particle's x, which comes from `drift` alone. */
    float drifted;
    /* Over all steps: contacts that began between actors and with the mesh. */
    uint32_t actor_contacts, mesh_contacts;
    /* N s: the upward impulse on the body with mass, over all steps. */
    float support;
} Outcome;

/* Builds the scene, runs it and destroys it. `drift` is gravity's x, and the x of a cloud's positions and
 * velocities. */
Outcome run_medley(SinewSolverDef def, float drift);

#endif
