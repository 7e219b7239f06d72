# libclblast_cublas.so between a mock cuBLAS and an OpenCL device. The tests are compiled with NVIDIA's headers, and
# descriptors are the real cuBLASLt's, which needs no GPU for those.
if(NOT (OPENCL AND CUDA AND TARGET CUDA::cublasLt))
  return()
endif()
# A sanitizer must have started before the library's code runs, so the programs need it too.
string(REGEX MATCH "-fsanitize=[^ ]*" CMAKE_C_FLAGS "${CMAKE_CXX_FLAGS}")

# Its file and its one symbol version have the same name, as NVIDIA's have.
function(add_mock name release source)
  set(target mock_${name}_${release})
  file(CONFIGURE OUTPUT ${target}.map CONTENT "lib${name}.so.${release} { global: *; };\n")
  add_library(${target} SHARED mock/${source})
  target_compile_definitions(${target} PRIVATE RELEASE=${release} REAL_CUBLASLT="$<TARGET_FILE:CUDA::cublasLt>")
  target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  target_link_libraries(${target} PRIVATE twinblast_warnings ${CMAKE_DL_LIBS} ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SOVERSION ${release} SUFFIX .so
                                             LIBRARY_OUTPUT_DIRECTORY ${release})
endfunction()

foreach(release IN ITEMS 11 12 13)
  add_mock(cublas ${release} cublas.c)
  add_library(module_on_${release} MODULE programs/module.c)
  target_link_libraries(module_on_${release} PRIVATE mock_cublas_${release})
endforeach()
add_mock(cublasLt 13 cublaslt.c mock_cublas_13)

twinblast_add_cublas_library(cublas_stand_in mock/stand_in.cpp)
file(STRINGS ${PROJECT_SOURCE_DIR}/include/clblast/entry_points.h routines REGEX "^  X\\(")
string(REGEX MATCHALL "X\\([A-Za-z0-9]+" routines "${routines};X(SetWorkspace;X(ResetWorkspace")
list(TRANSFORM routines REPLACE "X\\(" "LINKER:--wrap=CLBlast")
target_link_options(cublas_stand_in PRIVATE ${routines})
target_link_libraries(cublas_stand_in PRIVATE twinblast_warnings OpenCL::OpenCL)
target_compile_options(cublas_stand_in PRIVATE -O0)

twinblast_add_tests(${CMAKE_CURRENT_SOURCE_DIR})
target_sources(test_cublas PRIVATE ${PROJECT_SOURCE_DIR}/src/cublas/policy.cpp)
target_compile_definitions(test_cublas PRIVATE TIMES_FILE="${PROJECT_SOURCE_DIR}/docs/figures/times.csv")
# The first library that the program needs comes before the others, as a preloaded one does.
target_link_libraries(test_cublas PRIVATE cublas_stand_in mock_cublas_13 mock_cublasLt_13 twinblast_cases)

add_executable(cublas_module_host programs/module_host.c)
target_link_libraries(cublas_module_host PRIVATE ${CMAKE_DL_LIBS})
add_executable(cublas_program programs/program.c)
target_link_libraries(cublas_program PRIVATE CUDA::cublas CUDA::cudart twinblast_warnings m)
add_dependencies(cublas_module_host module_on_11 module_on_12 module_on_13)
foreach(part IN ITEMS exports releases run program)
  add_test(NAME cublas/${part}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_preload.sh ${part} $<TARGET_FILE:twinblast_command>
                   $<TARGET_FILE:clblast_cublas> $<TARGET_FILE_DIR:CUDA::cublasLt>)
  set_tests_properties(cublas/${part} PROPERTIES LABELS cublas SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
