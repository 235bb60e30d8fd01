add_executable(cabinet cabinet.cpp credits.cpp main.cpp screens.cpp settings.cpp)
target_link_libraries(cabinet PRIVATE arena_canvas)
# Only the headers of toml++, so that the program can be copied to a machine without that library.
find_path(CabinetTomlHeaders toml++/toml.h REQUIRED)
target_include_directories(cabinet SYSTEM PRIVATE ${CabinetTomlHeaders})
# The parser is large, and runs once.
set_source_files_properties(settings.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
