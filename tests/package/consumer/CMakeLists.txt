# A game's project. With INPUTD_GIT it fetches inputd; otherwise it finds the installed package.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C CXX)

if(INPUTD_GIT)
  include(FetchContent)
  FetchContent_Declare(inputd GIT_REPOSITORY ${INPUTD_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(inputd)
else()
  find_package(inputd 1 REQUIRED)
endif()

add_executable(game hello.cpp)
target_link_libraries(game PRIVATE inputd::client)
