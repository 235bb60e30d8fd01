inputd_layer(inputd_devices daemon/devices)
target_link_libraries(inputd_devices
  PUBLIC inputd_core PRIVATE PkgConfig::InputdEvdev PkgConfig::InputdUdev)

inputd_layer(inputd_mapping daemon/mapping)
target_link_libraries(inputd_mapping PUBLIC inputd_core)

inputd_layer(inputd_server daemon/server)
target_compile_definitions(inputd_server PUBLIC INPUTD_VERSION="${PROJECT_VERSION}")
target_link_libraries(inputd_server
  PUBLIC inputd_devices inputd_mapping inputd_schema
  PRIVATE PkgConfig::InputdZmq PkgConfig::InputdSystemd)
