target_sources(sconce_objects PRIVATE dispatch.c light_plan.c model.c quad_passes.c
  render.c scalar.c timing.c trace.c)

# Only these files are built for an instruction set, so the rest runs on any CPU.
function(add_kernel isa)
  string(TOUPPER ${isa} name)
  target_sources(sconce_objects PRIVATE vector/${isa}.c)
  target_compile_definitions(sconce_objects PRIVATE SCONCE_HAS_${name})
  set_source_files_properties(vector/${isa}.c TARGET_DIRECTORY sconce_objects
    PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

if(EMSCRIPTEN) # SIMDe turns the SSE2 kernel into WebAssembly's 128-bit instructions
  add_kernel(sse2 -msimd128 -DSIMDE_NO_CHECK_IMMEDIATE_CONSTANT -Wno-pass-failed)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  add_kernel(sse2)
  add_kernel(avx2 -mavx2 -mfma)
  if(NOT SCONCE_PORTABLE_SIMD)
    add_kernel(avx512 -mavx512f -mavx512bw -mavx512dq -mfma)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  add_kernel(neon)
endif()

if(SCONCE_PORTABLE_SIMD)
  target_compile_definitions(sconce_objects PRIVATE SIMDE_NO_NATIVE)
endif()
