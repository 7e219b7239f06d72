twinblast_find_or_fetch(Catch2 https://github.com/catchorg/Catch2.git v3.7.1)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenBLAS REQUIRED IMPORTED_TARGET GLOBAL openblas)

file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp)
# Only Linux, and no emulator, lets a test start a process or measure its own. The other folders check the build's tools.
set(native_only "^$")
if(CMAKE_CROSSCOMPILING OR WIN32)
  set(native_only "/(benchmark|clients|command|compilers|cublas|faults|nvrtc|package|python|runtime)$")
  string(APPEND native_only "|/(harness/child|handle/graphs_test|handle/load_test|netlib/programs_test)\\.cpp$")
endif()
list(FILTER harness_sources EXCLUDE REGEX ${native_only})
add_library(twinblast_harness STATIC ${harness_sources})
target_include_directories(twinblast_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(twinblast_harness PUBLIC CATCH_CONFIG_FAST_COMPILE)
# OpenBLAS comes before the library, which has cblas_* functions too.
target_link_libraries(twinblast_harness PUBLIC PkgConfig::OpenBLAS twinblast_support Catch2::Catch2
                      twinblast_warnings)
if(OPENCL)
  target_link_libraries(twinblast_harness PUBLIC OpenCL::OpenCL)
endif()

# Tests spend their time in the harness, OpenBLAS and kernels, so their own code is built for the speed of the compiler.
set_source_files_properties(harness/main.cpp harness/shards.cpp PROPERTIES COMPILE_OPTIONS -O0)
add_library(twinblast_test_header OBJECT precompiled.cpp)
target_link_libraries(twinblast_test_header PRIVATE twinblast_harness)
target_compile_options(twinblast_test_header PRIVATE -O0)
target_precompile_headers(twinblast_test_header PRIVATE harness/harness.hpp)
set_target_properties(twinblast_test_header PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# Builds the sources of `folder` into the program tests/test_<its name>, whose shards ctest runs.
function(twinblast_add_tests folder)
  get_filename_component(name ${folder} NAME)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX ${native_only})
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE twinblast_harness)
  target_compile_options(test_${name} PRIVATE -O0)
  target_precompile_headers(test_${name} REUSE_FROM twinblast_test_header)
  set_target_properties(test_${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  set_property(GLOBAL APPEND PROPERTY twinblast_test_programs ${name})
endfunction()

file(GLOB entries CONFIGURE_DEPENDS *)
list(FILTER entries EXCLUDE REGEX "/(harness|cross)$|${native_only}")
foreach(entry IN LISTS entries)
  if(EXISTS ${entry}/CMakeLists.txt)
    add_subdirectory(${entry})
  elseif(IS_DIRECTORY ${entry})
    twinblast_add_tests(${entry})
  endif()
endforeach()

# Each case of these programs has a process to itself: Netlib's change theirs for good, and the compilers' are long and
# share nothing.
set(unshared "netlib|compilers|nvrtc")
# These take longest, so they start first.
set(longest "gemm|level2|level3|internal")
get_property(programs GLOBAL PROPERTY twinblast_test_programs)
configure_file(shards.cmake.in shards/CTestTestfile.cmake @ONLY)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/shards/CTestTestfile.cmake)
