# inputd::local: one archive of the very objects that the shared libraries are made of.

list(TRANSFORM inputd_local_layers REPLACE .+ "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(inputd_local STATIC ${objects})
add_library(inputd::local ALIAS inputd_local)
set_target_properties(inputd_local PROPERTIES OUTPUT_NAME inputd-local EXPORT_NAME local
  LINKER_LANGUAGE CXX ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
target_compile_features(inputd_local INTERFACE cxx_std_20)
target_include_directories(inputd_local INTERFACE ${inputd_public_headers})

# What a game links with besides the archive.
set(inputd_local_flags)
if(INPUTD_QUICK_BUILD)
  set(inputd_local_flags -lfmt -ltomlplusplus)
else()
  foreach(layer IN LISTS inputd_local_layers)
    # fmt is compiled in, in a namespace that cannot meet a game's own fmt, and without the types
    # that inputd never prints.
    target_compile_definitions(${layer} PRIVATE FMT_HEADER_ONLY fmt=inputd_fmt
      FMT_USE_INT128=0 FMT_USE_LONG_DOUBLE=0)
  endforeach()
  set(inputd_local_flags ${inputd_drop_unused})
endif()
target_link_libraries(inputd_local INTERFACE ${inputd_local_flags})

# inputd::c on Windows: the same objects as a DLL that exports the C API alone, and needs no other.
if(WIN32)
  set(exports EXPORTS)
  file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/inputd/c/*.h)
  list(FILTER headers EXCLUDE REGEX /launcher.h$)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "INPUTD_API [^(;]*" functions "${text}")
    list(TRANSFORM functions REPLACE "^.*[ \n]" "")
    list(APPEND exports ${functions})
  endforeach()
  list(JOIN exports "\n" exports)
  file(CONFIGURE OUTPUT inputd-c.def CONTENT "${exports}\n")

  add_library(inputd_c SHARED ${objects} ${PROJECT_BINARY_DIR}/inputd-c.def)
  add_library(inputd::c ALIAS inputd_c)
  set_target_properties(inputd_c PROPERTIES PREFIX "" OUTPUT_NAME inputd-c EXPORT_NAME c
    LINKER_LANGUAGE CXX ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  target_include_directories(inputd_c INTERFACE ${inputd_public_headers})
  target_link_libraries(inputd_c PRIVATE ${inputd_local_flags} $<$<BOOL:${MINGW}>:-static>)
endif()
