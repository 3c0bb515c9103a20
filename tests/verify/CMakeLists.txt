sconce_add_suite(ranges ../support/random_frame.c ../support/random_layers.c
  ../support/random_shapes.c)
sconce_add_suite(byte_color)
sconce_add_suite(crowds)
sconce_add_suite(each_light)
sconce_add_suite(games forward_engine.c)
sconce_add_suite(judged)
sconce_add_suite(pipelines simulated.c)
sconce_add_suite(sieve)
sconce_add_suite(verdict)

if(SCONCE_GLES)
  foreach(suite drivers removals)
    sconce_add_suite(${suite} seeded_scene.c ../support/random_layers.c)
    target_link_libraries(test_verify_${suite} PRIVATE sconce_gles)
    # Mesa keeps memory to the end, after it has been unloaded.
    set_tests_properties(verify/${suite} PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
  endforeach()
endif()
