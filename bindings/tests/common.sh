# What the scripts in this folder share. `make` runs them from the repository's root, and sets LIBDIR, BUILD,
# CC and CXX.
set -euo pipefail

TESTS=bindings/tests
STRICT=(-Wall -Wextra -Wpedantic -Wshadow -Wundef -Wconversion -Werror)
C_COMPILE=($CC -std=c11 -O2 "${STRICT[@]}" -D_POSIX_C_SOURCE=200809L -Iinclude)
CXX_OPTIONS=(-std=c++17 -fno-exceptions -fno-rtti "${STRICT[@]}" -Iinclude -Ibindings/cpp)
LINK=(-L"$LIBDIR" -lsinew -Wl,-rpath,"$LIBDIR")
FIRST_OUTPUT="The free edge hangs at 1.00 m."

passed=0
failed=0

# check NAME COMMAND...: one test. Its output is shown if it fails.
check() {
    local name=$1 output status
    shift
    # Not inside a condition, where bash would carry on past a function's failed commands.
    set +e
    output=$(set -e; "$@" 2>&1)
    status=$?
    set -e
    if ((status == 0)); then
        passed=$((passed + 1))
        echo "ok    $name"
    else
        failed=$((failed + 1))
        printf 'FAIL  %s\n%s\n' "$name" "$output"
    fi
}

# each_test LABEL PROGRAM...: runs each test that the program lists, in a process of its own.
each_test() {
    local label=$1 names name
    shift
    names=$("$@" list)
    for name in ${names:?}; do check "$label: $name" "$@" "$name"; done
}

# prints TEXT COMMAND...
prints() {
    local expected=$1 output
    shift
    output=$("$@")
    diff <(echo "$expected") <(echo "$output")
}

# matches_rust LABEL PROGRAM...: the program plays a scene, and prints what stage_print in c/scene.h does.
matches_rust() {
    local label=$1 scene
    shift
    for scene in flag crowd yard; do
        check "$label: the $scene ends as it does in Rust" prints "$(<"$BUILD/$scene.txt")" "$@" "$BUILD/$scene.scene"
    done
}

# skip WHAT WHY
skip() {
    if [[ ${CI:-} == true ]]; then
        failed=$((failed + 1))
        echo "FAIL  $1: $2, and CI skips nothing"
    else
        echo "skip  $1: $2"
    fi
}

finish() {
    echo "$passed passed, $failed failed"
    exit $((failed > 0))
}

# build_c_host NAME: the C host of the scenes, as a library in BUILD.
build_c_host() {
    "${C_COMPILE[@]}" -shared -fPIC $TESTS/c/{scene,race}.c -o "$BUILD/lib$1.so" "${LINK[@]}"
}

source $TESTS/toolchains.sh

if [[ $(uname -s) != Linux ]]; then
    skip "$0" "these tests run on Linux only"
    finish
fi
