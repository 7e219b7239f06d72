# libclblast_netlib.so. It holds its own hidden copy of the library, so that it is one file, which may be renamed to
# libblas.so.3 or preloaded beside any libclblast.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(stubs|rebind)\\.cpp$")
if(NOT OPENCL)
  list(FILTER sources EXCLUDE REGEX "/opencl_drivers\\.cpp$")
endif()
twinblast_add_objects(twinblast_netlib ${sources})
twinblast_add_objects(twinblast_netlib_exports entry/stubs.cpp entry/rebind.cpp)
target_compile_definitions(twinblast_netlib_exports PRIVATE TWINBLAST_FORTRAN=1)
# Link-time optimisation does not see what assembly defines. A small call's cost is bounded in every kind of build.
set_source_files_properties(entry/stubs.cpp PROPERTIES COMPILE_OPTIONS -fno-lto)
set_source_files_properties(entry/dispatch.cpp call.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

add_library(clblast_netlib SHARED $<TARGET_OBJECTS:twinblast_netlib> $<TARGET_OBJECTS:twinblast_netlib_exports>)
add_library(CLBlast::netlib ALIAS clblast_netlib)
target_include_directories(clblast_netlib PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(clblast_netlib PRIVATE $<BUILD_INTERFACE:twinblast_devices>)
# Its threads and routes outlive any dlclose, hence nodelete. Lazy binding takes kilobytes of the caller's stack. A
# shared C++ runtime, once preloaded, would take the place of the newer one that a conda environment brings.
target_link_options(clblast_netlib PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    LINKER:--no-undefined LINKER:-z,nodelete LINKER:-z,now -static-libstdc++)
set_target_properties(clblast_netlib PROPERTIES EXPORT_NAME CLBlast::netlib
                                                VERSION ${TWINBLAST_API_LEVEL} SOVERSION 1 LINKER_LANGUAGE CXX
                                                LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                                LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NETLIB)
  twinblast_add_objects(twinblast_cblas_exports entry/stubs.cpp)
  target_compile_definitions(twinblast_cblas_exports PRIVATE TWINBLAST_FORTRAN=0)
  target_sources(clblast PRIVATE $<TARGET_OBJECTS:twinblast_netlib> $<TARGET_OBJECTS:twinblast_cblas_exports>
                                 $<TARGET_OBJECTS:twinblast_device_objects>)
  target_link_options(clblast PRIVATE LINKER:-z,nodelete)
endif()
