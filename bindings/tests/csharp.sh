#!/usr/bin/env bash
# The C# binding, on .NET 8 and on Mono.
source bindings/tests/common.sh
source $TESTS/managed.sh

refuses_another_abi() {
    local output
    if output=$(LD_LIBRARY_PATH=$MANAGED/other-abi "$1" "$MANAGED/Tests.exe" Defaults 2>&1); then return 1; fi
    grep "SinewException: another ABI" <<<"$output"
}

# As on iOS, the functions are in the process, and the library of that name lacks them.
links_statically() {
    csc "$MANAGED/$1.exe" -define:"$1" bindings/csharp/{,Generated/}*.cs examples/first/First.cs
    prints "$FIRST_OUTPUT" \
        env LD_LIBRARY_PATH="$MANAGED/other-abi" LD_PRELOAD="$MANAGED/linked.so" mono "$MANAGED/$1.exe"
}

prepare_managed
((${#RUNTIMES[@]})) || finish
build_program Tests $TESTS/csharp/{Assert,Props,Scene,Tests,WorldTests}.cs
build_program Play $TESTS/csharp/{Play,Props,Scene}.cs
build_program Reload $TESTS/csharp/{Assert,Props,Reload,Scene}.cs
build_program First examples/first/First.cs
mkdir "$MANAGED/other-abi"
"${C_COMPILE[@]}" -shared -fPIC $TESTS/c/other_abi.c -o "$MANAGED/other-abi/libsinew.so"
cp "$LIBDIR/libsinew.so" "$MANAGED/linked.so"

check "the first program's project runs" \
    prints "$FIRST_OUTPUT" env -u LD_LIBRARY_PATH dotnet "$PROJECT_OUTPUT/First.dll"
for runtime in "${RUNTIMES[@]}"; do
    each_test "$runtime" "$runtime" "$MANAGED/Tests.exe"
    matches_rust "$runtime" "$runtime" "$MANAGED/Play.exe"
    check "$runtime: the first program runs" prints "$FIRST_OUTPUT" "$runtime" "$MANAGED/First.exe"
    check "$runtime: a library with another ABI is refused" refuses_another_abi "$runtime"
done
if [[ ${RUNTIMES[*]} == *mono ]]; then
    check "mono: UNITY_IOS imports from __Internal" links_statically UNITY_IOS
    check "mono: UNITY_WEBGL imports from __Internal" links_statically UNITY_WEBGL
    check "mono: 50 domain reloads leave no thread or object behind" mono "$MANAGED/Reload.exe" "$BUILD/troupe.scene"
fi
finish
