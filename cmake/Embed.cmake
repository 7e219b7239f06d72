# Script: writes OUTPUT, a C++ source that holds the kernels and tuning tables under ROOT (see core/compile/embedded.hpp).
cmake_minimum_required(VERSION 3.21)
file(GLOB_RECURSE kernels RELATIVE ${ROOT}/src ${ROOT}/src/kernels/*.cl ${ROOT}/src/kernels/*.h)
file(GLOB tables RELATIVE ${ROOT} ${ROOT}/tuning/*.json)

set(entries "")
foreach(name IN LISTS kernels tables)
  if(name IN_LIST kernels)
    file(READ ${ROOT}/src/${name} text)
  else()
    file(READ ${ROOT}/${name} text)
  endif()
  string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"core/compile/embedded.hpp\"
const twinblast::EmbeddedFile twinblast::kEmbeddedFiles[] = {\n${entries}{nullptr, nullptr}};\n")
