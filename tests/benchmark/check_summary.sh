#!/usr/bin/env bash
# Usage: check_summary.sh TWINBLAST_BENCHMARK
# Checks the table's mean and lowest ratio against its own rows, which are rounded to hundredths.

set -euo pipefail

table=$("$1" --race opencl,openblas --bursts 3 --burst-ms 1 'sgemm 512' 'sgemm 64' 'sgemm 384')
echo "$table"

awk -F ' *[|] *' '
  $2 ~ /^sgemm/ {
    low += log($6 > 0 ? $6 - 0.005 : 1e-9)
    high += log($6 + 0.005)
    ratios[$6 " (" $2 ")"] = $6
  }
  $2 == "Geometric mean (cases)" { split($6, mean, " ") }
  $2 == "Lowest (case)" { lowest = $6 }
  END {
    if (mean[2] != "(3)" || mean[1] + 0.005 < exp(low / 3) || mean[1] - 0.005 > exp(high / 3)) exit 1
    if (!(lowest in ratios)) exit 1
    for (row in ratios) if (ratios[row] < ratios[lowest]) exit 1
  }' <<<"$table"
