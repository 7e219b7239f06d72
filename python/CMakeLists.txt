# The Python package. Its module holds its own hidden copy of the library, so that it cannot be bound to another
# libclblast.so.1 that the process has loaded. Outside a wheel's build, the package is put together in python/ of the
# build folder.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(twinblast_python STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(twinblast_python PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(twinblast_python PRIVATE twinblast_devices twinblast_warnings)
target_compile_definitions(twinblast_python PRIVATE TWINBLAST_VERSION="${PROJECT_VERSION}")
# Threads of the library's outlive the interpreter.
target_link_options(twinblast_python PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
set_target_properties(twinblast_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY twinblast)

if(NOT SKBUILD)
  file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} twinblast/*)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/twinblast)
  foreach(entry IN LISTS entries)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${entry} ${CMAKE_CURRENT_BINARY_DIR}/${entry} SYMBOLIC)
  endforeach()
  return()
endif()

# pyproject.toml makes the package's folder the one of libraries. NVIDIA's wheels of NVRTC lie beside it.
set(nvrtc_folders ../nvidia/cu13/lib ../nvidia/cuda_nvrtc/lib)
list(TRANSFORM nvrtc_folders PREPEND "$ORIGIN/" OUTPUT_VARIABLE beside_package)
list(TRANSFORM nvrtc_folders PREPEND "$ORIGIN/../" OUTPUT_VARIABLE beside_programs)
set(libraries twinblast_python clblast)
if(TARGET clblast_cublas)
  list(APPEND libraries clblast_cublas)
endif()
set_target_properties(${libraries} PROPERTIES INSTALL_RPATH "${beside_package}")
set_target_properties(twinblast_command PROPERTIES INSTALL_RPATH "${beside_programs}")
# A wheel cannot hold links, so each library is one file.
set_target_properties(clblast PROPERTIES VERSION 1)
install(TARGETS ${libraries} twinblast_command
        LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT wheel NAMELINK_SKIP
        RUNTIME COMPONENT wheel)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE COMPONENT wheel)
add_custom_target(twinblast_wheel DEPENDS ${libraries} twinblast_command)
