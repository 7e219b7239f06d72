# shellcheck shell=bash
# ScaLAPACK's LU tester on four MPI ranks, with us as libblas.so.3.

# shellcheck source=tests/clients/common.sh
source "$(dirname "$0")/../common.sh"

install_packages scalapack-mpi-test openmpi-bin liblapack3
testers=$system_libraries/scalapack/openmpi-tests
stand_in_as_blas
export CLBLAST_OFFLOAD_MIN_FLOPS=0
cp "$testers/LU.dat" .

# PoCL offers two devices, so that the ranks have several to spread over.
export POCL_DEVICES='pthread pthread' OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
run_on_twinblast log mpirun.openmpi --oversubscribe --mca btl self,vader -n 4 "$testers/xdlu" >report
grep -E '^ *[1-9][0-9]* tests completed and passed' report
grep -E '^ *0 tests completed and failed' report
grep -E '^ *0 tests skipped' report

devices=$(devices_of_stand_in log | sort | uniq --count)
echo "$devices"
[[ $devices != *pthread* || $(grep -c '^ *2 ' <<<"$devices") == 2 ]] || fail "The ranks did not share out the devices"
