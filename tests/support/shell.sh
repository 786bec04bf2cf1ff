# shellcheck shell=bash
# Sourced by each NAME_test.sh, whose first argument is the program. The test defines functions
# named test_*, then calls run_tests. Further arguments pick some of them.
set -euo pipefail
export LC_ALL=C
program=$(realpath "$1")
shift
chosen=("$@")
source_dir=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
PATH=$(dirname "$program"):$PATH
export source_dir

scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
out=$scratch/out err=$scratch/err

# A sky that is quick to draw, and differs in every frame.
quick_sky='{
  "sun": { "azimuth_deg": 0, "elevation_deg": 10, "spin_dps": 5, "spin_axis": [0, 1, 0] },
  "layers": [{ "type": "gradient" }, { "type": "sun", "radius_deg": 8 }]
}'

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect STATUS TEXT COMMAND...: its standard error holds TEXT. Its output stays in $out and $err.
expect() {
  local wanted=$1 text=$2 status=0
  shift 2
  "$@" >"$out" 2>"$err" || status=$?
  ((status == wanted)) || fail "$* exited $status, not $wanted: $(<"$err")"
  [[ $(<"$err") == *"$text"* ]] || fail "$* did not say \"$text\", but: $(<"$err")"
}

equal() { [[ $1 == "$2" ]] || fail "\"$1\" is not \"$2\""; }
differ() { [[ -f $1 && -f $2 && $(cksum <"$1") != "$(cksum <"$2")" ]] || fail "$1 is as $2"; }

# Every name in a folder, hidden ones too, on one line.
listing() { find "$1" -mindepth 1 -printf '%P\n' | sort | paste -sd ' '; }
# Changes if any file in a folder is added, removed or written again.
snapshot() { find "$1" -type f -printf '%P %i %T@ %s\n' | sort; }

# The address sanitizer reserves terabytes, and holds on to freed memory.
is_sanitized() { [[ -v SKYBAKE_SANITIZED ]]; }

# with_limit FLAG KB COMMAND...: as for ulimit. With -f, a write fails as it does on a full disk.
with_limit() { (ulimit "$1" "$2" && "${@:3}"); }

wait_until() {
  for ((try = 0; try < 6000; ++try)); do
    if "$@"; then return; fi
    sleep 0.01
  done
  fail "gave up waiting for: $*"
}

# Each runs in an empty folder but for sky.json, and whatever it leaves running is ended.
run_tests() {
  ((${#chosen[@]})) || mapfile -t chosen < <(compgen -A function test_)
  for name in "${chosen[@]}"; do
    echo "$name"
    mkdir "$scratch/$name"
    (
      trap 'jobs -pr | xargs -r kill -KILL' EXIT
      trap 'echo "FAILED: line $LINENO: $BASH_COMMAND" >&2' ERR
      set -E
      cd "$scratch/$name"
      echo "$quick_sky" >sky.json
      "$name"
    )
  done
}
