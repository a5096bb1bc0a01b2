/* One state hash, whatever the host's float mode, threads, scheduler and instruction set. */
#include <math.h>
#include <stdio.h>

#include "medley.h"
#include "schedulers.h"

static const unsigned MODES[] = {
    0, FLUSH_DENORMALS, ROUND_UP, UNMASK_TRAPS, FLUSH_DENORMALS | ROUND_TO_ZERO | UNMASK_TRAPS,
};

typedef struct {
    float drift;
    uint64_t hash;
} Reference;

static SinewSolverDef with_workers(uint32_t worker_count) {
    INIT(SinewSolverDef, def, sinew_solver_def_init);
    def.worker_count = worker_count;
    def.substeps = 4;
    return def;
}

static void matches(Reference reference, SinewSolverDef def, const char *threads) {
    Outcome outcome = run_medley(def, reference.drift);
    CHECKF(outcome.hash == reference.hash,
           "another hash with drift %g, float mode %u, simd %u and %u workers (%s)", reference.drift,
           float_mode, def.simd, def.worker_count, threads);
    CHECK(outcome.stats.lane_actor_count > 0 && outcome.stats.gathered_actor_count > 0);
    CHECK(outcome.actor_contacts > 0 && outcome.mesh_contacts > 0 && outcome.support > 0);
    if (def.worker_count > 1) CHECK(outcome.stats.worker_count > 1 && outcome.stats.split_island_count > 0);
}

static void schedulers_match(Reference reference) {
    static const char *const names[] = {
        [INLINE] = "inline", [LATE] = "late", [NEVER] = "never", [THREADED] = "threaded"};
    for (size_t policy = 0; policy < LENGTH(names); policy++) {
        Scheduler scheduler = {.policy = (Policy)policy};
        SinewSolverDef def = with_workers(4);
        hook(&def, &scheduler);
        matches(reference, def, names[policy]);
        CHECK(scheduler.enqueued > 0 && scheduler.finished == scheduler.enqueued);
    }
}

static void float_modes_match(Reference reference) {
    for (size_t i = 0; i < LENGTH(MODES); i++) {
        float_mode = MODES[i];
        matches(reference, with_workers(1), "the caller");
        matches(reference, with_workers(3), "the solver's pool");
        schedulers_match(reference);
        /* A refusal restores the mode too, and comparing a NaN springs no trap. */
        SinewSolver solver = new_solver(1);
        RETURNS(SINEW_ERROR_INVALID_ARGUMENT, sinew_solver_step(solver, NAN));
    }
    float_mode = 0;
}

static void instruction_sets_match(Reference reference) {
    for (uint32_t simd = SINEW_SIMD_BASELINE; simd <= SINEW_SIMD_AVX512; simd++) {
        SinewSolverDef def = with_workers(2);
        SinewSolver solver;
        def.simd = simd;
        if (simd != SINEW_SIMD_BASELINE && sinew_solver_create(&def, &solver) == SINEW_ERROR_UNSUPPORTED) {
            printf("skipped: %s\n", sinew_last_error());
        } else {
            matches(reference, def, "the solver's pool");
        }
    }
}

void test_determinism(void) {
    const float ordinary = 0.3f, denormal = 1e-39f;
    Outcome plain = run_medley(with_workers(1), ordinary), tiny = run_medley(with_workers(1), denormal);
    CHECKF(fpclassify(tiny.drifted) == FP_SUBNORMAL && tiny.drifted > denormal, "a denormal x became %g",
           tiny.drifted);
    float_modes_match((Reference){ordinary, plain.hash});
    float_modes_match((Reference){denormal, tiny.hash});
    instruction_sets_match((Reference){ordinary, plain.hash});
}
