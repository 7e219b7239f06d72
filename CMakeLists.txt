cmake_minimum_required(VERSION 3.21)
project(Twinblast VERSION 0.1.0 DESCRIPTION "A GPU BLAS for OpenCL and CUDA with CLBlast's API" LANGUAGES C CXX)

# Clients compare the package's version with CLBlast's, so the library and its package files carry the API level.
set(TWINBLAST_API_LEVEL 1.7.0)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)

option(OPENCL "Build the OpenCL back end" ${OpenCL_FOUND})
option(CUDA "Build the CUDA back end" ${TWINBLAST_CUDA_FOUND})
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_SHARED_LIBS "Build a shared library, not a static one" ON)
  option(TESTS "Build the tests" OFF)
  option(BENCHMARKS "Build the benchmark" OFF)
  option(TOOLS "Build the clblast command and the demo" ON)
else()
  # A parent project may have options of these names, and our defaults stay out of its cache.
  if(NOT DEFINED BUILD_SHARED_LIBS)
    set(BUILD_SHARED_LIBS ON)
  endif()
  set(TESTS OFF)
  set(BENCHMARKS OFF)
  set(TOOLS OFF)
endif()
option(NETLIB "Put the cblas_* functions into libclblast as well as libclblast_netlib" OFF)
option(TWINBLAST_WERROR "Treat compiler warnings as errors" OFF)
set(TWINBLAST_PACKS "" CACHE STRING "The NVIDIA architectures to build and install kernel packs for, such as sm_80;sm_90")
twinblast_require_backends()
if(TWINBLAST_PACKS AND NOT (CUDA AND TWINBLAST_PACKS MATCHES "^sm_[0-9]+(;sm_[0-9]+)*$"))
  message(FATAL_ERROR "TWINBLAST_PACKS is '${TWINBLAST_PACKS}'. It needs CUDA, and a list such as sm_80;sm_90.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

add_library(twinblast_warnings INTERFACE)
target_compile_options(twinblast_warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow
                                                    $<$<BOOL:${TWINBLAST_WERROR}>:-Werror>)

# Builds what is installed and nothing else: each installed target is one of its dependencies.
add_custom_target(twinblast_installed)
add_subdirectory(src)
include(cmake/Install.cmake)

if(TOOLS OR TESTS OR BENCHMARKS OR TWINBLAST_PACKS)
  add_subdirectory(tools)
endif()
if(TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
