twinblast_add_tests(${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_benchmark PRIVATE twinblast_cases)

if(BENCHMARKS AND OPENCL)
  add_test(NAME benchmark/summary COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_summary.sh $<TARGET_FILE:twinblast_benchmark>)
  set_tests_properties(benchmark/summary PROPERTIES LABELS benchmark TIMEOUT 600)
endif()

find_package(Python3 3.10 QUIET)
if(Python3_FOUND)
  add_test(NAME docs/tables COMMAND Python3::Interpreter benchmarks/tables.py --check docs/figures/times.csv README.md
                                         docs/performance.md WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(docs/tables PROPERTIES LABELS docs)
endif()
