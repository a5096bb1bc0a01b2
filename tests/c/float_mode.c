#include "float_mode.h"

#include <stdint.h>

/* FLIPS holds, for each bit of a mode, the bits of the control register that differ from DEFAULT. */
#if defined(__x86_64__) || defined(__i386__)

static const uint64_t DEFAULT = 0x1F80, FLIPS[] = {0x8040, 0x4000, 0x6000, 0x1F80};

static uint64_t read_control(void) {
    uint32_t mxcsr, status = 0x3F;
    __asm__ volatile("stmxcsr %0" : "=m"(mxcsr));
    return mxcsr & ~status;
}

static void write_control(uint64_t control) {
    uint32_t mxcsr = (uint32_t)control;
    __asm__ volatile("ldmxcsr %0" : : "m"(mxcsr));
}

#elif defined(__aarch64__)

static const uint64_t DEFAULT = 0, FLIPS[] = {0x1000000, 0x400000, 0xC00000, 0x9F00};

static uint64_t read_control(void) {
    uint64_t fpcr;
    __asm__ volatile("mrs %0, fpcr" : "=r"(fpcr));
    return fpcr;
}

static void write_control(uint64_t fpcr) { __asm__ volatile("msr fpcr, %0" : : "r"(fpcr)); }

#else
#error "Describe this processor's floating-point control register."
#endif

unsigned float_mode;

void float_mode_enter(void) {
    uint64_t control = DEFAULT;
    for (unsigned bit = 0; bit < sizeof FLIPS / sizeof FLIPS[0]; bit++) {
        if (float_mode >> bit & 1) control ^= FLIPS[bit];
    }
    write_control(control);
}

bool float_mode_leave(void) {
    uint64_t found = read_control();
    /* Read back, because most Arm cores ignore the trap bits. */
    float_mode_enter();
    uint64_t expected = read_control();
    write_control(DEFAULT);
    return found == expected;
}
