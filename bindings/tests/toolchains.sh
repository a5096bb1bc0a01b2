# Finds toolchains, and installs those that are missing where it can. Each have_ function fails if it cannot.

TOOLCHAINS=${SINEW_TOOLCHAINS:-${XDG_CACHE_HOME:-$HOME/.cache}/sinew}

# have_debian PROGRAM: from the Debian package of the same name, which only root can install.
have_debian() {
    command -v "$1" >/dev/null && return
    ((EUID == 0)) && command -v apt-get >/dev/null || return
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$1"
}

# have_conda PACKAGE VERSION FOLDER: puts the package's FOLDER on PATH.
have_conda() {
    local prefix=$TOOLCHAINS/$1-$2
    if [[ ! -e $prefix/complete ]]; then
        command -v micromamba >/dev/null || return
        rm -rf "$prefix"
        micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$1=$2" || return
        touch "$prefix/complete"
    fi
    PATH=$prefix/$3:$PATH
}

dotnet_8_sdk() {
    dotnet --list-sdks 2>/dev/null | sed -n 's|^\(8\.[^ ]*\) \[\(.*\)\]|\2/\1|p' | tail -1
}

# Sets DOTNET_SDK.
have_dotnet() {
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true DOTNET_GENERATE_ASPNET_CERTIFICATE=false
    [[ $(dotnet_8_sdk) ]] || have_conda dotnet-sdk 8.0.408 lib/dotnet || return
    DOTNET_SDK=$(dotnet_8_sdk)
}

have_mono() {
    [[ $(mono --version 2>/dev/null) == *"version 6.12"* ]] || have_conda mono 6.12.0.199 bin
}
