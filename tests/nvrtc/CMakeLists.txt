# These tests run the routine layer itself, on a queue of the CUDA shim with no device.
if(CUDA)
  twinblast_add_tests(${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_nvrtc PRIVATE twinblast_on_cuda CUDA::nvrtc)
endif()
