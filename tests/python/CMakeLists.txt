if(NOT PYTHON)
  return()
endif()
find_package(Python REQUIRED COMPONENTS Interpreter)
# A part that is skipped whole ends with the status 5.
foreach(part matmul formats blas libraries pieces)
  add_test(NAME python/${part} COMMAND ${Python_EXECUTABLE} -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/test_${part}.py)
  set_tests_properties(python/${part} PROPERTIES LABELS python SKIP_RETURN_CODE 5 ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endforeach()
