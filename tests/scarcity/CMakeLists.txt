# The sconce command, with a shortage in place of the C library's allocator and threads.
sconce_add_program(sconce-starved shortage.c $<TARGET_OBJECTS:sconce_cli>)
target_link_libraries(sconce-starved PRIVATE sconce_objects sconce_cli_common)
foreach(function malloc calloc realloc aligned_alloc strdup pthread_create)
  target_link_options(sconce-starved PRIVATE -Wl,--wrap=${function})
endforeach()

sconce_add_suite(commands)
if(SCONCE_TILED)
  target_compile_definitions(test_scarcity_commands PRIVATE SCONCE_HAS_TILED)
endif()
set_tests_properties(scarcity/commands PROPERTIES COST 50) # the slow start first
