# These tests run the parts of the tuner that need no device.
twinblast_add_tests(${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_tuner PRIVATE twinblast_tuner)
