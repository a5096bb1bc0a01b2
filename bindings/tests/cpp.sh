#!/usr/bin/env bash
# The C++ binding.
source bindings/tests/common.sh

# build NAME SOURCE OPTIONS...
build() {
    $CXX "${CXX_OPTIONS[@]}" "${@:2}" -o "$BUILD/cpp-$1" "${LINK[@]}"
}

# refuses STATEMENT PATTERN: it does not compile, and the diagnostic matches.
refuses() {
    local output
    if output=$($CXX "${CXX_OPTIONS[@]}" -fsyntax-only "-DMISUSE=$1" $TESTS/cpp/misuse.cpp 2>&1); then return 1; fi
    grep -E "$2" <<<"$output"
}

"${C_COMPILE[@]}" -c $TESTS/c/scene.c -o "$BUILD/cpp-scene.o"
build tests $TESTS/cpp/{tests,world}.cpp -g -fsanitize=address,undefined -fno-sanitize-recover=all
build play $TESTS/cpp/play.cpp -O2 "$BUILD/cpp-scene.o"
build first examples/first/first.cpp -O2

each_test C++ "$BUILD/cpp-tests"
matches_rust C++ "$BUILD/cpp-play"
check "C++: the first program runs" prints "$FIRST_OUTPUT" "$BUILD/cpp-first"
check "C++: sizes and offsets are Rust's" $CXX "${CXX_OPTIONS[@]}" -fsyntax-only -x c++ "$BUILD/layout.h"
check "C++: they stay so under an engine's packing" \
    $CXX "${CXX_OPTIONS[@]}" -fsyntax-only -fpack-struct=4 -x c++ "$BUILD/layout.h"

for compiler in "$CXX" $(command -v clang++); do
    for standard in c++17 c++20; do
        check "C++: $compiler compiles it as $standard after Unreal's, Windows' and X11's macros" \
            $compiler "${CXX_OPTIONS[@]}" -std=$standard -Wold-style-cast -fsyntax-only $TESTS/cpp/macros.cpp
    done
done

check "C++: the misuse cases compile without their misuse" \
    $CXX "${CXX_OPTIONS[@]}" -fsyntax-only -DMISUSE= $TESTS/cpp/misuse.cpp
check "C++: an ignored result does not compile" refuses 'solver.step(1)' 'unused-result'
check "C++: a channel read as another type does not compile" \
    refuses '(void)actor.read(sinew::channel::position, floats)' 'no matching|cannot convert'
check "C++: double-precision vertices do not compile" \
    refuses '(void)actor.read_vertices({wide, &Wide::position})' 'not the size'
finish
