target_sources(sconce_objects PRIVATE
  advice.c bands.c capture.c faults.c levels.c lights.c likeness.c measure.c size.c sweep.c walk.c
  vector/scalar.c)

# The loops are built for each instruction set that the renderer is, with the same flags.
get_target_property(definitions sconce_objects COMPILE_DEFINITIONS)
foreach(isa sse2 avx2 avx512 neon)
  string(TOUPPER ${isa} name)
  if(SCONCE_HAS_${name} IN_LIST definitions)
    get_source_file_property(flags ../raster/vector/${isa}.c TARGET_DIRECTORY sconce_objects
      COMPILE_OPTIONS)
    target_sources(sconce_objects PRIVATE vector/${isa}.c)
    if(flags)
      set_source_files_properties(vector/${isa}.c TARGET_DIRECTORY sconce_objects
        PROPERTIES COMPILE_OPTIONS "${flags}")
    endif()
  endif()
endforeach()
