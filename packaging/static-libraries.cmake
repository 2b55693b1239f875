# The libraries of a release: compiled from what scripts/release-inputs.sh put in LOADOUT_SOURCES,
# and linked in. Their own build systems would probe each target, and build much that is not used.
set(from ${LOADOUT_SOURCES})
# No path of the machine that builds gets into the program.
add_compile_options(-ffile-prefix-map=${PROJECT_SOURCE_DIR}=. -ffile-prefix-map=${from}=.)

# static_library(NAME SOURCES pattern... HEADERS folder... [DEFINES definition...])
function(static_library name)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "" "SOURCES;HEADERS;DEFINES")
  file(GLOB sources ${its_SOURCES})
  list(FILTER sources EXCLUDE REGEX "/pcre2_(dftables|fuzzsupport|jit_(match|misc|test)|printint|ucptables|dfa_match|convert)\\.c$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${its_HEADERS})
  target_compile_definitions(${name} PRIVATE ${its_DEFINES})
  target_compile_options(${name} PRIVATE -w -ffunction-sections -fdata-sections)
endfunction()

static_library(utf8proc SOURCES ${from}/utf8proc/utf8proc.c HEADERS ${from}/utf8proc)
static_library(md4c SOURCES ${from}/md4c/src/md4c.c HEADERS ${from}/md4c/src)
static_library(yaml SOURCES ${from}/libyaml/src/*.c HEADERS ${from}/libyaml/include
  DEFINES YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")
static_library(pcre2 SOURCES ${from}/pcre2/src/pcre2_*.c HEADERS ${from}/pcre2/src
  DEFINES HAVE_CONFIG_H PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_PCRE2_8 SUPPORT_UNICODE SUPPORT_JIT HAVE_MEMMOVE)
static_library(stemmer HEADERS ${from}/snowball/include
  SOURCES ${from}/snowball/libstemmer/libstemmer_utf8.c ${from}/snowball/runtime/*.c ${from}/snowball/src_c/*.c)

set(TOML_INCLUDE_DIR ${from}/tomlplusplus/include)
set(LATE_LIBS_INCLUDE_DIRS ${from}/late)
set(BASE_LIBRARIES utf8proc pthread dl)
set(CORE_LIBRARIES yaml pcre2 md4c stemmer m)
if(LOADOUT_PLATFORM MATCHES ^macos)
  list(APPEND CORE_LIBRARIES ${CMAKE_CURRENT_LIST_DIR}/libiconv.tbd)
endif()
if(WIN32)
  add_compile_definitions(UTF8PROC_STATIC YAML_DECLARE_STATIC PCRE2_STATIC)
  include(${CMAKE_CURRENT_LIST_DIR}/windows/libraries.cmake)
endif()
