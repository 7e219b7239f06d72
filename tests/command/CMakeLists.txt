if(OPENCL)
  add_library(signal_thief MODULE signal_thief.cpp)
  target_link_libraries(signal_thief PRIVATE twinblast_warnings ${CMAKE_DL_LIBS})
  foreach(part devices bench check cache pack cuda_pack tune tune_cpu budget wrong_file interrupt stolen_signals nohup)
    add_test(NAME command/${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_command.sh $<TARGET_FILE:twinblast_command> ${part}
                                          $<TARGET_FILE:signal_thief>)
    set_tests_properties(command/${part} PROPERTIES LABELS command SKIP_RETURN_CODE 77 TIMEOUT 600)
  endforeach()
  # These judge times, which other tests' kernels on the same device would spoil.
  set_tests_properties(command/tune command/tune_cpu command/budget command/interrupt PROPERTIES RUN_SERIAL ON)
endif()
