# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that each needs, and how to get them.

build_packages() {
  echo clang libclang-rt-dev llvm cmake mold ninja-build g++ libbenchmark-dev libcli11-dev libfmt-dev \
    libgeos-dev libgtest-dev libgmock-dev libkainjow-mustache-dev libpugixml-dev librapidcheck-dev librecast-dev \
    libsqlite3-dev libsqlitecpp-dev libtomlplusplus-dev libutfcpp-dev libuv1-dev nlohmann-json3-dev \
    rapidjson-dev libb64-dev libcsv-dev libnetpbm-dev libpng-dev libzstd-dev zlib1g-dev
}

test_packages() {
  echo afl++ bsdutils chromium curl dpkg-dev file gdb gh git godot3-server jq libtcod-dev make mono-mcs \
    mono-runtime nodejs openssh-client parallel patch pkg-config procps python3 python3-networkx \
    python3-yaml rsync
}

lint_packages() {
  echo clang-format clang-tidy eslint flake8 libtcod-dev mypy shellcheck git
}

# Installs those of the named packages that are missing. Those that this system does not offer, or all
# where there is no apt, it only lists.
require_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is no Debian system, so nothing is installed. Hullwalk needs the likes of: $*" >&2
    return 0
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing missing packages: ${missing[*]}" >&2
  if (($(id -u) != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 2
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  local offered=() absent=()
  for package in "${missing[@]}"; do
    if [[ $(LC_ALL=C apt-cache policy "$package") =~ Candidate:\ [0-9] ]]; then
      offered+=("$package")
    else
      absent+=("$package")
    fi
  done
  if ((${#absent[@]} > 0)); then
    echo "This system has no package of these names. Hullwalk needs their likes: ${absent[*]}" >&2
  fi
  ((${#offered[@]} > 0)) || return 0
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${offered[@]}" >&2
}
