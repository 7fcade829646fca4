# Shared by the scripts: sets up the environments and builds. Progress goes to standard error.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { printf '==> %s\n' "$*" >&2; }

# Prints the command of a conda client, after fetching micromamba if there is none.
conda_client() {
  local fetched=$root/.env/bin/micromamba platform
  command -v micromamba || command -v mamba || command -v conda || {
    if [[ ! -x $fetched ]]; then
      platform=linux-$(uname -m | sed s/x86_64/64/)
      local url=https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform
      say "Fetching micromamba"
      mkdir -p "$root/.env/bin"
      if command -v curl >/dev/null; then curl -fL -o "$fetched.part" "$url"; else wget -O "$fetched.part" "$url"; fi >&2 ||
        return
      chmod +x "$fetched.part" && mv "$fetched.part" "$fetched"
    fi
    echo "$fetched"
  }
}

# ensure_environment NAME FILE: makes .env/NAME from FILE, unless it is up to date.
ensure_environment() {
  local prefix=$root/.env/$1 file=$root/$2 client
  cmp -s "$file" "$prefix/made-from.yml" && return
  client=$(conda_client) || return
  say "Installing $2 into .env/$1"
  rm -rf "$prefix"
  # A new compiler or library makes everything that was built with the old one stale.
  [[ $1 != build ]] || rm -rf "$root/build"
  MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-${XDG_CACHE_HOME:-$HOME/.cache}/assay/mamba} CONDA_ALWAYS_YES=true \
    MAMBA_ALWAYS_YES=true "$client" env create -p "$prefix" -f "$file" >&2 </dev/null || return
  cp "$file" "$prefix/made-from.yml"
}

# build PRESET [TARGET...]: sets up what is missing and builds. Concurrent calls take turns.
build() (
  set -e
  local preset=$1
  shift
  cd "$root"
  mkdir -p .env
  exec 9>.env/lock
  flock 9
  ensure_environment build environment.yml
  export CONDA_PREFIX=$root/.env/build PATH=$root/.env/build/bin:$PATH CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
  # Flags from another active environment would mix its libraries in.
  unset CXXFLAGS CPPFLAGS LDFLAGS
  if [[ ! -f build/$preset/build.ninja ]]; then
    say "Configuring the $preset build"
    cmake --preset "$preset" --log-level=WARNING >&2
  fi
  cmake --build "build/$preset" --parallel "$(nproc)" --target "${@:-all}" >&2
)

# Puts the test tools of environment-dev.yml first on PATH.
use_dev_tools() {
  ensure_environment dev environment-dev.yml
  export PATH=$root/.env/dev/bin:$PATH
}
