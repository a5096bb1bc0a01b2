#include "picture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 560, GROUND = 490, PIXELS_PER_METRE = 140 };

static FILE *file;

/* An oblique view, so that depth shows. */
static float across(SinewVec3 p) { return PIXELS_PER_METRE * (p.x - 0.2f * p.z); }
static float down(SinewVec3 p) { return GROUND - PIXELS_PER_METRE * (p.y - 0.3f * p.z); }

static void paint(const char *attribute, Colour colour, float light) {
    fprintf(file, " %s='#%02x%02x%02x'", attribute, (unsigned)fminf(255, 255 * colour.red * light),
            (unsigned)fminf(255, 255 * colour.green * light),
            (unsigned)fminf(255, 255 * colour.blue * light));
}

static void start_shape(const char *element, const SinewVec3 *points, int count) {
    fprintf(file, "<%s points='", element);
    for (int i = 0; i < count; i++) fprintf(file, "%.1f,%.1f ", across(points[i]), down(points[i]));
    fputc('\'', file);
}

bool picture_open(const char *path) {
    file = fopen(path, "w");
    if (!file) return false;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' stroke-linecap='round'"
            " stroke-width='0.6' stroke-linejoin='round' font-family='sans-serif' font-size='17'"
            " text-anchor='middle'>\n"
            "<linearGradient id='sky' x2='0' y2='1'><stop stop-color='#8fbde6'/>"
            "<stop offset='0.9' stop-color='#f7efe0'/></linearGradient>\n"
            "<rect width='100%%' height='100%%' fill='url(#sky)'/>\n"
            "<rect y='%d' width='100%%' height='100%%' fill='#4d6b50'/>\n",
            WIDTH, HEIGHT, GROUND - 12);
    return true;
}

bool picture_close(void) {
    bool written = fputs("</svg>\n", file) >= 0 && !ferror(file);
    return fclose(file) == 0 && written;
}

void picture_line(const SinewVec3 *points, int count, float width, Colour colour, float opacity) {
    start_shape("polyline", points, count);
    paint("stroke", colour, 1);
    fprintf(file, " fill='none' stroke-width='%.1f' opacity='%.2f'/>\n", width * PIXELS_PER_METRE, opacity);
}

void picture_ball(SinewVec3 centre, float radius, Colour colour, float opacity) {
    fprintf(file, "<circle cx='%.1f' cy='%.1f' r='%.1f'", across(centre), down(centre),
            radius * PIXELS_PER_METRE);
    paint("fill", colour, 1);
    fprintf(file, " opacity='%.2f'/>\n", opacity);
}

void picture_caption(float x, const char *text) {
    fprintf(file, "<text x='%.1f' y='%d' fill='#f7efe0'>%s</text>\n", x * PIXELS_PER_METRE, GROUND + 42,
            text);
}

typedef struct {
    SinewVec3 corners[3];
    Colour colour;
    float depth, light;
} Face;

static int farthest_first(const void *a, const void *b) {
    float difference = ((const Face *)a)->depth - ((const Face *)b)->depth;
    return (difference > 0) - (difference < 0);
}

void picture_mesh(const SinewVec3 *vertices, const SinewVec3 *normals, const uint32_t *indices,
                  const Colour *colours, int triangle_count) {
    Face faces[triangle_count];
    for (int i = 0; i < triangle_count; i++) {
        faces[i] = (Face){.colour = colours[i], .light = 0.45f};
        for (int corner = 0; corner < 3; corner++) {
            SinewVec3 p = vertices[indices[3 * i + corner]], n = normals[indices[3 * i + corner]];
            faces[i].corners[corner] = p;
            faces[i].depth += p.z + 0.2f * p.x + 0.3f * p.y;
            faces[i].light += 0.21f * fabsf(-0.48f * n.x + 0.36f * n.y + 0.8f * n.z);
        }
    }
    qsort(faces, (size_t)triangle_count, sizeof faces[0], farthest_first);
    for (int i = 0; i < triangle_count; i++) {
        start_shape("polygon", faces[i].corners, 3);
        paint("fill", faces[i].colour, faces[i].light);
        /* The outline hides the seams between faces. */
        paint("stroke", faces[i].colour, faces[i].light);
        fputs("/>\n", file);
    }
}
