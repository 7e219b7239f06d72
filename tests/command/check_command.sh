#!/usr/bin/env bash
# Usage: check_command.sh CLBLAST PART SIGNAL_THIEF
# Runs the clblast command as a user does. Status 77 means that the part is skipped, as long ones are unless
# TWINBLAST_TEST_LONG is set.

set -euo pipefail

clblast=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export CLBLAST_TUNING_FILE="$folder/my tuning.json"

# Usage: expect STATUS PATTERN ARGUMENTS...
expect() {
  local status=0 output
  output=$("$clblast" "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" ]] && grep -qE -- "$2" <<<"$output" && return
  echo "clblast ${*:3}: expected status $1 and /$2/, but got $status and: $output" >&2
  exit 1
}

# This tile is nearly all padding for its product, so any search gains on it.
pin_slow_tile() {
  export CLBLAST_TIER=portable
  printf '\xef\xbb\xbf{"format": 1, "gemm": [ // My rows\r\n%s,\r\n%s\r\n]}\r\n' \
    '{"tier": "portable", "type": "S", "tile": [8, 256, 4], "grid": [2, 16], "stages": 2, "resident": 1, "rate": 1,
      "solo": 1, "setup": 0, "shape": [256, 8, 256], "transposes": "NN", "splits": 1}' \
    '{"tier": "cpu", "type": "D", "tile": [64, 4, 64], "device": "Another device"}' >"$CLBLAST_TUNING_FILE"
}

# Usage: await_log PATTERN
# Waits for up to ten seconds.
await_log() {
  for _ in {1..100}; do
    sleep 0.1
    if grep -q "$1" "$folder/log"; then break; fi
  done
}

if [[ $2 =~ ^(tune_cpu|budget)$ && ! -v TWINBLAST_TEST_LONG ]]; then exit 77; fi

case $2 in
  devices)
    expect 0 '^   H  (portable|cpu|mma|hopper): .' devices
    expect 0 'tune +Search' --help
    expect 2 'there is no device 99' bench -d 99 'saxpy 8'
    OCL_ICD_VENDORS=$folder OCL_ICD_FILENAMES='' expect 0 'OpenCL: .*install' devices
    ;;
  bench)
    expect 0 '^sgemm TN 100x20x300: [0-9.]+ us, [0-9.]+ GFLOP/s, tier' bench 'sgemm TN 100x20x300'
    expect 2 "there is no routine 'gem'" bench 'sgem 100'
    expect 2 '0 is not between 1' bench 'sgemm 0'
    ;;
  check)
    expect 2 'cannot write' check --report "$folder/absent/report.json"
    expect 0 '^rearrange: right' check --report "$folder/my report.json"
    python3 - "$folder/my report.json" <<<'
import json, sys
report = json.load(open(sys.argv[1]))
assert report["device"]["name"] and report["device"]["tiers"]["float"]
assert len(report["families"]) == 8 and all(family["is_right"] for family in report["families"].values())
assert len(report["times"]) >= 9 and all(time["microseconds"] > 0 for time in report["times"])'
    ! grep -F -e "$folder" -e "$HOME/" -e "$PWD" "$folder/my report.json" || exit 1
    ;;
  cache)
    export CLBLAST_CACHE_DIR=$folder
    theirs=$folder/0123456789abcdef0123456789abcdef.bin
    echo "Another program's" >"$theirs"
    expect 0 'us' bench 'saxpy 8'
    expect 0 ': 1 kernels' cache
    expect 0 ': 0 kernels' cache clear
    test -e "$theirs"
    expect 0 '^([0-9]+) of \1$' cache fill --types b --families gemm
    CLBLAST_LOG=1 "$clblast" bench 'bgemm TN 256' >"$folder/log" 2>&1
    ! grep compiled "$folder/log" || exit 1
    expect 2 'no kernels for those types' cache fill --types I --families level1
    expect 105 'letters must be from' cache fill --types SX
    ;;
  pack)
    export CLBLAST_PACK_DIR="$folder/my packs"
    (umask 077 && expect 0 'my packs/opencl: [1-9][0-9]* kernels' pack --device 0 --types S --families level1)
    [[ -z $(find "$CLBLAST_PACK_DIR" ! -perm -044 -o -perm /022) ]]
    CLBLAST_CACHE_DIR=$folder/cache expect 0 us bench --device 0 'saxpy 8'
    test ! -e "$folder/cache"
    # Neither a damaged kernel nor one that others could have written is used.
    for spoil in 'chmod g+w' 'truncate --size -1'; do
      chmod g-w "$CLBLAST_PACK_DIR"/opencl/*
      $spoil "$CLBLAST_PACK_DIR"/opencl/*
      CLBLAST_CACHE_DIR=$folder/cache CLBLAST_LOG=1 expect 0 compiled bench --device 0 'saxpy 8'
      rm -r "$folder/cache"
    done
    expect 2 'cannot write to' pack --device 0 --output "$clblast/packs"
    ;;
  cuda_pack)
    devices=$("$clblast" devices)
    [[ $devices != *'CUDA: this build lacks it'* ]] || exit 77
    export CLBLAST_PACK_DIR=$folder
    expect 0 'sm_80: [1-9][0-9]* kernels' pack --architecture sm_80 --types H --families rearrange
    expect 2 'no machine code for sm_990' pack --architecture sm_990
    expect 105 'architecture' pack --architecture hopper
    gpu=$(awk -F: '/^[0-9]+:/ { number = $1 } /^   CUDA\|/ { print number; exit }' <<<"$devices")
    [[ $gpu ]] || exit 0
    expect 0 'sm_[0-9]+: ' pack --device "$gpu" --types S --families level1
    # Empty files at the head of the library path hide NVRTC.
    touch "$folder"/libnvrtc.so{,.12,.13}
    export LD_LIBRARY_PATH=$folder:${LD_LIBRARY_PATH:-} CLBLAST_CACHE_DIR=$folder/cache
    expect 0 us bench --device "$gpu" 'saxpy 8'
    expect 2 'install NVRTC' bench --device "$gpu" 'daxpy 8'
    ;;
  tune)
    pin_slow_tile
    chmod 640 "$CLBLAST_TUNING_FILE"
    touch "$CLBLAST_TUNING_FILE.trial"
    CLBLAST_LOG=1 expect 0 'tile 8 x 256 x 4' bench 'sgemm 256x8x256'
    expect 0 'kept 1, ([2-9]|[0-9]{2,})\.[0-9]+ times as fast' tune --seconds 10 'sgemm 256x8x256'
    grep -q 'Another device' "$CLBLAST_TUNING_FILE"
    grep -q '// My rows' "$CLBLAST_TUNING_FILE"
    [[ $(stat --format %a "$CLBLAST_TUNING_FILE") == 640 && -e $CLBLAST_TUNING_FILE.trial ]]
    tile=$(sed -nE 's/.*"tile":\[([0-9]+),([0-9]+),([0-9]+)\].*"shape".*"device".*/\1 x \2 x \3/p' "$CLBLAST_TUNING_FILE")
    CLBLAST_LOG=1 expect 0 "tile $tile," bench 'sgemm 256x8x256'
    expect 2 'has no tile to tune' tune 'saxpy 100'
    # Such a batch has a kernel of its own.
    expect 0 'batch=1000: no tile suits it' tune 'sgemm 8 batch=1000'
    ;;
  tune_cpu)
    cpu=$("$clblast" devices | awk -F: '/^[0-9]+:/ { number = $1 } /^   H  cpu/ { found = number } END { print found }')
    [[ $cpu ]] || exit 77
    # These blocks have few neighbours, so the search ends before its budget. In half it gains far more than noise.
    echo '{"format": 1, "gemm": [{"tier": "cpu", "type": "H", "tile": [4096, 4, 16]}]}' >"$CLBLAST_TUNING_FILE"
    expect 0 '^type H: tried 8 tiles, kept 1, ' tune --device "$cpu" --types H
    depth=$(sed -nE 's/.*"tile":\[[0-9]+,[0-9]+,([0-9]+)\].*"device".*/\1/p' "$CLBLAST_TUNING_FILE")
    CLBLAST_LOG=1 expect 0 "tier cpu, tile .* x $depth, " bench --device "$cpu" 'hgemm 512'
    ;;
  budget)
    # On a CPU, timing this tier's present choices takes several times these budgets.
    export CLBLAST_TIER=portable
    CLBLAST_CACHE_DIR=$folder expect 0 'before any tile was measured; give it more' tune --types S --seconds 1
    SECONDS=0
    expect 0 '^type S: ' tune --types S --seconds 10
    echo "a budget of 10 s took $SECONDS s"
    ((SECONDS < 25))
    ;;
  wrong_file)
    pin_slow_tile
    sed -i 's/\[64, 4, 64\]/[64, 4, 65]/' "$CLBLAST_TUNING_FILE"
    cp "$CLBLAST_TUNING_FILE" "$folder/before"
    expect 0 'my tuning.json: row 2: its depth .* not used' devices
    CLBLAST_LOG=1 "$clblast" bench 'sgemm 256x8x256' >"$folder/log" 2>&1
    grep 'tile ' "$folder/log" | sort -u | grep -v 'tile 8 x 256 x 4'
    [[ $("$clblast" bench 'sgemm 256x8x256' 'dgemm 256x8x256' 2>&1 >/dev/null | grep -c 'row 2') == 1 ]]
    expect 2 'row 2' tune
    cmp "$CLBLAST_TUNING_FILE" "$folder/before"
    ;;
  interrupt)
    pin_slow_tile
    # A fast device ends the first search in seconds, and is then interrupted in the second.
    "$clblast" tune 'sgemm 256x8x256' 'sgemm 4096' >"$folder/log" &
    await_log ', kept '
    # As from `timeout`, the signal comes twice. The tuner may have ended in between.
    kill -INT $!
    sleep 0.02
    kill -INT $! || true
    wait $!
    grep Interrupted "$folder/log"
    grep '"shape".*"device"' "$CLBLAST_TUNING_FILE"
    ;;
  stolen_signals)
    for signal in INT TERM; do
      LD_PRELOAD=$3 "$clblast" tune --types S >"$folder/log" &
      await_log '^Tuning'
      kill -$signal $!
      wait $!
      grep Interrupted "$folder/log"
      rm "$folder/log"
    done
    ;;
  nohup)
    nohup "$clblast" tune --types S --seconds 3 >"$folder/log" &
    await_log '^Tuning'
    kill -HUP $!
    wait $!
    grep '^The tuning is in' "$folder/log"
    ;;
  *) echo "There is no part '$2'" >&2 && exit 2 ;;
esac
