# Elements and random data for the tests, the benchmarks and the tools.
add_library(twinblast_support STATIC EXCLUDE_FROM_ALL support/element.cpp support/random.cpp)
target_include_directories(twinblast_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(twinblast_support PUBLIC twinblast_devices twinblast_internal PRIVATE twinblast_warnings)

# Calls written as text, for the benchmark and the command. What is timed is in the library.
file(GLOB sources CONFIGURE_DEPENDS cases/*.cpp)
add_library(twinblast_cases STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(twinblast_cases PUBLIC twinblast_support PRIVATE twinblast_warnings)
target_compile_options(twinblast_cases PRIVATE -O1)

add_executable(twinblast_demo demo/main.cpp)
target_link_libraries(twinblast_demo PRIVATE twinblast_support twinblast_warnings)

file(GLOB sources CONFIGURE_DEPENDS tuner/*.cpp)
add_library(twinblast_tuner STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(twinblast_tuner PUBLIC twinblast_cases PRIVATE twinblast_warnings)
target_compile_options(twinblast_tuner PRIVATE -O1)

twinblast_find_or_fetch(CLI11 https://github.com/CLIUtils/CLI11.git v2.4.2)
file(GLOB sources CONFIGURE_DEPENDS command/*.cpp)
if(NOT TWINBLAST_PRELOADS)
  list(FILTER sources EXCLUDE REGEX "/run\\.cpp$")
endif()
add_executable(twinblast_command ${sources})
target_link_libraries(twinblast_command PRIVATE twinblast_tuner twinblast_warnings CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_options(twinblast_command PRIVATE -O1)
target_compile_definitions(twinblast_command PRIVATE TWINBLAST_VERSION="${PROJECT_VERSION}"
                           TWINBLAST_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
                           TWINBLAST_SYSTEM="${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}"
                           TWINBLAST_PRELOADS=$<BOOL:${TWINBLAST_PRELOADS}>)
set_target_properties(twinblast_command PROPERTIES OUTPUT_NAME clblast)
if(TARGET clblast_cublas)
  add_dependencies(twinblast_command clblast_cublas)
endif()
install(TARGETS twinblast_command)
add_dependencies(twinblast_installed twinblast_command)

# Each pack is built again when the command changes, from a cache of its own.
foreach(architecture IN LISTS TWINBLAST_PACKS)
  set(packs ${PROJECT_BINARY_DIR}/twinblast)
  add_custom_command(
    OUTPUT ${architecture}.packed
    COMMAND ${CMAKE_COMMAND} -E env CLBLAST_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/pack-cache CLBLAST_PACK_DIR=${packs}
            CLBLAST_TUNING_FILE=${packs}/no-tuning.json $<TARGET_FILE:twinblast_command> pack --architecture ${architecture}
    COMMAND ${CMAKE_COMMAND} -E touch ${architecture}.packed
    DEPENDS twinblast_command
    USES_TERMINAL VERBATIM)
  add_custom_target(twinblast_pack_${architecture} ALL DEPENDS ${architecture}.packed)
  add_dependencies(twinblast_installed twinblast_pack_${architecture})
  install(DIRECTORY ${packs}/${architecture} DESTINATION $<IF:$<BOOL:${WIN32}>,${CMAKE_INSTALL_BINDIR},${CMAKE_INSTALL_LIBDIR}>/twinblast)
endforeach()
