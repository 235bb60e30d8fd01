# Each file here is a program, built against the public API alone.
file(GLOB examples CONFIGURE_DEPENDS *.cpp *.c)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE inputd::client)
endforeach()
