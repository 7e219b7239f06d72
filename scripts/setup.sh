# shellcheck shell=bash
# Sourced by the other scripts: enters the checkout and defines their shared steps.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the Debian packages that are missing. "new|old" is a package whose name differs between releases.
install_packages() {
  local package name names missing=() chosen=()
  for package in "$@"; do
    IFS='|' read -ra names <<<"$package"
    if [[ $(dpkg-query --show --showformat '${db:Status-Status},' "${names[@]}" 2>/dev/null) != ?(*,)installed,* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so make sure that you have the equivalents of: ${missing[*]}" >&2
    return 0
  fi

  echo "Installing missing packages: ${missing[*]}"
  as_root apt-get update -qq
  for package in "${missing[@]}"; do
    IFS='|' read -ra names <<<"$package"
    for name in "${names[@]}"; do
      [[ -z $(apt-cache madison "$name") ]] || break
    done
    chosen+=("$name")
  done
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${chosen[@]}" >/dev/null
}

# Installs what the library needs to be built and to have a device. CMake adds CUDA if it finds a toolkit.
set_up_build() {
  install_packages g++ cmake ninja-build pkgconf\|pkg-config ocl-icd-opencl-dev clinfo nlohmann-json3-dev libxxhash-dev \
    libcli11-dev "$@"
  if [[ $(clinfo --list 2>/dev/null) != *'Device #'* ]]; then
    echo "There is no OpenCL device, so PoCL will run the kernels on the CPU."
    install_packages pocl-opencl-icd
  fi
}

# Makes an environment with scripts/requirements.txt.
python_tools=$PWD/build/python-tools
set_up_python() {
  ! cmp --silent scripts/requirements.txt "$python_tools/requirements.txt" || return 0
  install_packages python3-venv python3-dev
  echo "Installing scripts/requirements.txt into $python_tools"
  python3 -m venv "$python_tools"
  "$python_tools/bin/pip" install --quiet --no-compile --disable-pip-version-check --requirement scripts/requirements.txt
  cp scripts/requirements.txt "$python_tools"
}

# Configures the preset $1, with the tests and the Python package. Other arguments go to CMake.
configure_tests() {
  set_up_python
  cmake --preset "$1" -DTESTS=ON -DPYTHON=ON -DPython_EXECUTABLE="$python_tools/bin/python" "${@:2}"
}

set_up_tests() {
  set_up_build libcatch2-dev\|catch2 libopenblas-dev clang ccache
  export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
  # With relative paths, build folders share what they compile alike.
  export CCACHE_BASEDIR=$PWD
  # The first lets ccache keep what uses a precompiled header, and the second spares a miss the preprocessor.
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_ctime,include_file_mtime CCACHE_DEPEND=1
}

# Runs ctest in the build folder $1 with the other arguments, and counts the cases, which ctest knows only as shards.
run_ctest() {
  local status=0
  # More processes than this would only contend for a GPU's memory.
  ctest --test-dir "$1" --parallel "$(($(nproc) < 16 ? $(nproc) : 16))" --output-on-failure --no-tests=error "${@:2}" ||
    status=$?
  awk -F ': ' '
    $1 == "started" { ++started }
    $1 == "passed" { ++passed; kernels += $NF }
    $1 == "skipped" { ++skipped; ++reasons[$NF] }
    END {
      printf "Cases: %d passed, %d failed, %d skipped. They compiled %d kernels.\n", passed, started - passed - skipped,
        skipped, kernels
      for (reason in reasons) printf "%6d skipped: %s\n", reasons[reason], reason | "sort -rn"
    }' "$1/Testing/Temporary/LastTest.log"
  return $status
}
