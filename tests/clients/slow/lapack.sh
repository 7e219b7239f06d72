# shellcheck shell=bash
# LAPACK's tests of its linear solvers in single precision, on us as libblas.so.3, at sizes and with blocks that Hopper
# cuts into pieces. Debian's testers stop at a side of 132, so they are built here from its source.

# shellcheck source=tests/clients/common.sh
source "$(dirname "$0")/../common.sh"

if [[ ! -x xlintsts ]]; then
  install_packages gfortran liblapack-dev libtmglib-dev dpkg-dev
  mkdir -p lists/partial sources
  sed 's/^Types: deb$/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >sources/debian.sources
  apt=(apt-get -qq -o "Dir::Etc::SourceParts=$PWD/sources" -o Dir::Etc::SourceList=/dev/null -o "Dir::State::Lists=$PWD/lists")
  "${apt[@]}" update
  "${apt[@]}" source lapack
  (
    cd lapack-*/TESTING/LIN || exit
    sed -i 's/NMAX = 132/NMAX = 1100/' schkaa.F
    touch ../../make.inc
    make -j "$(nproc)" xlintsts FC=gfortran FFLAGS='-O1 -frecursive' LDFLAGS=-Wl,--as-needed \
      TMGLIB="$system_libraries/libtmglib.a" LAPACKLIB="$system_libraries/lapack/liblapack.a" \
      BLASLIB="$system_libraries/blas/libblas.so"
  )
  cp lapack-*/TESTING/LIN/xlintsts .
fi

stand_in_as_blas
export CLBLAST_OFFLOAD_MIN_FLOPS=${CLBLAST_OFFLOAD_MIN_FLOPS:-100000000} CLBLAST_TIER=hopper
ulimit -s unlimited

# check_path PATH TYPE... tests these types of matrix: random, ill-conditioned, and near underflow and overflow.
check_path() {
  printf '%s\n' "Large matrices" 1 1031 1 1031 1 15 1 256 0 1 50 30.0 T F F "$1 $(($# - 1))" "${*:2}" >"$1.in"
  run_on_twinblast "$1.log" ./xlintsts <"$1.in" >"$1.out"
  ! grep -iE 'fail|error code|\*\*\*' "$1.out" || fail "$1 found faults"
  grep 'passed the threshold' "$1.out" || fail "$1 did not finish"
  echo "  on $(devices_of_stand_in "$1.log"), with $(grep -c 'tier hopper' "$1.log") products in pieces"
}

check_path SGE 4 8 10 11
check_path SPO 2 6 8 9
check_path SQR 4 5 7 8
