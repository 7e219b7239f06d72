# shellcheck shell=bash
# Netlib's Fortran and CBLAS testers, levels 1 to 3, with their error exits, on us as libblas.so.3. Level 3 runs on the device.

# shellcheck source=tests/clients/common.sh
source "$(dirname "$0")/../common.sh"

install_packages libblas-test libblas3
testers=$system_libraries/blas

# The reference's wrappers of its Fortran functions are internal to its CBLAS.
functions() { nm --dynamic --defined-only "$1" | awk '$2 ~ /[TW]/ && $3 !~ /sub_$/ { print $3 }' | sort; }
lacking=$(comm -23 <(functions "$testers/libblas.so.3") <(functions "$libraries/libclblast_netlib.so.1"))
[[ -z $lacking ]] || fail "We lack these functions of the reference BLAS: $lacking"

stand_in_as_blas
export CLBLAST_OFFLOAD_MIN_FLOPS=0

# run_tester NAME INPUT SUMMARY. They end with status 0 whatever they find.
run_tester() {
  rm -f "$3"
  run_on_twinblast "$1.log" "$testers/$1" <"$2" >"$1.out"
  ! grep -E 'FAIL|FATAL|SUSPECT|NOT TESTED|\*\*\*' "$3" || fail "$1 found faults"
  [[ $2 == /dev/null ]] || grep -q 'END OF TESTS' "$3" || fail "$1 did not finish"
  local passes device="the host"
  passes=$(grep -c PASS "$3")
  [[ $1 != *3* ]] || device=$(devices_of_stand_in "$1.log")
  echo "$1: $passes passes on $device"
}

for type in ${TESTER_TYPES:-s d c z}; do
  run_tester "xblat1$type" /dev/null "xblat1$type.out"
  run_tester "x${type}cblat1" /dev/null "x${type}cblat1.out"
  for level in 2 3; do
    run_tester "xblat$level$type" "$testers/${type}blat$level.in" "${type}blat$level.out"
    run_tester "x${type}cblat$level" "$testers/${type}in$level" "x${type}cblat$level.out"
  done
done
