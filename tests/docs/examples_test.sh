#!/usr/bin/env bash
# Runs the manual. On each page, in order and in one folder, every ```sh block is run, and every
# ```json block that starts with "// NAME.json" is saved under that name. Pictures are made tiny
# and sequences short. Commands that cannot run here stand in ```console blocks.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

script_of() {
  awk '
    /^ *```/ {
      if (saving) print "END_OF_FILE"
      kind = kind == "" ? $1 : ""
      saving = 0; first = 1
      next
    }
    kind == "```json" && first && /^ *\/\/ [^ ]+\.json$/ {
      printf "mkdir -p \"$(dirname %s)\"; cat >%s <<\"END_OF_FILE\"\n", $2, $2
      saving = 1
    }
    kind == "```sh" || saving { print }
    { first = 0 }' "$1"
}

test_every_example() {
  mkdir bin
  ln -s "$source_dir/tests/docs/small-skybake" bin/skybake
  export REAL_SKYBAKE=$program PATH=$PWD/bin:$PATH COMMAND_LOG=$PWD/commands
  failures=0
  for page in "$source_dir"/{README.md,docs/*.md}; do
    folder=$(basename "$page" .md)
    mkdir "$folder"
    script_of "$page" >"$folder.sh"
    if ! (cd "$folder" && bash -euxo pipefail "../$folder.sh" >"../$folder.log" 2>&1); then
      echo "An example in $page failed:" && tail -n 8 "$folder.log"
      ((++failures))
    fi
  done
  equal "$failures" 0
  echo "$(wc -l <commands) commands ran."
  (($(wc -l <commands) >= 10))
}

run_tests
