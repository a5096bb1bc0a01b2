/* Spoils a valid call's arguments one at a time, and checks each refusal.
 *
 *     PROBE(sinew_solver_step(a.live.solver, a.dt), HANDLE(solver, a.live.solver), FLOATS(a.dt, 0, 60));
 *
 * resets the fixture and evaluates the rules after the call, each of which lists bad values for a part of
 * `a`. With each value in place, the call must return its code, name itself in the last error, write nothing
 * and change no state. Last, with nothing spoilt, it must succeed. An argument, or a field of a DEF, that has
 * no rule is a failure. */
#ifndef PROBE_H
#define PROBE_H

#include "fixture.h"

#define PROBE(call, ...) \
    for (probe_begin(#call, __FILE__, __LINE__), __VA_ARGS__; probe_next();) probe_judge(call)

void probe_begin(const char *call, const char *file, int line);
bool probe_next(void);
void probe_judge(SinewResult result);

/* Whether some PROBE has called this export. */
bool probed(const char *function);

/* A part of `a`. */
typedef struct {
    const char *name;
    void *address;
    size_t size;
} Part;
#define PART(part) ((Part){#part, &(part), sizeof(part)})

/* One bad value for an integer or a pointer; one for a float. */
#define BAD(part, value, code) rule_integer(PART(part), (value), SINEW_ERROR_##code)
#define BAD_FLOAT(part, value) rule_float(PART(part), (value), SINEW_ERROR_INVALID_ARGUMENT)
/* Null. */
#define POINTER(part) BAD(part, 0, NULL_POINTER)
/* The same, for a pointer argument that is first aimed at `target`. */
#define POINTS(part, target) ((part) = &(target), POINTER(part))
/* Integers above `most`. */
#define AT_MOST(part, most, code) rule_at_most(PART(part), (most), SINEW_ERROR_##code)
#define CHOICE(part, last) AT_MOST(part, last, INVALID_ARGUMENT)
/* In each float of the part: NaN, and the infinities and nearest values that are outside the range. */
#define FLOATS(part, low, high) rule_floats(PART(part), (low), (high))
/* A part that is reserved, or whose feature is still to come: other values in each of its words. */
#define IDLE(part) rule_fixed(PART(part), SINEW_ERROR_UNSUPPORTED)
/* The same for a part that the rest of its def has no use for. */
#define UNUSED(part) rule_fixed(PART(part), SINEW_ERROR_INVALID_ARGUMENT)
/* Sizes other than the one that it holds. */
#define SIZE(part) rule_size(PART(part))
/* Zero, stale and forged handles, and live ones of every kind but `kind`. */
#define HANDLE(kind, part) (BAD(part, 0, INVALID_HANDLE), rule_handle(PART(part), offsetof(Objects, kind)))
/* The same for a handle that may be none, but may not be another solver's. */
#define OWN(kind, part) \
    (BAD(part, a.other.kind.bits, INVALID_HANDLE), rule_handle(PART(part), offsetof(Objects, kind)))
/* Capacities below `needed`, which is all that the call may then write. */
#define SHORT(part, needed) rule_short(PART(part), (needed))
/* A part that has no bad value. */
#define ANY(part) rule_any(PART(part))
/* A struct, every field of which must have a rule. */
#define FIELDS(part) rule_def(PART(part))
/* The same for a def, at which it aims `a.def`. */
#define DEF(part) (a.def = &(part), FIELDS(part), SIZE((part).struct_size))

void rule_integer(Part part, uint64_t value, SinewResult code);
void rule_float(Part part, float value, SinewResult code);
void rule_at_most(Part part, uint32_t most, SinewResult code);
void rule_floats(Part part, float low, float high);
void rule_fixed(Part part, SinewResult code);
void rule_size(Part part);
void rule_handle(Part part, size_t kind);
void rule_short(Part part, uint32_t needed);
void rule_any(Part part);
void rule_def(Part part);

#endif
