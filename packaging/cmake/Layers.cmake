set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

set(inputd_public_headers
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(MSVC)
  add_compile_options(/W4 /utf-8 /permissive- /Zc:preprocessor /bigobj $<$<BOOL:${INPUTD_WERROR}>:/WX>)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS NOMINMAX)
  set(inputd_unoptimised /Od)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow
                      $<$<BOOL:${INPUTD_WERROR}>:-Werror> $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
  # g++ takes the copy of an empty optional for a read of its value.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  # A fused multiply and add, as on ARM, rounds otherwise. Peers of a rollback game must agree.
  add_compile_options(-ffp-contract=off)
  set(inputd_unoptimised -O0)
endif()

# A game, and each of our own programs, keeps only the code that it uses.
set(inputd_drop_unused)
if(NOT INPUTD_QUICK_BUILD)
  add_compile_options($<IF:$<BOOL:${MSVC}>,/Gy,-ffunction-sections> $<$<PLATFORM_ID:Linux>:-fdata-sections>)
  if(APPLE)
    set(inputd_drop_unused -Wl,-dead_strip)
  elseif(NOT MSVC)
    set(inputd_drop_unused -Wl,--gc-sections)
  endif()
  add_link_options(${inputd_drop_unused})
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SIZEOF_VOID_P EQUAL 4)
  # Or stat() fails on a file system with 64-bit inodes.
  add_compile_definitions(_FILE_OFFSET_BITS=64)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(arm|aarch64)")
  # Hundreds of notes that g++ passes some arguments differently since version 7 or 10.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
endif()

# Sets VARIABLE to the sources in the given folders, which are relative to the current one.
function(inputd_sources variable)
  set(patterns)
  foreach(folder IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    cmake_path(APPEND folder *.[ch]pp OUTPUT_VARIABLE pattern)
    list(APPEND patterns ${pattern})
  endforeach()
  file(GLOB found CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# inputd_layer(TARGET FOLDER [SUBFOLDER...]): a static library of the sources in FOLDER, a path from
# the project's root, or in those of its subfolders.
#
# Headers are included by their path from the root, but the root is on no include path. Each layer
# has a private root that holds links to its own folders alone, and hands that to those who link it.
# So including a header of a layer that one does not link fails to compile.
function(inputd_layer target folder)
  set(folders ${folder})
  if(ARGN)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE folders)
  endif()
  list(TRANSFORM folders PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)
  inputd_sources(sources ${paths})
  add_library(${target} STATIC ${sources})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  foreach(shown IN LISTS folders)
    inputd_show_folder(${target} ${shown})
  endforeach()
endfunction()

# Gives TARGET that private root.
function(inputd_show_folder target folder)
  if(CMAKE_HOST_WIN32) # There a link takes special rights.
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    return()
  endif()
  set(root ${PROJECT_BINARY_DIR}/layers/${target})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${root})
endfunction()

# For a layer that only reads and writes files, and that every game carries.
function(inputd_prefer_small target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<PLATFORM_ID:Linux>>:-Os>)
endfunction()
