sconce_add_suite(files)
sconce_add_suite(jpeg)

# The file code, built as it is inside a parent project that defines _GNU_SOURCE.
set(file_code core/archive.c core/error.c core/file.c core/memory.c)
list(TRANSFORM file_code PREPEND ${PROJECT_SOURCE_DIR}/src/)
add_executable(test_image_gnu_source gnu_source.c ${file_code} ${SCONCE_PLATFORM_SOURCES})
sconce_configure(test_image_gnu_source)
target_compile_definitions(test_image_gnu_source PRIVATE _GNU_SOURCE)
target_link_libraries(test_image_gnu_source PRIVATE test_support Threads::Threads)
add_test(NAME image/gnu_source COMMAND test_image_gnu_source)
