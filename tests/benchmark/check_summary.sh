#!/usr/bin/env bash
# Usage: check_summary.sh TWINBLAST_BENCHMARK
# Checks the table's summary against its own rows, which are rounded to hundredths.

set -euo pipefail

table=$("$1" --race opencl,openblas --bursts 3 --burst-ms 1 'sgemm 512' 'sgemm 64' 'sgemm 384')
echo "$table"

awk -F ' *[|] *' '
  $2 ~ /^sgemm/ {
    low += log($6 > 0 ? $6 - 0.005 : 1e-9)
    high += log($6 + 0.005)
    ratios[$6 " (" $2 ")"] = $6
  }
  $2 == "named" { count = $4; mean = $5; median = $6; lowest = $8 " (" $9 ")" }
  END {
    if (count != 3 || mean + 0.005 < exp(low / 3) || mean - 0.005 > exp(high / 3)) exit 1
    if (!(lowest in ratios)) exit 1
    for (row in ratios) {
      if (ratios[row] < ratios[lowest]) exit 1
      below += ratios[row] < median
      above += ratios[row] > median
    }
    if (below > 1 || above > 1) exit 1
  }' <<<"$table"
