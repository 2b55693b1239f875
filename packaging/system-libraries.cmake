# The libraries of a local build: the system's own.

# Homebrew keeps libarchive's headers out of its search paths.
find_program(BREW brew)
if(BREW)
  execute_process(COMMAND ${BREW} --prefix OUTPUT_VARIABLE BREW_PREFIX OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND CMAKE_PREFIX_PATH ${BREW_PREFIX}/opt/libarchive)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(BASE_LIBS REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(FORMAT_LIBS REQUIRED IMPORTED_TARGET yaml-0.1 libpcre2-8 md4c)
# Only their headers: these are loaded on first use.
pkg_check_modules(LATE_LIBS REQUIRED libcurl sqlite3 libarchive)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_library(STEMMER NAMES libstemmer.a stemmer REQUIRED)
find_path(STEMMER_INCLUDE_DIR libstemmer.h REQUIRED)

set(BASE_LIBRARIES PkgConfig::BASE_LIBS Threads::Threads ${CMAKE_DL_LIBS})
set(CORE_LIBRARIES PkgConfig::FORMAT_LIBS ${STEMMER} m $<$<PLATFORM_ID:Darwin>:iconv>)

# Loading the C++ runtime for one adapter would cost more than a small scan.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc;-Wl,--as-needed" CAN_LINK_CXX_STATICALLY)
if(CAN_LINK_CXX_STATICALLY AND NOT LOADOUT_SANITIZE)
  set(PROGRAM_LINK_OPTIONS -static-libstdc++ -static-libgcc -Wl,--as-needed)
endif()
