# inputd_client_folder(FOLDER [USED...]): the layer inputd_client_FOLDER, which sees the headers of
# core and of the folders that it uses.
function(inputd_client_folder folder)
  string(REPLACE / _ name ${folder})
  list(TRANSFORM ARGN PREPEND inputd_client_)
  inputd_layer(inputd_client_${name} client/${folder})
  target_link_libraries(inputd_client_${name} PUBLIC inputd_core ${ARGN})
endfunction()

# These need no daemon and no Linux.
inputd_client_folder(files)
target_link_libraries(inputd_client_files PRIVATE inputd_core_toml nlohmann_json::nlohmann_json)
inputd_prefer_small(inputd_client_files)
inputd_client_folder(dots)
inputd_client_folder(sources)
target_link_libraries(inputd_client_sources PUBLIC inputd_hub PRIVATE inputd_config)
inputd_client_folder(state)
inputd_client_folder(controllers)
inputd_client_folder(steps controllers state)
inputd_client_folder(platform)
inputd_client_folder(bindings files)
inputd_client_folder(labels)
inputd_client_folder(tracking controllers platform state)
target_link_libraries(inputd_client_tracking PRIVATE inputd_mapping)
inputd_client_folder(manager bindings labels sources tracking)
inputd_client_folder(combat controllers manager)
inputd_client_folder(rebinding files manager)
inputd_client_folder(platform/plain platform)

# What only inputd's own tools may look at.
inputd_client_folder(inspect)
target_link_libraries(inputd_client_inspect PRIVATE inputd_client_dots inputd_client_state)

# Every layer whose code goes into each library. What implements client/platform/platform.hpp
# comes after the manager, which calls it.
set(concepts steps combat rebinding manager tracking labels bindings controllers state sources dots files)
set(pipeline inputd_hub inputd_config inputd_mapping inputd_devices inputd_core_toml)
set(local ${concepts} platform_plain platform)
list(TRANSFORM local PREPEND inputd_client_)
set(inputd_local_layers ${local} ${pipeline} inputd_core PARENT_SCOPE)

# The library's code for the programs and tests in this tree, without its private headers.
add_library(inputd_client_layer INTERFACE)
if(INPUTD_LOCAL_ONLY)
  list(TRANSFORM local REPLACE .+ "$<LINK_ONLY:\\0>")
  target_link_libraries(inputd_client_layer INTERFACE ${local} inputd_core)
  return()
endif()

# Only the shared library has these.
inputd_client_folder(connection)
target_link_libraries(inputd_client_connection PUBLIC inputd_schema inputd_system PRIVATE PkgConfig::InputdZmq)
# An empty poll is mostly two calls to read the clock.
target_compile_options(inputd_client_connection PRIVATE -fno-plt)
inputd_client_folder(dot_sharing connection dots)
inputd_client_folder(launcher connection files)
inputd_client_folder(text platform)
target_link_libraries(inputd_client_text PRIVATE PkgConfig::InputdXkb)
inputd_client_folder(platform/linux connection platform text)

set(shared launcher dot_sharing ${concepts} platform_linux text connection platform)
list(TRANSFORM shared PREPEND inputd_client_)
set(inputd_client_layers ${shared} ${pipeline} inputd_schema inputd_system inputd_core PARENT_SCOPE)

list(TRANSFORM shared REPLACE .+ "$<LINK_ONLY:\\0>")
target_link_libraries(inputd_client_layer INTERFACE ${shared} inputd_schema inputd_core)
