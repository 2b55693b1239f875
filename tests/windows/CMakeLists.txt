# The unit tests, and what run.sh needs besides, as Windows programs.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
get_filename_component(tests ${CMAKE_CURRENT_SOURCE_DIR} DIRECTORY)

static_library(cmocka SOURCES ${LOADOUT_SOURCES}/cmocka/src/cmocka.c HEADERS ${LOADOUT_SOURCES}/cmocka/include
  DEFINES HAVE_SIGNAL_H HAVE_MALLOC_H HAVE_INTTYPES_H HAVE_STRINGS_H HAVE_VSNPRINTF HAVE_SNPRINTF)

add_library(support STATIC ../support.c)
target_include_directories(support PUBLIC ..)
target_compile_definitions(support PUBLIC TEST_DATA="Z:${tests}/data")
target_link_libraries(support PUBLIC core cmocka)

file(GLOB C_TESTS CONFIGURE_DEPENDS ../unit/*.c unit/*.c)
foreach(source ${C_TESTS})
  get_filename_component(name ${source} NAME_WE)
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} support)
  list(APPEND PROGRAMS test_${name})
endforeach()

add_executable(bridge bridge.c)
target_link_libraries(bridge base)

# The very objects of loadout.exe, over a layer that has what Wine's disk lacks: see ntfs/layer.h.
file(GLOB NTFS_SOURCES CONFIGURE_DEPENDS ntfs/*.c)
add_executable(on_ntfs $<TARGET_OBJECTS:loadout> ${NTFS_SOURCES})
target_include_directories(on_ntfs PRIVATE ..)
target_link_libraries(on_ntfs core)
add_dependencies(bridge on_ntfs)

add_custom_target(windows_tests DEPENDS loadout bridge on_ntfs ${PROGRAMS})
