# A user's project. tests/install/run adds the README's program, as example.c and example.cpp.
cmake_minimum_required(VERSION 3.21)
project(user C CXX)

if(SCONCE_URL)
  include(FetchContent)
  FetchContent_Declare(sconce GIT_REPOSITORY "${SCONCE_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(sconce)
else()
  find_package(sconce 0.1 REQUIRED)
endif()

enable_testing()
foreach(language c cpp)
  add_executable(example_${language} example.${language} own_stb.c)
  target_compile_options(example_${language} PRIVATE -Wall -Wextra -Wpedantic -Werror)
  target_link_libraries(example_${language} PRIVATE sconce::sconce m)
endforeach()

option(VERIFY "Judge the picture with the command" ON)
if(VERIFY)
  sconce_add_verify_test(NAME right SCENE torch.json CAPTURE torch.png OPTIONS --profile tight)
  sconce_add_verify_test(NAME wrong SCENE torch.json CAPTURE torch.png OPTIONS --stage light)
endif()
