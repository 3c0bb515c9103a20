sconce_add_program(sconce-versus
  command.c commands.c frames.c level.c lights.c limit.c main.c passes.c plot.c race.c release.c scaling.c
  stb_as_shipped.c)
target_include_directories(sconce-versus SYSTEM PRIVATE ${SCONCE_STB_INCLUDE})
target_compile_definitions(sconce-versus PRIVATE SCONCE_COMMAND="$<TARGET_FILE:sconce_cli>")
target_link_libraries(sconce-versus PRIVATE sconce_objects sconce_cli_common sconce_gles)
set_source_files_properties(stb_as_shipped.c PROPERTIES COMPILE_OPTIONS -Wno-unused-function)
add_dependencies(sconce-versus sconce_cli)
