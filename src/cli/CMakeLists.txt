add_library(sconce_cli_common STATIC flags.c layer_flag.c guard.c output.c own_files.c paths.c pictures.c
  progress.c scene_flags.c scene_input.c stage_image.c stage_output.c workloads.c)
sconce_configure(sconce_cli_common)
target_link_libraries(sconce_cli_common PUBLIC sconce_report sconce_program)

sconce_add_program(sconce_cli banding.c banding_picture.c bench.c compare.c engine.c export.c exported_frames.c
  exporters.c
  folder_run.c frame_names.c lights.c main.c old_pages.c probe.c render.c tasks.c verify.c
  verify_capture.c verify_list.c verify_options.c verify_pages.c verify_run.c verify_words.c)
target_sources(sconce_cli PRIVATE golden/command.c golden/frames.c golden/one_frame.c golden/pairs.c
  golden/scenes.c)
target_sources(sconce_cli PRIVATE capture/command.c capture/engines.c capture/frame_folder.c
  capture/godot_import.c capture/play.c capture/program_run.c capture/script_errors.c
  capture/steady_scripts.c capture/tree.c)
sconce_embed(sconce_cli ${PROJECT_SOURCE_DIR}/src/engines/godot/import.gd)
sconce_embed(sconce_cli ${SCONCE_EXPORTERS})
set_target_properties(sconce_cli PROPERTIES OUTPUT_NAME sconce EXPORT_NAME cli)
add_executable(sconce::cli ALIAS sconce_cli)
target_link_libraries(sconce_cli PRIVATE sconce_cli_common)

if(TARGET sconce_gles)
  sconce_add_program(sconce-gles gles.c)
  set_target_properties(sconce-gles PROPERTIES EXPORT_NAME gles)
  add_executable(sconce::gles ALIAS sconce-gles)
  target_link_libraries(sconce-gles PRIVATE sconce_cli_common sconce_gles)
endif()
