# What is installed beside the program, and where.
include(GNUInstallDirs)

# Has tools/<generator>.c fill in packaging/<output>.in.
function(fill_template generator output)
  add_executable(${generator} tools/${generator}.c)
  target_link_libraries(${generator} core)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${generator} ${PROJECT_SOURCE_DIR}/packaging/${output}.in ${PROJECT_BINARY_DIR}/${output}
    DEPENDS ${generator} packaging/${output}.in)
  add_custom_target(run_${generator} ALL DEPENDS ${output})
endfunction()

fill_template(build_schema loadout.schema.json)
fill_template(build_manual loadout.1)
string(TIMESTAMP today %Y-%m-%d UTC) # SOURCE_DATE_EPOCH overrides it.
target_compile_definitions(build_manual PRIVATE BUILD_DATE="${today}")

set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS loadout)
install(FILES ${PROJECT_BINARY_DIR}/loadout.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/loadout.schema.json DESTINATION ${share}/loadout)
install(FILES data/completions/loadout.bash DESTINATION ${share}/bash-completion/completions RENAME loadout)
install(FILES data/completions/loadout.zsh DESTINATION ${share}/zsh/site-functions RENAME _loadout)
install(FILES data/completions/loadout.fish DESTINATION ${share}/fish/vendor_completions.d)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
