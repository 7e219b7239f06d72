# libclblast_cublas.so, which is preloaded. It holds its own hidden copy of the library, as the Netlib library does, and
# needs nothing of NVIDIA's in order to be built or loaded.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/cuda_device\\.cpp$")
twinblast_add_objects(twinblast_cublas ${sources})
# Link-time optimisation does not see symbol versions in assembly.
target_compile_options(twinblast_cublas PRIVATE -fno-lto)
twinblast_add_objects(twinblast_cublas_device cuda_device.cpp)

# Makes such a library, from the other arguments and all but the device.
function(twinblast_add_cublas_library name)
  set(map ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  add_library(${name} SHARED $<TARGET_OBJECTS:twinblast_cublas> ${ARGN})
  target_link_libraries(${name} PRIVATE $<BUILD_INTERFACE:twinblast_devices>)
  target_link_options(${name} PRIVATE LINKER:--version-script=${map} LINKER:--no-undefined LINKER:-z,nodelete
                      -static-libstdc++)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS ${map})
endfunction()

twinblast_add_cublas_library(clblast_cublas $<TARGET_OBJECTS:twinblast_cublas_device>)
# Where `clblast run` looks, also before it is installed.
set_target_properties(clblast_cublas PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools/${programs_to_libraries})
