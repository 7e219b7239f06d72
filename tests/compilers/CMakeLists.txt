# These tests run the routine layer itself, on a queue of the OpenCL shim with no device.
if(OPENCL)
  find_program(TWINBLAST_CLANG clang)
  twinblast_add_tests(${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_compilers PRIVATE twinblast_on_opencl)
  target_compile_definitions(test_compilers PRIVATE CLANG="${TWINBLAST_CLANG}"
                             SCRATCH_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/scratch.sh")
endif()
