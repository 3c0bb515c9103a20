# The instruction sets of this build. Each has a library of objects, and only those objects may use
# its instructions, so the rest of the program runs on any CPU.

target_sources(sconce_objects PRIVATE simd/dispatch.c)
set(SCONCE_ISAS "" CACHE INTERNAL "The instruction sets of this build")

# Adds a library of objects that are compiled for one of the sets.
function(sconce_add_objects_for isa objects)
  add_library(${objects} OBJECT ${ARGN})
  sconce_configure(${objects})
  target_include_directories(${objects} SYSTEM PRIVATE ${SCONCE_SIMDE_INCLUDE})
  target_compile_definitions(${objects} PRIVATE
    SIMD_ISA=${isa} $<TARGET_PROPERTY:sconce_objects,COMPILE_DEFINITIONS>)
  target_compile_options(${objects} PRIVATE
    ${SCONCE_FLAGS_FOR_${isa}} $<TARGET_PROPERTY:sconce_objects,INTERFACE_COMPILE_OPTIONS>)
endfunction()

function(sconce_add_isa isa lanes)
  set(SCONCE_ISAS ${SCONCE_ISAS} ${isa} CACHE INTERNAL "The instruction sets of this build")
  set(SCONCE_FLAGS_FOR_${isa} -DSIMD_LANES=${lanes} ${ARGN} CACHE INTERNAL "")
  set(objects sconce_objects_${isa})
  sconce_add_objects_for(${isa} ${objects})
  target_sources(sconce_objects INTERFACE $<TARGET_OBJECTS:${objects}>)
  target_sources(sconce PRIVATE $<TARGET_OBJECTS:${objects}>)
  string(TOUPPER ${isa} name)
  target_compile_definitions(sconce_objects PUBLIC SCONCE_HAS_${name})
endfunction()

set(cpu ${CMAKE_SYSTEM_PROCESSOR})
if(APPLE AND CMAKE_OSX_ARCHITECTURES) # a list of two matches neither, and gets the plain kernel
  set(cpu ${CMAKE_OSX_ARCHITECTURES})
endif()

if(EMSCRIPTEN) # SIMDe turns the SSE2 kernel into WebAssembly's 128-bit instructions
  sconce_add_isa(sse2 4 -msimd128 -DSIMDE_NO_CHECK_IMMEDIATE_CONSTANT -Wno-pass-failed)
elseif(cpu MATCHES "^(x86_64|AMD64|amd64)$")
  sconce_add_isa(sse2 4)
  sconce_add_isa(avx2 8 -mavx2 -mfma)
  if(NOT SCONCE_PORTABLE_SIMD)
    sconce_add_isa(avx512 16 -mavx512f -mavx512bw -mavx512dq -mfma)
  endif()
elseif(cpu MATCHES "^(aarch64|arm64)$")
  sconce_add_isa(neon 4)
endif()

if(SCONCE_PORTABLE_SIMD)
  target_compile_definitions(sconce_objects PRIVATE SIMDE_NO_NATIVE)
endif()

# Compiles each file once for each instruction set. simd/dispatch.h says how to call the copies.
function(sconce_add_per_vector_isa)
  foreach(isa IN LISTS SCONCE_ISAS)
    target_sources(sconce_objects_${isa} PRIVATE ${ARGN})
  endforeach()
endfunction()

# The same, and once more for any CPU, where a `real` is one number.
function(sconce_add_per_isa)
  sconce_add_per_vector_isa(${ARGN})
  target_sources(sconce_objects PRIVATE ${ARGN})
endfunction()
