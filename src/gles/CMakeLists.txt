add_library(sconce_gles STATIC context.c draw.c)
sconce_configure(sconce_gles)
target_link_libraries(sconce_gles PUBLIC sconce PkgConfig::SconceGles)
