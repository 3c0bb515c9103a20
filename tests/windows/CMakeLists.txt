# ./run runs these. The first is a Windows program; the second runs the command under Wine.
if(WIN32)
  sconce_add_program(test_library library.c)
  target_link_libraries(test_library PRIVATE sconce)
else()
  sconce_add_suite(paths)
  set_tests_properties(windows/paths PROPERTIES LABELS wine)
endif()
