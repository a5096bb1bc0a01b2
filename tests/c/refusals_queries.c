/* Bad arguments for events and queries. With a batch's last query spoilt, its first must go unanswered. */
#include <math.h>

#include "refusals.h"

enum { MOST_QUERIES = 1 << 24 };

#define QUERIES(array)                                                                      \
    (a.length = LENGTH(array), AT_MOST(a.length, MOST_QUERIES, LIMIT), POINTS(a.in, array), \
     FIELDS(LAST(array)), OWN(actor, LAST(array).actor), ANY(LAST(array).filter))

static void rays(void) {
    SinewRay *ray = &LAST(a.rays);
    QUERIES(a.rays), VECTOR(ray->origin), FLOATS(ray->max_distance, 0, INFINITY);
    FLOATS(ray->radius, 0, EXTENT), FLOATS(ray->direction, -FLT_MAX, FLT_MAX), BAD_FLOAT(ray->direction, 0);
}

static void points(void) {
    QUERIES(a.points), VECTOR(LAST(a.points).point), FLOATS(LAST(a.points).max_distance, 0, INFINITY);
}

static void regions(void) {
    SinewRegion *region = &LAST(a.regions);
    QUERIES(a.regions), POSE(region->pose), IDLE(region->reserved);
    FLOATS(region->half_extents, 0, EXTENT), FLOATS(region->radius, 0, EXTENT);
}

void probe_queries(void) {
    PROBE(sinew_solver_read_events(a.live.solver, a.out, a.capacity, a.count), LIVE(solver), ARRAY(EVENTS));
    uint32_t lines;
    OK(sinew_solver_read_debug_lines(a.live.solver, SINEW_LINES_BODIES, NULL, 0, &lines));
    PROBE(sinew_solver_read_debug_lines(a.live.solver, a.what, a.out, a.capacity, a.count),
          a.what = SINEW_LINES_BODIES, LIVE(solver), BAD(a.what, SINEW_LINES_ALL + 1, INVALID_ARGUMENT),
          ARRAY(lines));
    PROBE(sinew_solver_cast_rays(a.live.solver, a.in, a.length, a.out), LIVE(solver), rays(), OUT);
    PROBE(sinew_solver_find_nearest(a.live.solver, a.in, a.length, a.out), LIVE(solver), points(), OUT);
    PROBE(sinew_solver_find_overlaps(a.live.solver, a.in, a.length, a.out, a.capacity, a.count), LIVE(solver),
          regions(), ARRAY(OVERLAPS));
}
