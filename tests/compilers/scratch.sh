#!/usr/bin/env bash
# Usage: scratch.sh TARGET FOLDER
# Compiles FOLDER/kernel.cl for an AMD or Intel GPU, and fails if the kernel uses scratch memory, for spills or for
# arrays: for AMD in any loop, and for Intel at all.

set -euo pipefail
cd "$2"

case $1 in
  gfx*)
    clang-22 -target amdgcn-amd-amdhsa -mcpu="$1" -cl-std=CL1.2 -w -O3 -S kernel.cl -o kernel.s \
      -nogpulib -Xclang -mlink-builtin-bitcode -Xclang /usr/lib/clc/amdgcn-amd-amdhsa.bc
    # The kernel is the first function, and a comment on each block's label says whether it is in a loop.
    awk '/^\.Lfunc_end/ { exit }
         /^(\.LBB|; %bb)/ { is_in_loop = 0 }
         /;.* Loop/ { is_in_loop = 1 }
         is_in_loop && $1 ~ /^(scratch|buffer)_(load|store)/ { uses_scratch = 1 }
         $1 == "s_endpgm" { is_kernel = 1 }
         END { exit uses_scratch || !is_kernel }' kernel.s
    ;;
  *)
    ocloc compile -q -device "$1" -file kernel.cl -output kernel -output_no_suffix --format zebin -options '-cl-std=CL1.2 -w'
    strings kernel >kernel.txt
    grep -q simd_size: kernel.txt && ! grep -q per_thread_memory_buffers: kernel.txt
    ;;
esac
