#include "probe.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* A bad value for a part, and the code that it must get. */
typedef struct {
    Part part;
    unsigned char bytes[sizeof(SinewQuat)];
    SinewResult code;
} Trial;

static struct {
    const char *call, *file;
    int line;
    char function[64];
    Trial trials[1024];
    size_t trial_count, started;
    uint32_t needed;
    /* The parts that have rules, as " name name ", and byte by byte. */
    char ruled_names[8192];
    bool ruled_bytes[sizeof(Fixture)];
    Part def;
    Fixture valid, spoilt;
    State state;
} probe;

/* As " name name ". */
static char probed_functions[16384] = " ";

#define REQUIRE(condition, ...) check((condition), probe.file, probe.line, __VA_ARGS__)

static bool listed(const char *list, const char *word, size_t length) {
    char spaced[128];
    snprintf(spaced, sizeof spaced, " %.*s ", (int)length, word);
    return strstr(list, spaced) != NULL;
}

static void enlist(char *list, size_t size, const char *word) {
    if (listed(list, word, strlen(word))) return;
    assert(strlen(list) + strlen(word) + 2 <= size);
    strcat(strcat(list, word), " ");
}

bool probed(const char *function) { return listed(probed_functions, function, strlen(function)); }

static size_t offset_of(Part part) { return (size_t)((char *)part.address - (char *)&a); }

static Part word_of(Part part, size_t offset) { return (Part){part.name, (char *)part.address + offset, 4}; }

void rule_any(Part part) {
    assert(offset_of(part) + part.size <= sizeof a);
    enlist(probe.ruled_names, sizeof probe.ruled_names, part.name);
    memset(probe.ruled_bytes + offset_of(part), true, part.size);
}

/* Repeats `value` to fill the part. */
static void add_trial(Part part, const void *value, size_t size, SinewResult code) {
    assert(probe.trial_count < LENGTH(probe.trials) && part.size <= sizeof probe.trials[0].bytes);
    Trial *trial = &probe.trials[probe.trial_count++];
    *trial = (Trial){.part = part, .code = code};
    for (size_t offset = 0; offset < part.size; offset += size) memcpy(trial->bytes + offset, value, size);
    rule_any(part);
}

void rule_integer(Part part, uint64_t value, SinewResult code) {
    uint32_t narrow = (uint32_t)value;
    if (part.size == sizeof narrow) add_trial(part, &narrow, sizeof narrow, code);
    else add_trial(part, &value, sizeof value, code);
}

void rule_float(Part part, float value, SinewResult code) { add_trial(part, &value, sizeof value, code); }

void rule_at_most(Part part, uint32_t most, SinewResult code) {
    const uint32_t values[] = {most + 1, 0x80000000u, UINT32_MAX};
    for (size_t i = 0; i < LENGTH(values); i++) rule_integer(part, values[i], code);
}

void rule_floats(Part part, float low, float high) {
    const float values[] = {NAN, INFINITY, -INFINITY, nextafterf(low, -INFINITY), nextafterf(high, INFINITY)};
    for (size_t offset = 0; offset < part.size; offset += 4) {
        for (size_t i = 0; i < LENGTH(values); i++) {
            if (low <= values[i] && values[i] <= high) continue;
            rule_float(word_of(part, offset), values[i], SINEW_ERROR_INVALID_ARGUMENT);
        }
    }
}

void rule_fixed(Part part, SinewResult code) {
    const float values[] = {0.5f, -1, NAN, INFINITY};
    for (size_t offset = 0; offset < part.size; offset += 4) {
        Part word = word_of(part, offset);
        rule_integer(word, 1, code);
        for (size_t i = 0; i < LENGTH(values); i++) {
            if (memcmp(word.address, &values[i], word.size) != 0) rule_float(word, values[i], code);
        }
    }
}

void rule_size(Part part) {
    uint32_t size = *(uint32_t *)part.address;
    rule_integer(part, 0, SINEW_ERROR_INVALID_ARGUMENT);
    rule_integer(part, size - 1, SINEW_ERROR_INVALID_ARGUMENT);
    rule_at_most(part, size, SINEW_ERROR_INVALID_ARGUMENT);
}

static uint64_t bits_of(const Objects *objects, size_t kind) {
    uint64_t bits;
    memcpy(&bits, (const char *)objects + kind, sizeof bits);
    return bits;
}

void rule_handle(Part part, size_t kind) {
    const SinewResult code = SINEW_ERROR_INVALID_HANDLE;
    uint64_t valid = *(uint64_t *)part.address;
    for (size_t i = 0; i < LENGTH(a.dead); i++) rule_integer(part, bits_of(&a.dead[i], kind), code);
    for (size_t other = 0; other < sizeof(Objects); other += sizeof valid) {
        if (other != kind) rule_integer(part, bits_of(&a.live, other), code);
    }
    const uint64_t forged[] = {1, UINT64_MAX, 0xCDCDCDCDCDCDCDCDu, valid + 1, valid - 1, (uintptr_t)&a};
    for (size_t i = 0; i < LENGTH(forged); i++) rule_integer(part, forged[i], code);
    for (int bit = 0; bit < 64; bit++) rule_integer(part, valid ^ (uint64_t)1 << bit, code);
}

void rule_short(Part part, uint32_t needed) {
    probe.needed = needed;
    rule_integer(part, 0, SINEW_ERROR_BUFFER_TOO_SMALL);
    rule_integer(part, needed - 1, SINEW_ERROR_BUFFER_TOO_SMALL);
}

void rule_def(Part part) { probe.def = part; }

void probe_begin(const char *call, const char *file, int line) {
    fixture_reset();
    memset(&probe, 0, sizeof probe);
    probe.call = call;
    probe.file = file;
    probe.line = line;
    probe.ruled_names[0] = ' ';
    sscanf(call, "%63[^(]", probe.function);
    enlist(probed_functions, sizeof probed_functions, probe.function);
}

static void require_rules(void) {
    const char *separators = "(, )";
    for (const char *rest = strchr(probe.call, '('); *(rest += strspn(rest, separators)) != '\0';) {
        size_t length = strcspn(rest, separators);
        REQUIRE(listed(probe.ruled_names, rest, length), "%.*s has no rule", (int)length, rest);
        rest += length;
    }
    for (size_t offset = 0; offset < probe.def.size; offset += 4) {
        REQUIRE(probe.ruled_bytes[offset_of(probe.def) + offset], "%s has no rule for its field at byte %zu",
                probe.def.name, offset);
    }
}

/* Leaves another function's message as the last error, so that an old one cannot pass for a new one. */
static void displace_last_error(void) {
    if (strcmp(probe.function, "sinew_check_abi") == 0) sinew_count_live(NULL, NULL, NULL);
    else sinew_check_abi(0);
}

bool probe_next(void) {
    if (probe.started == 0) {
        require_rules();
        memcpy(&probe.valid, &a, sizeof a);
    }
    if (probe.started > probe.trial_count) return false;
    memcpy(&a, &probe.valid, sizeof a);
    probe.state = fixture_state();
    if (probe.started < probe.trial_count) {
        const Trial *trial = &probe.trials[probe.started];
        memcpy(trial->part.address, trial->bytes, trial->part.size);
    }
    memcpy(&probe.spoilt, &a, sizeof a);
    displace_last_error();
    probe.started++;
    return true;
}

/* What is wrong with a refusal, or null. */
static const char *fault_in(const Trial *trial, SinewResult result) {
    if (result != trial->code) return "gave the wrong code";
    if (!last_error_names(probe.function)) return "left no message";
    if (result == SINEW_ERROR_BUFFER_TOO_SMALL) probe.spoilt.counted = probe.needed;
    if (a.counted != probe.spoilt.counted) return "left the wrong count";
    if (memcmp(&a, &probe.spoilt, sizeof a) != 0) return "wrote to the host's memory";
    memcpy(&a, &probe.valid, sizeof a);
    State state = fixture_state();
    return memcmp(&state, &probe.state, sizeof state) != 0 ? "changed the library's state" : NULL;
}

void probe_judge(SinewResult result) {
    if (probe.started > probe.trial_count) {
        REQUIRE(result == SINEW_OK, "the valid call was refused: %s", sinew_last_error());
        return;
    }
    const Trial *trial = &probe.trials[probe.started - 1];
    const char *fault = fault_in(trial, result);
    unsigned long long value;
    memcpy(&value, trial->bytes, sizeof value);
    REQUIRE(fault == NULL, "%s %s with %#llx in %s: code %d, expected %d, last error \"%s\"", probe.function,
            fault ? fault : "", value, trial->part.name, (int)result, (int)trial->code, sinew_last_error());
}
