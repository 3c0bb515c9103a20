set(suites format layers lighting light_fields light_lists pictures solid_tiles tracks view limits
  save schema)
if(SCONCE_TILED)
  add_compile_definitions(SCONCE_HAS_TILED)
  list(APPEND suites tiled_cells tiled_files tiled_layers tiled_lighting tiled_objects
    tiled_refusals released)
else()
  list(APPEND suites tiled_left_out)
endif()

foreach(suite IN LISTS suites)
  sconce_add_suite(${suite} scenes.c)
endforeach()
sconce_add_suite(write scenes.c ../support/random_frame.c ../support/random_shapes.c)
