cmake_minimum_required(VERSION 3.21)
project(loadout VERSION 0.2.0 LANGUAGES C CXX)

option(LOADOUT_TESTS "Build the tests" OFF)
option(LOADOUT_WERROR "Treat warnings as errors" OFF)
set(LOADOUT_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")
set(LOADOUT_SOURCES "" CACHE PATH "For a release: the libraries' sources, to be linked in")
set(LOADOUT_VOCABULARY "" CACHE FILEPATH "For another system: the vocabulary.c of a build for this one")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(LOADOUT_SOURCES)
  include(packaging/static-libraries.cmake)
else()
  include(packaging/system-libraries.cmake)
endif()
find_program(XZ xz REQUIRED)

add_compile_definitions(_GNU_SOURCE _DARWIN_C_SOURCE LOADOUT_VERSION="${PROJECT_VERSION}")
# The tables leave fields out on purpose: zero is each one's default.
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wvla -Wno-missing-field-initializers -Wno-missing-braces
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(LOADOUT_WERROR)
  add_compile_options(-Werror)
endif()
if(LOADOUT_SANITIZE)
  add_compile_options(-fsanitize=${LOADOUT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${LOADOUT_SANITIZE})
  add_compile_definitions(LOADOUT_EXACT_ALLOCATIONS)
endif()

if(WIN32)
  set(BACK_END windows)
else()
  set(BACK_END posix)
endif()
file(GLOB BASE_SOURCES CONFIGURE_DEPENDS src/base/*.c src/base/${BACK_END}/*.c)
add_library(base STATIC ${BASE_SOURCES})
target_include_directories(base PUBLIC src)
target_include_directories(base SYSTEM PUBLIC ${LATE_LIBS_INCLUDE_DIRS})
target_link_libraries(base PUBLIC ${BASE_LIBRARIES})

# The vocabulary becomes read-only tables at build time, so that start-up costs nothing.
add_executable(build_vocabulary tools/build_vocabulary.c)
target_link_libraries(build_vocabulary base)
add_custom_command(
  OUTPUT vocabulary.c
  COMMAND ${CMAKE_COMMAND} -E rm -f vocabulary.c
  COMMAND ${XZ} -dc ${PROJECT_SOURCE_DIR}/data/o200k_base.tiktoken.xz > o200k_base.tiktoken
  COMMAND build_vocabulary o200k_base.tiktoken vocabulary.c
  DEPENDS build_vocabulary data/o200k_base.tiktoken.xz)
if(NOT LOADOUT_VOCABULARY)
  set(LOADOUT_VOCABULARY vocabulary.c)
endif()

# Compiles a text file in, as the C string `name`.
macro(embed input name)
  add_custom_command(
    OUTPUT ${name}.c
    COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_SOURCE_DIR}/${input} -DOUTPUT=${name}.c -DNAME=${name} -P ${PROJECT_SOURCE_DIR}/tools/embed.cmake
    DEPENDS ${input} tools/embed.cmake)
  list(APPEND EMBEDDED ${name}.c)
endmacro()

embed(data/check_examples.txt CHECK_EXAMPLES)
foreach(kind html css js)
  string(TOUPPER PAGE_${kind} name)
  embed(data/page/page.${kind} ${name})
endforeach()
foreach(module report dom findings treemap cost review items)
  string(TOUPPER PAGE_${module}_JS name)
  embed(data/page/${module}.js ${name})
endforeach()
foreach(shell bash zsh fish ps1)
  string(TOUPPER COMPLETION_${shell} name)
  embed(data/completions/loadout.${shell} ${name})
endforeach()

file(GLOB_RECURSE CORE_SOURCES CONFIGURE_DEPENDS src/*.c src/*.cpp data/*.c)
list(FILTER CORE_SOURCES EXCLUDE REGEX "/src/(base|base/posix|base/windows|cli)/[^/]*$")
add_library(core STATIC ${CORE_SOURCES} ${LOADOUT_VOCABULARY} ${EMBEDDED})
target_include_directories(core SYSTEM PRIVATE ${TOML_INCLUDE_DIR} ${STEMMER_INCLUDE_DIR})
target_link_libraries(core PUBLIC base ${CORE_LIBRARIES})

file(GLOB CLI_SOURCES CONFIGURE_DEPENDS src/cli/*.c)
add_executable(loadout ${CLI_SOURCES})
target_link_libraries(loadout core)
target_link_options(loadout PRIVATE ${PROGRAM_LINK_OPTIONS})

add_executable(count_tokens EXCLUDE_FROM_ALL tools/count_tokens.c)
target_link_libraries(count_tokens core)

include(packaging/install.cmake)

if(LOADOUT_TESTS AND WIN32)
  add_subdirectory(tests/windows)
elseif(LOADOUT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
