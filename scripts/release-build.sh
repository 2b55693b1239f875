#!/usr/bin/env bash
# usage: [PLATFORMS=…] release-build.sh [windows_tests]
# Compiles build/cross/PLATFORM/loadout with zig. This machine's own platform is always built, and
# first: its tools generate the vocabulary, the man page and the schema for all.
# shellcheck source=scripts/release-common.sh
. "$(dirname "$0")/release-common.sh"

export ZIG_GLOBAL_CACHE_DIR=$cross/zig-cache ZIG_LOCAL_CACHE_DIR=$cross/zig-cache
unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS

# wrap FILE ARGUMENT...: a program for CMake that is zig with those arguments.
wrap() {
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "$cross/zig/bin/zig" "${@:2}")" >"$1"
    chmod +x "$1"
}

# configure PLATFORM CMAKE_OPTION...
configure() {
    local folder=$cross/$1 target flags
    target=$(PLATFORMS=$1 chosen_platforms | awk '{print $2}')
    # CMake's probes get these too, or zig would compile a second C++ runtime for them.
    flags=(-target "$target" -O2 -g0 -s)
    [[ $1 == windows-* ]] || flags+=(-fPIE -pie)
    # A static musl cannot load a library.
    [[ $target != *musl ]] || flags+=(-dynamic)
    mkdir -p "$folder"
    wrap "$folder/cc" cc "${flags[@]}"
    wrap "$folder/c++" c++ "${flags[@]}"
    wrap "$folder/ar" ar
    wrap "$folder/ranlib" ranlib
    cmake -S . -B "$folder" -G Ninja --no-warn-unused-cli -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_COMPILER="$folder/cc" -DCMAKE_CXX_COMPILER="$folder/c++" -DCMAKE_AR="$folder/ar" \
        -DCMAKE_RANLIB="$folder/ranlib" -DCMAKE_C_FLAGS=-DNDEBUG -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
        -DCMAKE_LINK_DEPENDS_USE_LINKER=OFF -DCMAKE_CXX_SCAN_FOR_MODULES=OFF -DCMAKE_RC_COMPILER=false \
        -DLOADOUT_SOURCES="$cross/sources" -DLOADOUT_PLATFORM="$1" "${@:2}" >/dev/null
}

platforms=$(chosen_platforms | cut -d ' ' -f 1)
configure "$host"
cmake --build "$cross/$host"
for platform in $platforms; do
    [[ $platform != "$host" ]] || continue
    system=Generic
    [[ $platform != windows-* ]] || system=Windows
    configure "$platform" -DCMAKE_SYSTEM_NAME=$system -DLOADOUT_VOCABULARY="$cross/$host/vocabulary.c" -DLOADOUT_TESTS=$#
    cmake --build "$cross/$platform" --target loadout "$@"
done
