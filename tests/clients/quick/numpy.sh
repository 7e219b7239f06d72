# shellcheck shell=bash
# Debian's NumPy with the Netlib library preloaded, and as its libblas.so.3. PRODUCT_SIZE is the side of the product that it times.

# shellcheck source=tests/clients/common.sh
source "$(dirname "$0")/../common.sh"

install_packages python3-numpy liblapack3
product=(/usr/bin/python3 "$clients/numpy_product.py" "${PRODUCT_SIZE:-1024}")

echo "NumPy alone: $("${product[@]}")"
# The variable makes a CPU device take the product too.
run_on_twinblast log env LD_PRELOAD="$libraries/libclblast_netlib.so.1" CLBLAST_OFFLOAD_MIN_FLOPS=1e9 "${product[@]}" >report
echo "With us preloaded: $(<report)"
grep -E 'netlib: [1-9][0-9]* calls ran on .*, and [1-9][0-9]* went to another BLAS' log

stand_in_as_blas
run_on_twinblast log env CLBLAST_OFFLOAD_MIN_FLOPS=1e7 timeout 300 /usr/bin/python3 "$clients/numpy_workers.py"
devices_of_stand_in log
OCL_ICD_VENDORS=/nonexistent.icd CUDA_VISIBLE_DEVICES='' timeout 300 /usr/bin/python3 "$clients/numpy_workers.py"
