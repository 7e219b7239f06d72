# These tests load copies of the shared library, and run a small program with it.
if(NOT TARGET clblast_netlib)
  return()
endif()
twinblast_add_tests(${CMAKE_CURRENT_SOURCE_DIR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# A sanitizer must have started before the library's code runs, so the programs need it too.
string(REGEX MATCH "-fsanitize=[^ ]*" CMAKE_C_FLAGS "${CMAKE_CXX_FLAGS}")

add_library(other_blas SHARED programs/other_blas.c)
foreach(blas IN ITEMS other_blas PkgConfig::OpenBLAS)
  string(REGEX REPLACE ".*::" "" name ${blas})
  add_library(module_on_${name} MODULE programs/module.c)
  target_compile_definitions(module_on_${name} PRIVATE RESULT_BY_POINTER=$<STREQUAL:${blas},other_blas>)
  target_link_libraries(module_on_${name} PRIVATE ${blas})
endforeach()

foreach(blas IN ITEMS clblast_netlib PkgConfig::OpenBLAS)
  string(REGEX REPLACE ".*::" "" name ${blas})
  add_executable(program_on_${name} programs/program.c)
  target_include_directories(program_on_${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(program_on_${name} PRIVATE ${blas} Threads::Threads ${CMAKE_DL_LIBS} twinblast_warnings)
endforeach()
add_executable(module_host programs/module_host.c)
target_link_libraries(module_host PRIVATE ${CMAKE_DL_LIBS})

target_compile_definitions(test_netlib PRIVATE NETLIB_FILE="$<TARGET_FILE:clblast_netlib>"
                                               PROGRAMS="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(test_netlib program_on_clblast_netlib program_on_OpenBLAS module_host module_on_other_blas
                 module_on_OpenBLAS)
