# json-c is the oracle for the JSON parser.
pkg_check_modules(TEST_LIBS REQUIRED IMPORTED_TARGET cmocka json-c)

add_library(support STATIC support.c)
target_include_directories(support PUBLIC .)
target_compile_definitions(support PUBLIC
  TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" LOADOUT_PROGRAM="$<TARGET_FILE:loadout>")
target_link_libraries(support PUBLIC core PkgConfig::TEST_LIBS)

file(GLOB C_TESTS CONFIGURE_DEPENDS unit/*.c scenarios.c)
foreach(source ${C_TESTS})
  get_filename_component(name ${source} NAME_WE)
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} support)
  add_test(NAME ${name} COMMAND test_${name})
endforeach()

file(GLOB CASES CONFIGURE_DEPENDS e2e/*.txt)
foreach(case ${CASES})
  get_filename_component(name ${case} NAME_WLE)
  add_test(NAME e2e/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-case.sh $<TARGET_FILE:loadout> ${case})
endforeach()

# The longest start first, so that none of them runs alone at the end.
set_tests_properties(e2e/limits-size e2e/connect-faults e2e/saved-forms PROPERTIES COST 100)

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
add_test(NAME agreement COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/node/agreement.js ${PROJECT_BINARY_DIR})
foreach(name lsp-protocol lsp-agreement)
  add_test(NAME ${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/node/${name}.js ${PROJECT_BINARY_DIR})
endforeach()
file(GLOB RELEASES CONFIGURE_DEPENDS release/*/offered.txt)
foreach(offered ${RELEASES})
  get_filename_component(release ${offered} DIRECTORY)
  get_filename_component(version ${release} NAME)
  add_test(NAME release/${version} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/node/release.js ${PROJECT_BINARY_DIR} ${release})
endforeach()
if(NOT LOADOUT_SANITIZE)
  add_test(NAME ledger-schema COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/node/ledger-schema.js ${PROJECT_BINARY_DIR})
  add_test(NAME packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packages.sh ${PROJECT_BINARY_DIR})

  add_library(folding_disk MODULE folding_disk.c)
  target_link_libraries(folding_disk ${CMAKE_DL_LIBS})
  add_test(NAME folding-disk COMMAND ${CMAKE_COMMAND} -E env CASE_ENV=LD_PRELOAD=$<TARGET_FILE:folding_disk>
    ${CMAKE_CURRENT_SOURCE_DIR}/run-case.sh $<TARGET_FILE:loadout> ${CMAKE_CURRENT_SOURCE_DIR}/folding-disk.txt)

  # The cases that write or compare dates. A sanitizer will not start behind libfaketime.
  foreach(name ack base)
    add_test(NAME next-year/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/next-year.sh
      ${CMAKE_CURRENT_SOURCE_DIR}/run-case.sh $<TARGET_FILE:loadout> ${CMAKE_CURRENT_SOURCE_DIR}/e2e/${name}.txt)
  endforeach()
endif()
