#!/usr/bin/env bash
# What each wrapper adds to a frame in C. See c/race.h for the method.
source bindings/tests/common.sh
source $TESTS/managed.sh

build_c_host race
"${C_COMPILE[@]}" $TESTS/c/{bench,race,scene}.c -o "$BUILD/c-bench" "${LINK[@]}"
$CXX "${CXX_OPTIONS[@]}" -O2 $TESTS/cpp/bench.cpp -o "$BUILD/cpp-bench" -L"$BUILD" -lrace "${LINK[@]}"
prepare_managed
((${#RUNTIMES[@]} == 0)) || build_program Bench $TESTS/csharp/{Bench,Props,Scene}.cs

# race LABEL SCENE PROCESSES ROUNDS PROGRAM...: PROCESSES is one less than a multiple of four.
# Even C against C differs by a steady percent or so in any one process, so the result is the median of many.
race() {
    for _ in $(seq "$3"); do "${@:5}" "$BUILD/$2.scene" "$4"; done | sort -g -k2 | awk -v label="$1" -v scene="$2" '
        { c += $1; extra[NR] = $2 }
        END {
            quarter = (NR + 1) / 4
            median = extra[2 * quarter]
            printf "%-7s %-6s %8.1f %+10.2f %+6.2f%%   %+.2f to %+.2f\n",
                label, scene, c / NR, median, 100 * median * NR / c, extra[quarter], extra[3 * quarter]
        }'
}

# host LABEL PROGRAM...
host() {
    race "$1" flag 31 1000 "${@:2}"
    race "$1" crowd 15 16 "${@:2}"
    race "$1" yard 7 31 "${@:2}"
}

echo "host    scene     C, us  extra, us           quartiles, us"
host C "$BUILD/c-bench"
host C++ "$BUILD/cpp-bench"
for runtime in "${RUNTIMES[@]}"; do host "$runtime" "$runtime" "$MANAGED/Bench.exe"; done
