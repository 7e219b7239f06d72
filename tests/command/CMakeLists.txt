if(OPENCL)
  foreach(part devices bench check cache tune wrong_file interrupt)
    add_test(NAME command/${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_command.sh $<TARGET_FILE:twinblast_command> ${part})
    set_tests_properties(command/${part} PROPERTIES LABELS command TIMEOUT 600)
  endforeach()
  # It expects a gain, which other tests' kernels on the same device would hide.
  set_tests_properties(command/tune PROPERTIES RUN_SERIAL ON)
endif()
