# Each file here is a program, built against the public API alone.
file(GLOB examples CONFIGURE_DEPENDS *.cpp *.c)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE inputd::client)
endforeach()

find_package(SDL2 QUIET)
if(SDL2_FOUND)
  add_subdirectory(arena)
else()
  message(STATUS "SDL2 is not installed, so the arena example is left out")
endif()
