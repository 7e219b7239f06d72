# Builds on its own against an installed copy:
#   cmake -S samples -B build/samples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build/samples
cmake_minimum_required(VERSION 3.18)
project(TwinblastSamples C CXX)

find_package(CLBlast 1.7 REQUIRED)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)

if(CLBlast_opencl_FOUND)
  add_executable(sgemm_opencl sgemm_opencl.cpp)
  target_link_libraries(sgemm_opencl PRIVATE CLBlast::opencl)

  add_executable(sgemm_c sgemm_c.c)
  target_link_libraries(sgemm_c PRIVATE clblast)

  foreach(source handle.cpp handle_c.c flow.cpp transformer.cpp)
    get_filename_component(sample ${source} NAME_WE)
    add_executable(${sample}_opencl ${source})
    target_link_libraries(${sample}_opencl PRIVATE CLBlast::opencl)
  endforeach()
endif()

if(CLBlast_cuda_FOUND)
  add_executable(sgemm_cuda sgemm_cuda.cpp)
  target_link_libraries(sgemm_cuda PRIVATE CLBlast::cuda)

  foreach(source handle.cpp handle_c.c flow.cpp transformer.cpp)
    get_filename_component(sample ${source} NAME_WE)
    add_executable(${sample}_cuda ${source})
    target_compile_definitions(${sample}_cuda PRIVATE USE_CUDA)
    target_link_libraries(${sample}_cuda PRIVATE CLBlast::cuda)
  endforeach()

  if(CUDAToolkit_NVCC_EXECUTABLE)
    set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE} CACHE FILEPATH "")
    set(CMAKE_CUDA_STANDARD 17)
    enable_language(CUDA)
    add_executable(runtime_cuda runtime.cu)
    target_link_libraries(runtime_cuda PRIVATE CLBlast::cuda)
  endif()
endif()

add_executable(sgemm_cblas sgemm_cblas.c)
target_link_libraries(sgemm_cblas PRIVATE CLBlast::netlib)
