target_sources(sconce_objects PRIVATE
  jpeg_check.c jpeg_scan.c load.c png_check.c save.c stb_read.c stb_write.c)
target_include_directories(sconce_objects SYSTEM PRIVATE ${SCONCE_STB_INCLUDE})

# stb defines more than we call, and its arithmetic overflows on a JPEG of nonsense.
set_source_files_properties(stb_read.c stb_write.c TARGET_DIRECTORY sconce_objects
  PROPERTIES COMPILE_OPTIONS "-Wno-unused-function;-fwrapv")
