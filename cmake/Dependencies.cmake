find_package(PkgConfig REQUIRED)
find_package(CapnProto CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(InputdEvdev REQUIRED IMPORTED_TARGET libevdev)
pkg_check_modules(InputdZmq REQUIRED IMPORTED_TARGET libzmq cppzmq)
# CMake 3.25 places libzmq's -isystem flag differently on its second run, which would rebuild all.
set_target_properties(PkgConfig::InputdZmq PROPERTIES
  INTERFACE_COMPILE_OPTIONS "" INTERFACE_INCLUDE_DIRECTORIES "$CACHE{InputdZmq_INCLUDE_DIRS}")
pkg_check_modules(InputdToml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(InputdXkb REQUIRED IMPORTED_TARGET xkbcommon)

if(INPUTD_BUILD_PROGRAMS)
  find_package(CLI11 REQUIRED)
  pkg_check_modules(InputdUdev REQUIRED IMPORTED_TARGET libudev)
  pkg_check_modules(InputdSystemd REQUIRED IMPORTED_TARGET libsystemd)
  pkg_check_modules(InputdCurses REQUIRED IMPORTED_TARGET ncursesw)
endif()
