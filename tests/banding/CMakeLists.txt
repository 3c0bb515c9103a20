sconce_add_suite(buffers ../support/random_layers.c)
sconce_add_suite(command)
sconce_add_suite(faults)
sconce_add_suite(figures)
sconce_add_suite(levels)
sconce_add_suite(model)

if(SCONCE_GLES)
  sconce_add_suite(capture)
  # Mesa keeps memory to the end, after it has been unloaded.
  set_tests_properties(banding/capture PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()
