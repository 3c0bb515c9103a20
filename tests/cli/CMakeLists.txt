foreach(suite archives bench buffers capture compare export frames golden golden_frames
    judged layers owning probe
    progress render sharing sparing unchecked usage writing)
  sconce_add_suite(${suite})
endforeach()
target_compile_definitions(test_cli_sparing PRIVATE
  $<$<BOOL:${SCONCE_TILED}>:SCONCE_HAS_TILED> $<$<TARGET_EXISTS:sconce-gles>:SCONCE_HAS_GLES>)
target_sources(test_cli_bench PRIVATE ${PROJECT_SOURCE_DIR}/src/cli/workloads.c)
set_tests_properties(cli/sparing PROPERTIES COST 50) # the slow start first
