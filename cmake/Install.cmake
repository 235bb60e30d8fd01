install(TARGETS inputd_client)
install(DIRECTORY include/inputd DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
