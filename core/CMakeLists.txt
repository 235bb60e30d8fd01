inputd_layer(inputd_core core)
target_include_directories(inputd_core PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(inputd_core PUBLIC fmt::fmt PRIVATE PkgConfig::InputdEvdev)
