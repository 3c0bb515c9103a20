# Finds the system's packages. scripts/packages lists them by their Debian names.

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
find_path(SCONCE_SIMDE_DIR simde/x86/avx2.h REQUIRED)

# The pkg-config modules that the library links.
set(SCONCE_MODULES)
if(NOT SCONCE_RENDERER_ONLY)
  find_package(PkgConfig REQUIRED)
  find_path(SCONCE_STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
  list(APPEND SCONCE_MODULES jansson libdeflate)
  if(SCONCE_TILED)
    list(APPEND SCONCE_MODULES expat libzstd)
  endif()
  pkg_check_modules(SconceModules REQUIRED IMPORTED_TARGET GLOBAL ${SCONCE_MODULES})
  pkg_check_modules(SconceTools REQUIRED IMPORTED_TARGET GLOBAL jansson)
  # libb64 has no pkg-config file.
  find_path(SCONCE_B64_DIR b64/cdecode.h REQUIRED)
  find_library(SCONCE_B64 b64 REQUIRED)
  target_include_directories(PkgConfig::SconceTools INTERFACE ${SCONCE_B64_DIR})
  target_link_libraries(PkgConfig::SconceTools INTERFACE ${SCONCE_B64})
endif()

if(SCONCE_GLES)
  pkg_check_modules(SconceGles IMPORTED_TARGET GLOBAL egl glesv2)
endif()
