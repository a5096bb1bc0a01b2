# Builds C# for the tests and the benchmark. One .NET Standard program runs on both runtimes.

MANAGED=$BUILD/csharp
PROJECT_OUTPUT=$BUILD/dotnet/bin/First/release
export LD_LIBRARY_PATH=$LIBDIR:$BUILD${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export LC_ALL=C

# csc OUTPUT ARGUMENTS...
csc() {
    dotnet "$DOTNET_SDK/Roslyn/bincore/csc.dll" -nologo -nostdlib -langversion:9 -unsafe -optimize -warnaserror \
        -r:"$DOTNET_SDK/../../packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll" \
        -out:"$1" "${@:2}"
}

# build_program NAME SOURCES...: as NAME.exe in MANAGED.
build_program() {
    csc "$MANAGED/$1.exe" -r:"$MANAGED/Sinew.Core.dll" "${@:2}"
    cp "$PROJECT_OUTPUT/First.runtimeconfig.json" "$MANAGED/$1.runtimeconfig.json"
}

# Builds the first program and the binding as a user does, and sets RUNTIMES to those that there are.
prepare_managed() {
    RUNTIMES=()
    if ! have_dotnet; then
        skip "C# on .NET 8 and Mono" "there is no .NET 8 SDK, and micromamba is missing or failed"
        return
    fi
    RUNTIMES+=(dotnet)
    if have_mono; then
        RUNTIMES+=(mono)
    else
        skip "C# on Mono" "there is no Mono 6.12, and micromamba is missing or failed"
    fi

    rm -rf "$MANAGED"
    mkdir -p "$MANAGED"
    # Nothing comes from NuGet, so an empty folder is the only source.
    dotnet build examples/first --configuration Release --source "$MANAGED" --artifacts-path "$BUILD/dotnet" \
        --disable-build-servers --verbosity quiet
    cp "$PROJECT_OUTPUT/Sinew.Core.dll" "$MANAGED"
}
