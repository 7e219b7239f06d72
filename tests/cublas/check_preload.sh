#!/usr/bin/env bash
# Usage: check_preload.sh PART CLBLAST LIBRARY CUDA_LIBRARIES
# Checks libclblast_cublas.so as it is shipped, in the folder of the tests' programs. Status 77 means skipped.

set -euo pipefail

clblast=$2 library=$3
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
# A sanitizer wants to be the first library.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0

# Usage: expect STATUS OUTPUT COMMAND...
expect() {
  local status=0 output
  output=$("${@:3}" 2>&1) || status=$?
  # shellcheck disable=SC2053 # It is a pattern.
  [[ $status == "$1" && $output == $2 ]] && return
  printf '%s\n' "${*:3}: expected status $1 and:" "$2" "but got $status and:" "$output" >&2
  exit 1
}

names() {
  nm --dynamic --defined-only "$@" | awk '$2 == "T" { sub(/@+/, "@", $3); print $3 }' | sort
}

case $1 in
  exports)
    version=$(names "$4/libcublas.so" | sed -n 's/^cublasSgemm_v2@libcublas//p')
    expect 0 '' comm -23 <(names "$library" | grep -F "$version") <(names "$4/libcublas.so" "$4/libcublasLt.so")
    expect 0 "$(names "$library" | sed -n 's/12$//p')" sed -n 's/13$//p' <(names "$library")
    expect 1 '' grep -vE '^cublas.*@libcublas(Lt)?\.so\.1[23]$' <(names "$library")
    expect 1 '' grep -E 'NEEDED.*(OpenCL|cuda|nvrtc|blas|stdc)' <(readelf --dynamic "$library")
    ;;
  releases)
    # Each module reaches its own release, also when it is opened again. We never see release 11.
    CLBLAST_LOG=1 expect 0 '*cublasSaxpy_v2: 0 on Twinblast, 3 on cuBLAS: 3 not faster here*' \
      "$clblast" run -- ./cublas_module_host ./libmodule_on_{13,12,11,13}.so
    expect 0 "$(printf 'cublasSaxpy_v2 of %d gave 16\n' 13 12 11 13)" \
      "$clblast" run -- ./cublas_module_host ./libmodule_on_{13,12,11,13}.so
    # With no driver or no context, cuBLAS gets what we would have taken.
    CLBLAST_CUBLAS=all expect 0 'cublasSaxpy_v2 of 12 gave 16' "$clblast" run -- ./cublas_module_host ./libmodule_on_12.so
    ;;
  run)
    # shellcheck disable=SC2016 # It must reach the program as it is.
    expect 0 '<-d><a b><$HOME><--><--help><>' "$clblast" run -- printf '<%s>' -d 'a b' '$HOME' -- --help ''
    expect 0 '<-d>' "$clblast" run printf '<%s>' -d
    expect 42 '' "$clblast" run -- sh -c 'exit 42'
    expect 127 'clblast: cannot run no such program: No such file*' "$clblast" run -- 'no such program'
    expect 106 'program is required*' "$clblast" run
    # Not libm: the address sanitizer crashes if it is loaded after that.
    LD_PRELOAD=libdl.so.2 expect 0 'libdl.so.2:/*/libclblast_cublas.so' "$clblast" run -- printenv LD_PRELOAD
    for name in 'my tools' 'a:b'; do
      mkdir -p "$folder/$name/bin"
      cp "$clblast" "$folder/$name/bin"
    done
    expect 2 '*libclblast_cublas.so is missing*' "$folder/my tools/bin/clblast" run -- true
    for name in 'my tools' 'a:b'; do
      install -D "$library" "$folder/$name/bin/$(realpath --relative-to "$(dirname "$clblast")" "$library")"
    done
    CLBLAST_LOG=1 expect 0 '*1 on cuBLAS*' "$folder/my tools/bin/clblast" run -- ./cublas_module_host ./libmodule_on_13.so
    expect 2 '*cannot be preloaded*' "$folder/a:b/bin/clblast" run -- true
    ;;
  program)
    if ! ./cublas_program >"$folder/alone"; then
      # Without a GPU, all that shows is that the real cuBLAS is found.
      expect 77 "$(<"$folder/alone")" "$clblast" run -- ./cublas_program
      CLBLAST_LOG=1 expect 77 '*cublasSaxpy_v2: 0 on Twinblast, 1 on cuBLAS*' "$clblast" run -- ./cublas_program
      exit 77
    fi
    expect 0 '' "$clblast" run -- ./cublas_program
    CLBLAST_CUBLAS=all CLBLAST_LOG=1 expect 0 '*In all: 5 on Twinblast, 0 on cuBLAS' "$clblast" run -- ./cublas_program
    ;;
esac
