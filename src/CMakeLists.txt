# core/ and planning/ are compiled once. routines/ and api/ are compiled once for each back end, which supplies
# "backend.hpp" and the namespace TWINBLAST_BACKEND.

# What any code that includes the internal headers needs.
add_library(twinblast_headers INTERFACE)
target_include_directories(twinblast_headers INTERFACE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(twinblast_headers INTERFACE TWINBLAST_HAS_OPENCL=$<BOOL:${OPENCL}>
                                                       TWINBLAST_HAS_CUDA=$<BOOL:${CUDA}>)
set(backends "")
if(OPENCL)
  list(APPEND backends opencl)
  target_include_directories(twinblast_headers SYSTEM INTERFACE ${OpenCL_INCLUDE_DIRS})
  target_compile_definitions(twinblast_headers INTERFACE CL_TARGET_OPENCL_VERSION=120)
endif()
if(CUDA)
  list(APPEND backends cuda)
  target_include_directories(twinblast_headers SYSTEM INTERFACE ${CUDAToolkit_INCLUDE_DIRS})
endif()

# GCC clears and copies a view with x86's string instructions, which take longer to start than a call of the C library.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mstringop-strategy=libcall TWINBLAST_HAS_STRINGOP_STRATEGY)

set(objects "")
macro(twinblast_add_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PRIVATE twinblast_headers twinblast_warnings)
  target_compile_options(${name} PRIVATE $<$<BOOL:${TWINBLAST_HAS_STRINGOP_STRATEGY}>:-mstringop-strategy=libcall>)
  if(WIN32 AND BUILD_SHARED_LIBS)
    target_compile_definitions(${name} PRIVATE TWINBLAST_BUILDS_DLL)
  endif()
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                           VISIBILITY_INLINES_HIDDEN ON)
  target_precompile_headers(${name} PRIVATE <algorithm> <array> <complex> <functional> <map> <memory> <mutex> <optional>
                                            <string> <unordered_map> <vector>)
  list(APPEND objects $<TARGET_OBJECTS:${name}>)
endmacro()

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS kernels/* ${PROJECT_SOURCE_DIR}/tuning/*.json)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=embedded_files.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${embedded} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp planning/*.cpp api/common/*.cpp)
list(FILTER sources EXCLUDE REGEX "/core/system/[a-z]+/")
file(GLOB system_sources CONFIGURE_DEPENDS core/system/${TWINBLAST_SYSTEM}/*.cpp)
twinblast_add_objects(twinblast_core ${sources} ${system_sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
target_link_libraries(twinblast_core PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(twinblast_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
file(RELATIVE_PATH programs_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_source_files_properties(core/system/linux/installation.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS
                            TWINBLAST_PROGRAMS_TO_LIBRARIES="${programs_to_libraries}")

foreach(backend IN LISTS backends)
  # Linking twinblast_on_<backend> compiles a target's sources against that shim.
  add_library(twinblast_on_${backend} INTERFACE)
  target_include_directories(twinblast_on_${backend} INTERFACE backend_${backend})
  target_compile_definitions(twinblast_on_${backend} INTERFACE TWINBLAST_BACKEND=${backend}_backend)

  file(GLOB sources CONFIGURE_DEPENDS backend_${backend}/*.cpp routines/*.cpp routines/*/*.cpp api/*.cpp
                                      api/handle/*.cpp api/${backend}/*.cpp)
  twinblast_add_objects(twinblast_${backend} ${sources})
  target_link_libraries(twinblast_${backend} PRIVATE twinblast_on_${backend})
  target_include_directories(twinblast_${backend} PRIVATE api/${backend})
endforeach()

add_library(clblast ${objects})
set(public_headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(clblast PUBLIC ${public_headers})
target_link_libraries(clblast PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# A client in C does not link the C++ runtime, which a static library leaves to it.
set(static_needs "")
if(NOT BUILD_SHARED_LIBS)
  target_link_libraries(clblast PRIVATE ${TWINBLAST_CXX_RUNTIME})
  set(static_needs Threads::Threads ${CMAKE_DL_LIBS} ${TWINBLAST_CXX_RUNTIME})
endif()

# The drivers are the client's to link: the library itself opens them at first use. `clblast` brings OpenCL's if the
# build has it, so CLBlast::cuda names the library's file and not that target.
set(opencl_drivers OpenCL::OpenCL)
set(cuda_drivers CUDA::cuda_driver CUDA::nvrtc)
list(GET backends 0 plain_backend)
target_link_libraries(clblast INTERFACE ${${plain_backend}_drivers})
foreach(backend IN LISTS backends)
  add_library(clblast_${backend} INTERFACE)
  add_library(CLBlast::${backend} ALIAS clblast_${backend})
  set_target_properties(clblast_${backend} PROPERTIES EXPORT_NAME CLBlast::${backend})
  if(backend STREQUAL plain_backend)
    target_link_libraries(clblast_${backend} INTERFACE clblast)
  else()
    target_include_directories(clblast_${backend} INTERFACE ${public_headers})
    target_link_libraries(clblast_${backend} INTERFACE $<TARGET_LINKER_FILE:clblast> ${static_needs} ${${backend}_drivers})
    add_dependencies(clblast_${backend} clblast)
  endif()
endforeach()
if(NOT WIN32)
  target_link_options(clblast PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--no-undefined)
elseif(BUILD_SHARED_LIBS)
  set_target_properties(clblast PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
set_target_properties(clblast PROPERTIES VERSION ${TWINBLAST_API_LEVEL} SOVERSION 1 LINKER_LANGUAGE CXX
                                         LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                         LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                         ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The same objects with nothing hidden, for tests and tools.
add_library(twinblast_internal STATIC EXCLUDE_FROM_ALL ${objects})
target_link_libraries(twinblast_internal PUBLIC twinblast_headers Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(twinblast_internal PROPERTIES LINKER_LANGUAGE CXX)

# Devices and arrays for the library's own clients.
list(TRANSFORM backends REPLACE ".+" "support/\\0_device.cpp" OUTPUT_VARIABLE sources)
if(CUDA)
  list(APPEND sources support/cuda_handles.cpp)
endif()
twinblast_add_objects(twinblast_device_objects support/device.cpp ${sources})
add_library(twinblast_devices STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:twinblast_device_objects>)
target_link_libraries(twinblast_devices PUBLIC twinblast_internal)
set_target_properties(twinblast_devices PROPERTIES LINKER_LANGUAGE CXX)

if(TWINBLAST_PRELOADS)
  add_subdirectory(netlib)
endif()
if(TWINBLAST_PRELOADS AND CUDA)
  add_subdirectory(cublas)
endif()
