inputd_layer(inputd_devices daemon/devices)
target_link_libraries(inputd_devices
  PUBLIC inputd_core PRIVATE PkgConfig::InputdEvdev PkgConfig::InputdUdev)

inputd_layer(inputd_mapping daemon/mapping)
target_link_libraries(inputd_mapping PUBLIC inputd_core)

inputd_layer(inputd_server daemon/server)
target_link_libraries(inputd_server
  PUBLIC inputd_devices inputd_mapping inputd_schema
  PRIVATE PkgConfig::InputdZmq PkgConfig::InputdSystemd)

add_executable(inputd main.cpp)
target_link_libraries(inputd PRIVATE inputd_server CLI11::CLI11)
# The option parser is large, and runs once.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
