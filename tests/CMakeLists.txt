pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(support STATIC support.c)
target_include_directories(support PUBLIC .)
target_compile_definitions(support PUBLIC
  TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" LOADOUT_PROGRAM="$<TARGET_FILE:loadout>")
target_link_libraries(support PUBLIC core PkgConfig::CMOCKA)

file(GLOB C_TESTS CONFIGURE_DEPENDS unit/*.c scenarios.c)
foreach(source ${C_TESTS})
  get_filename_component(name ${source} NAME_WE)
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} support)
  add_test(NAME ${name} COMMAND test_${name})
endforeach()

file(GLOB CASES CONFIGURE_DEPENDS e2e/*.txt)
foreach(case ${CASES})
  get_filename_component(name ${case} NAME_WE)
  add_test(NAME e2e/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-case.sh $<TARGET_FILE:loadout> ${case})
endforeach()

# Every test build compiles the targets; only the fuzz preset has libFuzzer to link them with.
if(LOADOUT_SANITIZE MATCHES fuzzer)
  add_executable(fuzz fuzz/targets.c)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz OBJECT fuzz/targets.c)
endif()
target_link_libraries(fuzz core)

add_executable(toml_to_json toml_to_json.c)
target_link_libraries(toml_to_json core)
add_test(NAME checks-table COMMAND ${PROJECT_SOURCE_DIR}/scripts/checks-table.sh check $<TARGET_FILE:loadout>)
add_test(NAME manual COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/node/manual.js ${PROJECT_BINARY_DIR})
if(NOT LOADOUT_SANITIZE)
  add_test(NAME ledger-schema COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/node/ledger-schema.js ${PROJECT_BINARY_DIR})
  add_test(NAME packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packages.sh ${PROJECT_BINARY_DIR})
endif()
