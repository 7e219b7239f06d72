# twinblast_benchmark starts one runner process for each library. It finds them, and the suites, in its own folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmark)
twinblast_find_or_fetch(CLI11 https://github.com/CLIUtils/CLI11.git v2.4.2)

file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/suites)
file(GLOB suites CONFIGURE_DEPENDS suites/*.txt)
foreach(suite IN LISTS suites)
  configure_file(${suite} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/suites/ COPYONLY)
endforeach()

# What is timed is in the libraries, so this code is built for the speed of the compiler.
add_compile_options(-O1)

add_library(benchmark_common STATIC common/channel.cpp runners/serve.cpp)
target_include_directories(benchmark_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(benchmark_common PUBLIC twinblast_cases twinblast_warnings)

file(GLOB sources CONFIGURE_DEPENDS race/*.cpp)
add_executable(twinblast_benchmark ${sources})
target_link_libraries(twinblast_benchmark PRIVATE benchmark_common CLI11::CLI11)

# twinblast_add_runner(<name> <libraries>...). They come first on the link line, ahead of our names for the same things.
function(twinblast_add_runner name)
  add_executable(run_${name} runners/${name}.cpp)
  target_link_libraries(run_${name} PRIVATE ${ARGN} benchmark_common)
  add_dependencies(twinblast_benchmark run_${name})
endfunction()

add_library(benchmark_calls OBJECT runners/api_library.cpp)
target_link_libraries(benchmark_calls PRIVATE benchmark_common)
twinblast_add_runner(twinblast benchmark_calls)

# This runner is linked against our shared library, whose place CLBlast takes when it starts. Lazy binding lets it start
# although CLBlast lacks the CUDA calls.
if(OPENCL AND BUILD_SHARED_LIBS)
  twinblast_add_runner(clblast benchmark_calls clblast)
  target_link_options(run_clblast PRIVATE LINKER:-z,lazy)
  find_file(CLBLAST_PEER libclblast.so.1 PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib
            DOC "The CLBlast that the benchmark races by default")
endif()
target_compile_definitions(twinblast_benchmark PRIVATE CLBLAST_PEER="$<$<BOOL:${CLBLAST_PEER}>:${CLBLAST_PEER}>")

if(CUDA AND TARGET CUDA::cublas)
  twinblast_add_runner(cublas CUDA::cublas CUDA::cublasLt)
  target_sources(run_cublas PRIVATE runners/cublaslt.cpp)
  add_executable(c_solvers programs/c_solvers.c)
  target_link_libraries(c_solvers PRIVATE CUDA::cublas CUDA::cudart twinblast_warnings m)
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(OpenBLASPeer QUIET IMPORTED_TARGET openblas)
endif()
if(OpenBLASPeer_FOUND)
  twinblast_add_runner(openblas PkgConfig::OpenBLASPeer)
endif()
