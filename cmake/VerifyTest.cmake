# Registers "this capture fits this scene" as a CTest test. It leaves a report, NAME.html, in the
# current binary folder.
#
#   sconce_add_verify_test(NAME name SCENE scene.json CAPTURE capture.png [OPTIONS flag...])
#
# A relative SCENE is in the source folder, and a relative CAPTURE in the binary folder. If both
# are folders, the reports go in a folder called NAME.html.
function(sconce_add_verify_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;SCENE;CAPTURE" "OPTIONS")
  if(NOT DEFINED arg_NAME OR NOT DEFINED arg_SCENE OR NOT DEFINED arg_CAPTURE
      OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "expected sconce_add_verify_test(NAME name SCENE scene CAPTURE capture [OPTIONS flag...])")
  endif()
  get_filename_component(scene "${arg_SCENE}" ABSOLUTE)
  string(REPLACE "/" "-" report "${arg_NAME}.html")
  if(NOT TARGET sconce_for_tests) # a test builds nothing, and a subproject builds only what is needed
    add_custom_target(sconce_for_tests ALL)
    add_dependencies(sconce_for_tests sconce::cli)
  endif()
  add_test(NAME "${arg_NAME}"
    COMMAND sconce::cli verify --report "${report}" ${arg_OPTIONS} -- "${scene}" "${arg_CAPTURE}")
endfunction()
