#!/usr/bin/env bash
# Usage: windows.sh BUILD
# Uses the DLL and the command under Wine, as a user would. scripts/cross has set BUILD up.

set -euo pipefail

build=$1 tests=$(realpath "$(dirname "$0")/..")
clblast=$build/tools/clblast.exe
folder=$(mktemp -d --suffix ' Zoë 中文')
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# Usage: expect STATUS PATTERN PROGRAM ARGUMENTS...
expect() {
  local status=0 output
  output=$(wine "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" ]] && grep -qE -- "$2" <<<"$output" && return
  echo "${*:3}: expected status $1 and /$2/, but got $status and: $output" >&2
  exit 1
}

echo "== The DLL has CLBlast's C functions, and needs only the system's DLLs"
x86_64-w64-mingw32-objdump --private-headers "$build/clblast.dll" >headers
grep -oP '\] \KCLBlast\w+$' headers | sort | comm -13 - <(sort "$tests/package/symbols/c.txt") | diff - /dev/null
grep 'DLL Name' headers | { grep -viE '(kernel32|advapi32|shell32|msvcrt)\.dll' || true; } | diff - /dev/null

echo "== A program with CLBlast's own headers runs on it"
mkdir include
cp /usr/include/clblast*.h include
cp "$build/clblast.dll" .
x86_64-w64-mingw32-g++-posix -static -DCLBLAST_DLL -I include -I "$build/root/usr/include" \
  "$tests/clients/debian_headers/client.cpp" clblast.dll "$build/root/usr/lib/libOpenCL.a" -o client.exe
expect 0 'CLBlastCgemm: status 0, right' client.exe

echo "== Every kernel family"
wine "$clblast" check --report 'rapport é.json'
grep -q '"system": "Windows' 'rapport é.json'

echo "== Files"
CLBLAST_CACHE_DIR='' expect 0 'AppData.Local.Twinblast.cache: ' "$clblast" cache
export CLBLAST_CACHE_DIR=Z:$folder/cache CLBLAST_LOG=1
expect 0 'compiled' "$clblast" bench 'saxpy 8'
expect 0 'Zoë 中文.cache: 1 kernels' "$clblast" cache
wine "$clblast" bench 'saxpy 8' 2>&1 | { grep compiled || true; } | diff - /dev/null
expect 0 ': 0 kernels' "$clblast" cache clear
CLBLAST_LOG=0 expect 0 'The tuning is in .*réglage.json' "$clblast" tune 'sgemm 64' --seconds 3 --file 'réglage.json'
grep -q '"format": 1' réglage.json

if grep -q '^CUDA:BOOL=ON' "$build/CMakeCache.txt"; then
  echo "== NVRTC is found in a toolkit and on the path, and never in the working folder"
  pack=("$clblast" pack --architecture sm_90 --types H --families rearrange --output packs)
  mkdir -p toolkit/bin/x64
  ln -s "$build"/root/nvrtc/nvidia/cu13/bin/*/*.dll toolkit/bin/x64
  expect 0 'nvcuda.dll' "$clblast" devices
  CUDA_PATH=Z:$folder/toolkit expect 0 'sm_90: [1-9][0-9]* kernels' "${pack[@]}"
  WINEPATH=Z:$folder/toolkit/bin/x64 CLBLAST_CACHE_MB=0 expect 0 'sm_90: [1-9][0-9]* kernels' "${pack[@]}"
  cd toolkit/bin/x64
  WINEPATH=. expect 2 'cannot load nvrtc64_130_0.dll' "${pack[@]}"
fi
