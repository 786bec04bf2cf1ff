#!/usr/bin/env bash
# The schema, as an independent validator reads it, agrees with the loader.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# Prints "valid" or "invalid" for each file, after checking the schema itself.
verdicts() {
  skybake schema >"$scratch/schema.json"
  /usr/bin/python3 - "$scratch/schema.json" "$@" <<'PYTHON'
import json, re, sys
from jsonschema import Draft7Validator
schema, *presets = [json.loads(re.sub(r"(?m)^\s*//.*", "", open(path).read())) for path in sys.argv[1:]]
Draft7Validator.check_schema(schema)
for path, preset in zip(sys.argv[2:], presets):
    print(path + ":", "valid" if Draft7Validator(schema).is_valid(preset) else "invalid")
PYTHON
}

# agree VERDICT: each line of standard input is a preset on which both give that verdict.
agree() {
  split --lines 1 - line_
  for file in line_*; do
    if skybake validate "$file" &>/dev/null; then loader=valid; else loader=invalid; fi
    equal "$(<"$file") $loader" "$(<"$file") $1"
  done
  equal "$(verdicts line_*)" "$(printf "%s: $1\n" line_*)"
}

test_the_built_ins_are_valid() {
  equal "$(verdicts "$source_dir"/presets/*.json)" "$(printf '%s: valid\n' "$source_dir"/presets/*.json)"
}

test_both_accept() {
  printf 'time,qx,qy,qz,qw\n0,0,0,0,1\n' >log.csv
  agree valid <<'PRESETS'
{"$schema": "skybake.schema.json", "version": 1, "layers": [], "display": {"exposure": "auto"}}
{"extends": "sky.json", "sun": {"spin_dps": null}, "layers": [{"name": "sun", "glow": 0}, {"type": "stars", "before": "sun"}]}
{"layers": [{"type": "sun", "opacity": {"keys": [[0, 0], [1, 1]], "ease": "step"}, "color": {"keys": [[0, "#FFaa00"], [1, [1, 2, 3]]]}}]}
{"layers": [{"type": "gradient", "stops": [[0, "#000000"], [90, {"keys": [[0, [0, 0, 1]]]}]]}]}
{"layers": [], "camera": {"position_m": [0, {"keys": [[0, 2], [5, 90]]}, 0], "device_rotation": {"csv": "log.csv"}}}
{"layers": [], "camera": {"track": "log.csv"}}
PRESETS
}

test_both_refuse() {
  agree invalid <<'PRESETS'
{}
{"layers": [], "sunn": {}}
{"layers": [], "seed": {"keys": [[0, 1]]}}
{"layers": [], "sun": {"elevation_deg": 91}}
{"layers": [], "sun": {"direction": [0, 0, 0]}}
{"layers": [], "sun": {"elevation_deg": {"keys": [[0, 91]]}}}
{"layers": [], "display": {"tonemap": "filmic"}}
{"layers": [{}]}
{"layers": [{"type": "cloud"}]}
{"layers": [{"type": "sun", "coverage": 0.5}]}
{"layers": [{"type": "sun", "opacity": 2}]}
{"layers": [{"type": "sun", "color": "red"}]}
{"layers": [{"type": "cloud_plane", "tile_m": {"keys": [[0, 100]]}}]}
PRESETS
}

test_the_reference_is_current() {
  skybake schema --markdown | diff "$source_dir/docs/reference.md" - ||
    fail "docs/reference.md is behind the field tables. Run scripts/update-reference."
}

run_tests
