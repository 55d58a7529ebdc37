# Sourced by the other scripts: the Debian 12 packages that they need.
# shellcheck shell=bash disable=SC2034

# The sanitizers' runtime and the 32-bit libraries are for --replay; the 32-bit headers are for every x86 job.
tool_packages=(
  cmake ninja-build make g++ gcc-multilib clang-19 lld-19 llvm-19-dev libclang-19-dev
  libclang-rt-19-dev libz3-dev libboost-program-options-dev rapidjson-dev catch2 libzstd-dev zlib1g-dev
  libffi-dev libxml2-dev libyaml-cpp-dev libpugixml-dev liblinear-dev libblas-dev dpkg-dev file groff-base python3
)

# The tests open the HTML report in Chromium, and look for a suite's processes with pgrep.
test_packages=(chromium procps)

# Runs apt only if one of these packages is missing.
install_missing() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}
