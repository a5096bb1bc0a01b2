#!/usr/bin/env bash
# Builds the first programs outside the checkout, in each way that the manual offers.
source bindings/tests/common.sh

OUTSIDE=$(mktemp -d)
trap 'rm -rf "$OUTSIDE"' EXIT
PREFIX=$OUTSIDE/prefix

# Staged and then moved, so that nothing can depend on where it was installed.
installs() {
    make install DESTDIR="$OUTSIDE/stage" PREFIX=/opt/sinew
    mv "$OUTSIDE/stage/opt/sinew" "$PREFIX"
}

# builds_with_cmake FOLDER OPTIONS...
builds_with_cmake() {
    cmake -S "$OUTSIDE/first" -B "$OUTSIDE/$1" "${@:2}"
    cmake --build "$OUTSIDE/$1"
    prints "$FIRST_OUTPUT" "$OUTSIDE/$1/first_cpp"
    prints "$FIRST_OUTPUT" "$OUTSIDE/$1/first_c"
}

builds_with_pkg_config() {
    cd "$OUTSIDE"
    export PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig
    $CXX -std=c++17 first/first.cpp $(pkg-config --cflags --libs sinew) -o first_cpp
    prints "$FIRST_OUTPUT" env LD_LIBRARY_PATH="$PREFIX/lib" ./first_cpp
}

builds_from_git() {
    # A repository of the working tree, so that changes are tested before they are committed.
    local git=(git --git-dir="$OUTSIDE/sinew.git" --work-tree=. -c user.name=test -c user.email=test@example.invalid)
    git init --quiet --bare --initial-branch=main "$OUTSIDE/sinew.git"
    "${git[@]}" add --all
    "${git[@]}" commit --quiet --no-gpg-sign --no-verify --message=snapshot
    # With a copy of the dependencies that are already built, cargo compiles only Sinew.
    mkdir -p "$OUTSIDE/cargo/release/deps"
    cp -a "$LIBDIR"/{.fingerprint,build} "$OUTSIDE/cargo/release"
    find "$LIBDIR/deps" -type f -name '*.*' ! -name '*sinew*' -exec cp -a -t "$OUTSIDE/cargo/release/deps" {} +
    builds_with_cmake fetched -DSINEW_URL="file://$OUTSIDE/sinew.git" -DSINEW_CARGO_TARGET_DIR="$OUTSIDE/cargo"
}

if ! have_debian cmake; then
    skip "packaging" "cmake is missing, and apt could not install it"
    finish
fi
cp -r examples/first "$OUTSIDE"
check "make install" installs
check "find_package" builds_with_cmake found -DCMAKE_PREFIX_PATH="$PREFIX"
if have_debian pkg-config; then
    check "pkg-config" builds_with_pkg_config
else
    skip "pkg-config" "it is missing, and apt could not install it"
fi
check "FetchContent from a git URL" builds_from_git
finish
