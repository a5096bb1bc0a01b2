#!/usr/bin/env bash
# The library as a plugin, seen from C: its exports, its agreement with Rust, and unloading it.
source bindings/tests/common.sh

exports_are_the_headers_functions() {
    diff <($CC -E -P include/sinew.h | grep -o 'sinew_[a-z0-9_]*(' | tr -d '(' | sort) \
        <(nm --dynamic --defined-only --format=just-symbols "$LIBDIR/libsinew.so" | sort)
}

build_c_host unloaded
"${C_COMPILE[@]}" $TESTS/c/{play,scene}.c -o "$BUILD/c-play" "${LINK[@]}"
"${C_COMPILE[@]}" $TESTS/c/unload.c -o "$BUILD/c-unload" -ldl
"${C_COMPILE[@]}" examples/first/first.c -o "$BUILD/c-first" "${LINK[@]}"

check "the library exports exactly the header's functions" exports_are_the_headers_functions
check "C: sizes and offsets are Rust's" "${C_COMPILE[@]}" -fsyntax-only -x c "$BUILD/layout.h"
matches_rust C "$BUILD/c-play"
check "C: the first program runs" prints "$FIRST_OUTPUT" "$BUILD/c-first"
# Without its per-thread cache, glibc counts a freed block as free at once.
check "1,000 cycles of load, step, shut down and unload leave nothing behind" \
    env GLIBC_TUNABLES=glibc.malloc.tcache_count=0 "$BUILD/c-unload" "$BUILD/libunloaded.so" "$BUILD/troupe.scene"
finish
