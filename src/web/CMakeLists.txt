# Every build with tests compiles these, so that the compilers and the linter see them.
add_library(sconce_web OBJECT exports.c)
sconce_configure(sconce_web)
target_link_libraries(sconce_web PUBLIC sconce_cli_common)

if(EMSCRIPTEN) # the command becomes sconce.js and sconce.wasm, which process.js runs
  target_link_libraries(sconce_cli PRIVATE sconce_web nodefs.js)
  target_link_options(sconce_cli PRIVATE
    -O1 # the objects are optimised already, and Binaryen's pass over them is slow
    -sMODULARIZE -sINVOKE_RUN=0 -sENVIRONMENT=worker,node -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT
    -sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0
    -sTOTAL_STACK=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
    -sEXPORTED_FUNCTIONS=_main,_malloc,_sconce_web_draw,_sconce_web_save
    -sEXPORTED_RUNTIME_METHODS=FS,allocateUTF8)

  # Of all that is linked in, for the package and the page to carry.
  file(READ ${PROJECT_SOURCE_DIR}/LICENSE licences)
  file(GLOB others ${PROJECT_BINARY_DIR}/licences/*.txt)
  foreach(file IN LISTS others ITEMS ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
    file(READ ${file} text)
    string(REGEX REPLACE ".*/([^/.]+)(.txt|/COPYRIGHT)$" "\\1" name ${file})
    string(APPEND licences "\n\n==== ${name} ====\n\n${text}")
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/LICENSE "${licences}\n==== emscripten ====\n\n"
    "Copyright (c) 2010-2022 The Emscripten Authors, under the MIT licence, as at the top.\n")
endif()
