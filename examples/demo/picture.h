/* Draws a side view of the demo as SVG. Coordinates are metres, with y up and z toward the viewer. */
#ifndef PICTURE_H
#define PICTURE_H

#include <stdbool.h>

#include "sinew.h"

typedef struct {
    float red, green, blue;
} Colour;

/* Starts the file with the sky and the ground. Both return false if the file could not be written. */
bool picture_open(const char *path);
bool picture_close(void);

void picture_line(const SinewVec3 *points, int count, float width, Colour colour, float opacity);
void picture_ball(SinewVec3 centre, float radius, Colour colour, float opacity);
void picture_caption(float x, const char *text);

/* Lit triangles, the farthest first; `colours` has one for each. */
void picture_mesh(const SinewVec3 *vertices, const SinewVec3 *normals, const uint32_t *indices,
                  const Colour *colours, int triangle_count);

#endif
