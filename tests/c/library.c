/* The calls on the library as a whole: its version, the last error and shutdown. */
#include <dirent.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "build.h"

static void the_version_is_the_crates_and_the_abi_the_headers(void) {
    CHECKF(strcmp(sinew_version(), CRATE_VERSION) == 0, "the version is %s", sinew_version());
    OK(sinew_check_abi(SINEW_ABI_VERSION));
}

static void *fail_on_this_thread(void *passed) {
    bool began_empty = sinew_last_error()[0] == '\0';
    sinew_body_destroy((SinewBody){0});
    *(bool *)passed = began_empty && last_error_names("sinew_body_destroy");
    return NULL;
}

static void each_thread_keeps_its_last_error_until_its_next(void) {
    CHECK(sinew_last_error()[0] == '\0');
    SinewSolver solver = new_solver(1);
    RETURNS(SINEW_ERROR_INVALID_ARGUMENT, sinew_solver_step(solver, 61.5f));
    const char *message = sinew_last_error();

    pthread_t thread;
    bool other_thread_passed = false;
    CHECK(!pthread_create(&thread, NULL, fail_on_this_thread, &other_thread_passed) &&
          !pthread_join(thread, NULL));
    CHECK(other_thread_passed);
    OK(sinew_solver_destroy(solver));
    CHECK(last_error_names("sinew_solver_step"));
    CHECK(strstr(message, "dt") && strstr(message, "61.5"));
}

static bool live_counts_are(uint32_t solvers, uint32_t blueprints, uint32_t geometries) {
    uint32_t counts[3];
    return OK(sinew_count_live(&counts[0], &counts[1], &counts[2])) && counts[0] == solvers &&
           counts[1] == blueprints && counts[2] == geometries;
}

/* refusals.c gives every export handles from before a shutdown. */
static void shutdown_kills_handles_and_can_be_repeated(void) {
    uint64_t hashes[3];
    SinewSolver old = {0};
    for (size_t round = 0; round < LENGTH(hashes); round++) {
        SinewSolver solver = new_solver(2);
        SinewBlueprint blueprint = new_cloth(sheet(4));
        SinewGeometry geometries[] = {new_mesh_geometry(sheet(2)), new_mesh_geometry(sheet(3))};
        SinewActor actor = new_actor(solver, blueprint, at(0, 0, 0));
        RETURNS(SINEW_ERROR_INVALID_HANDLE, sinew_solver_destroy(old));
        run(solver, 3);
        hashes[round] = hash_of(solver);
        CHECK(hashes[round] == hashes[0] && live_counts_are(1, 1, 2));

        OK(sinew_shutdown());
        OK(sinew_shutdown());
        CHECK(live_counts_are(0, 0, 0));
        RETURNS(SINEW_ERROR_INVALID_HANDLE, sinew_actor_destroy(actor));
        RETURNS(SINEW_ERROR_INVALID_HANDLE, sinew_blueprint_destroy(blueprint));
        RETURNS(SINEW_ERROR_INVALID_HANDLE, sinew_geometry_destroy(geometries[0]));
        RETURNS(SINEW_ERROR_INVALID_HANDLE, sinew_solver_destroy(solver));
        old = solver;
    }
}

/* This process's threads, or 0 where there is no /proc. Linux may list a joined thread for a moment more, but
 * has marked it as exiting. */
static int running_threads(void) {
    enum { EXITING = 4 };
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks) return 0;
    int count = 0;
    for (struct dirent *task; (task = readdir(tasks));) {
        char path[300];
        snprintf(path, sizeof path, "/proc/self/task/%s/stat", task->d_name);
        FILE *stat = task->d_name[0] == '.' ? NULL : fopen(path, "r");
        if (!stat) continue;
        unsigned flags;
        count += fscanf(stat, "%*d (%*[^)]) %*c %*d %*d %*d %*d %*d %u", &flags) == 1 && !(flags & EXITING);
        fclose(stat);
    }
    closedir(tasks);
    return count;
}

static void destroy_and_shutdown_join_threads(void) {
    int before = running_threads();
    if (before == 0) {
        puts("skipped: counting threads needs /proc");
        return;
    }
    for (int round = 0; round < 10; round++) {
        new_solver(1);
        CHECK(running_threads() == before);
        new_solver(4);
        SinewSolver solver = new_solver(3);
        CHECK(running_threads() == before + 3 + 2);
        OK(sinew_solver_destroy(solver));
        CHECK(running_threads() == before + 3);
        OK(sinew_shutdown());
        CHECK(running_threads() == before);
    }
}

void test_library(void) {
    the_version_is_the_crates_and_the_abi_the_headers();
    each_thread_keeps_its_last_error_until_its_next();
    shutdown_kills_handles_and_can_be_repeated();
    destroy_and_shutdown_join_threads();
}
