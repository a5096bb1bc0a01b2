/* unload LIBRARY SCENE: loads scene.c's library, and Sinew with it, over and over. It is not linked to either. */
#include <dirent.h>
#include <dlfcn.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "scene.h"

enum { CYCLES = 1000, WINDOW = 100, WORKERS = 4, SMALLEST_BLOCK = 32 };

#define REQUIRE(condition) \
    if (!(condition)) fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)
#define FIND(library, function) (__extension__(__typeof__(&function)) dlsym(library, #function))

static int count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    REQUIRE(tasks);
    int count = 0;
    for (struct dirent *entry; (entry = readdir(tasks));) count += entry->d_name[0] != '.';
    closedir(tasks);
    return count;
}

/* The kernel lists a thread for a moment after it has been joined. */
static int is_alone(void) {
    for (int wait = 0; wait < 5000 && count_threads() > 1; wait++) nanosleep(&(struct timespec){0, 1000000}, NULL);
    return count_threads() == 1;
}

static long heap_bytes(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (long)(heap.uordblks + heap.hblkhd);
}

static int count_mappings(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    REQUIRE(maps);
    int count = 0;
    for (int c; (c = getc(maps)) != EOF;) count += c == '\n';
    fclose(maps);
    return count;
}

static void *load(const char *path) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    REQUIRE(library);
    return library;
}

static void cycle(const char *path, const Script *script) {
    void *library = load(path);
    Stage stage = FIND(library, stage_create)(script, WORKERS);
    FIND(library, stage_play)(&stage, 0);
    SinewStepStats stats = {.struct_size = sizeof stats};
    REQUIRE(FIND(library, sinew_solver_get_stats)(stage.solver, &stats) == SINEW_OK);
    REQUIRE(stats.worker_count > 1 && count_threads() == WORKERS);
    REQUIRE(FIND(library, sinew_shutdown)() == SINEW_OK);
    FIND(library, stage_free)(&stage);
    REQUIRE(dlclose(library) == 0);
    REQUIRE(is_alone());
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    void *library = load(argv[1]);
    const Script script = FIND(library, script_load)(argv[2]);
    dlclose(library);

    /* The heap does not return to one exact size: crossbeam frees the records of ended threads in batches. So the
     * first and the last cycles are compared in the mean, which shows a leak of one block a cycle. */
    long first_bytes = 0, last_bytes = 0;
    int first_mappings = 0;
    for (int i = 0; i < CYCLES; i++) {
        cycle(argv[1], &script);
        if (i < WINDOW) first_bytes += heap_bytes(), first_mappings = count_mappings();
        if (i >= CYCLES - WINDOW) last_bytes += heap_bytes();
    }
    const double growth = (double)(last_bytes - first_bytes) / WINDOW / (CYCLES - WINDOW);
    const int new_mappings = count_mappings() - first_mappings;
    printf("%.1f bytes a cycle, %d new mappings\n", growth, new_mappings);
    REQUIRE(growth < SMALLEST_BLOCK / 2);
    /* A thread that is not joined keeps its stack. glibc may still open an arena for each worker. */
    REQUIRE(new_mappings <= 2 * WORKERS);
}
