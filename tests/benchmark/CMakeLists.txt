if(BENCHMARKS AND OPENCL)
  add_test(NAME benchmark/summary COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_summary.sh $<TARGET_FILE:twinblast_benchmark>)
  set_tests_properties(benchmark/summary PROPERTIES LABELS benchmark TIMEOUT 600)
endif()
