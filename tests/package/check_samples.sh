#!/usr/bin/env bash
# Usage: check_samples.sh PREFIX WORK_FOLDER
# Builds the samples against an installed copy, through CMake and through pkg-config, and runs them.

set -euo pipefail

samples=$(dirname "$0")/../../samples
folder=$2
libraries=$(dirname "$(find "$1" -name pkgconfig)")

check() {
  if [[ ($1 == *cuda || ! -e $folder/sgemm_opencl) && ! -e /dev/nvidiactl ]]; then
    echo "$1 is built but not run: there is no NVIDIA driver"
  elif [[ $1 != */sgemm_* && $1 != */by_pkg_config ]]; then
    "$1" # It checks its own result.
  elif [[ $("$1") != $'58 64\n139 154' ]]; then
    echo "$1 did not print the product" >&2
    exit 1
  fi
}

cmake -S "$samples" -B "$2" -G Ninja -DCMAKE_PREFIX_PATH="$1" -DCLBlast_DIR="$libraries/cmake/CLBlast"
cmake --build "$2"
shopt -s nullglob
for sample in "$2"/{sgemm,handle,flow,transformer,runtime}_*; do check "$sample"; done
if [[ -e $2/sgemm_cuda ]] && ninja -C "$2" -t commands sgemm_cuda | grep libOpenCL; then
  echo "CLBlast::cuda brings OpenCL" >&2
  exit 1
fi

export PKG_CONFIG_LIBDIR=$libraries/pkgconfig
pkg-config --exact-version 1.7.0 clblast
if [[ -e $2/sgemm_c ]]; then
  pkg-config --cflags clblast | xargs cc -std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only "$samples/handle_c.c"
  # xargs reads pkg-config's escaped spaces.
  pkg-config --cflags --libs clblast |
    xargs cc -std=c99 -Wall -Wextra -Wpedantic -Werror -o "$2/by_pkg_config" "$samples/sgemm_c.c" -Wl,--no-as-needed -lOpenCL
  LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} check "$2/by_pkg_config"
fi
