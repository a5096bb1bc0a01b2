#include "check.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static unsigned passes, failures;

bool check(bool passed, const char *file, int line, const char *format, ...) {
    if (passed) {
        passes++;
        return true;
    }
    va_list values;
    va_start(values, format);
    fprintf(stderr, "%s:%d: FAILED: ", file, line);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    failures++;
    return false;
}

bool returned(SinewResult result, SinewResult expected, const char *call, const char *file, int line) {
    if (!float_mode_leave()) return check(false, file, line, "%s changed the host's float mode", call);
    if (result == SINEW_OK && expected == SINEW_OK) return true;
    return check(result == expected, file, line, "%s returned %d, not %d; the last error is \"%s\"", call,
                 (int)result, (int)expected, sinew_last_error());
}

bool last_error_names(const char *function) {
    const char *message = sinew_last_error();
    size_t length = strlen(function);
    return strncmp(message, function, length) == 0 && message[length] == ':' && strlen(message) > length + 2;
}

int report(void) {
    printf("%u passed, %u failed\n", passes, failures);
    return failures > 0;
}
