/* Counting checks, and the suites that main.c runs. */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>
#include <stddef.h>

#include "float_mode.h"
#include "sinew.h"

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Counts a pass or a failure, and prints a failure's message. Only the main thread may call it. */
bool check(bool passed, const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

#define CHECKF(condition, ...) check((condition), __FILE__, __LINE__, __VA_ARGS__)
#define CHECK(condition) CHECKF(condition, "%s", #condition)

/* Makes a call in the float mode under test, and checks its result. Its arguments must do no float
 * arithmetic, and make no other such call. Most are only setting a scene, so an OK is not counted as a pass.
 */
#define RETURNS(code, call) (float_mode_enter(), returned((call), (code), #call, __FILE__, __LINE__))
#define OK(call) RETURNS(SINEW_OK, call)
bool returned(SinewResult result, SinewResult expected, const char *call, const char *file, int line);

/* Whether this thread's last error begins with a function's name and goes on to give a reason. */
bool last_error_names(const char *function);

/* Prints the totals, and returns the exit status. */
int report(void);

void test_library(void);
void test_refusals(void);
void test_buffers(void);
void test_cases(void);
void test_determinism(void);

#endif
