# shellcheck shell=bash
# Sourced by each client's script, which scripts/clients runs. It enters CLIENT_FOLDER, which is the client's own and is
# kept between runs. The library is installed under TWINBLAST_PREFIX.

clients=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
# shellcheck source=scripts/setup.sh
source "$clients/../../scripts/setup.sh"
cd "$CLIENT_FOLDER" || exit

libraries=$(dirname "$TWINBLAST_PREFIX"/lib*/libclblast.so.1)
system_libraries=/usr/lib/$(cc -print-multiarch)

fail() {
  echo "$1" >&2
  exit 1
}

# run_on_twinblast LOG COMMAND... runs the command with our libraries ahead of the system's. LOG gets its error stream,
# with what the loader and the library report.
run_on_twinblast() {
  local log=$1
  shift
  if ! LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} LD_DEBUG=files CLBLAST_LOG=1 "$@" 2>"$log"; then
    grep -vE '^ *[0-9]+:' "$log" | tail -n 40 >&2
    fail "$1 failed"
  fi
}

# Fails unless the run that wrote the log loaded our libclblast and no other, and sent a product to the device.
require_twinblast_ran() {
  local loaded
  loaded=$(sed -n 's/.*calling init: \(.*libclblast\.so.*\)/\1/p' "$1" | xargs -r -d '\n' realpath | sort -u)
  [[ $loaded == "$(realpath "$libraries/libclblast.so.1")" ]] || fail "The client loaded ${loaded:-no libclblast}"
  grep -q '^\[twinblast\] .gemm .* tier ' "$1" || fail "No product reached the device"
}

# Makes our Netlib library the libblas.so.3 of later runs. LAPACK is then Netlib's, which has no BLAS of its own.
stand_in_as_blas() {
  mkdir -p blas
  ln -sf "$libraries/libclblast_netlib.so.1" blas/libblas.so.3
  export LD_LIBRARY_PATH=$PWD/blas:$system_libraries/lapack${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

# Prints the devices of the processes that wrote the log, if they were bound to ours and sent calls there.
devices_of_stand_in() {
  ! grep 'calling init: .*/libblas' "$1" | grep -v "$PWD/blas/libblas.so.3" >&2 || fail "Another libblas was loaded"
  sed -n 's/^\[twinblast\] netlib: [1-9][0-9]* calls ran on \(.*\), and [0-9]* went to another BLAS$/\1/p' "$1" | grep . ||
    fail "No call reached the device"
}
