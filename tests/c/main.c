/* Tests the built library as a C99 host sees it. */
#include "check.h"

int main(void) {
    /* test_library is first, because it looks at a library that has not been used. */
    void (*const suites[])(void) = {test_library, test_refusals, test_buffers, test_cases, test_determinism};
    for (size_t i = 0; i < LENGTH(suites); i++) {
        suites[i]();
        OK(sinew_shutdown());
    }
    return report();
}
