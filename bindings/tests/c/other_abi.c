/* Stands in for a Sinew of another ABI version. */
#include <sinew.h>

SinewResult sinew_check_abi(uint32_t abi_version) {
    return abi_version == SINEW_ABI_VERSION + 1 ? SINEW_OK : SINEW_ERROR_UNSUPPORTED;
}

const char *sinew_last_error(void) { return "another ABI"; }
