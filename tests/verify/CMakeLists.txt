sconce_add_suite(twin ../support/random_frame.c ../support/random_shapes.c)
sconce_add_suite(byte_color)
sconce_add_suite(crowds)
sconce_add_suite(sieve)
sconce_add_suite(sketch_shadow)
sconce_add_suite(verdict)

if(SCONCE_GLES)
  sconce_add_suite(drivers)
  target_link_libraries(test_verify_drivers PRIVATE sconce_gles)
  # Mesa keeps memory to the end, after it has been unloaded.
  set_tests_properties(verify/drivers PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()
