#!/usr/bin/env bash
# Installs the build, moves the prefix, and uses what is there from outside the checkout.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

prefix="$scratch/a prefix"
cmake --install "$(dirname "$program")" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$prefix"
PATH=$prefix/bin:$PATH

test_the_program_needs_no_checkout() {
  env -i "$prefix/bin/skybake" bake day -o sky --size 4 --only gradient --quiet
  [[ -s sky/px.png ]]
  skybake schema | cmp - "$prefix/share/skybake/skybake.schema.json"
}

test_the_man_page_has_every_option() {
  zcat "$prefix/share/man/man1/skybake.1.gz" | groff -man -ww -Tascii -P-cbou >page 2>warnings
  equal "$(<warnings)" ""
  mapfile -t commands < <(skybake complete "skybake ")
  ((${#commands[@]} >= 8))
  for command in "${commands[@]}"; do
    grep -q "^   skybake $command$" page || fail "no chapter on $command"
    for option in $(skybake "$command" --help | grep -oE '^  (-., ?)?--[a-z-]+' | grep -oE -- '--.*'); do
      [[ $option == --help ]] || grep -qE -- "^ +(-.,)?$option( |$)" page || fail "no $option"
    done
  done
}

# What bash offers after a line. Outside a terminal there are no options of completion to set.
offers() {
  local COMP_LINE="skybake $1" COMPREPLY
  # shellcheck disable=SC2034
  local COMP_POINT=${#COMP_LINE}
  # shellcheck disable=SC2317
  compopt() { :; }
  _skybake skybake "${COMP_LINE##* }"
  printf '%s\n' "${COMPREPLY[@]}" | sort | paste -sd ' '
}

test_completion() {
  # shellcheck source=packaging/completion/skybake.bash
  source "$prefix/share/bash-completion/completions/skybake"
  equal "$(offers c)" "check compare"
  equal "$(offers "bake sky.j")" "sky.json"
  [[ " $(offers "bake da") " == *" day "* ]]
  equal "$(offers "bake day --tar")" "--target"
  equal "$(offers "bake day --target un")" "unity unreal"
  equal "$(offers "bake day --format ")" "dds exr hdr jpg ktx2 png tga"
  equal "$(offers "render day --quality ")" "draft high standard"
  equal "$(offers "render day --units ")" "nits scene"
  equal "$(offers "render day -o s")" "sky.json"
  equal "$(offers "render sky.json --only ")" "gradient sun"
  equal "$(offers "render -q sky.json --set layers.")" "layers.gradient. layers.sun."
  equal "$(offers "render sky.json --set layers.sun.rad")" "layers.sun.radius_deg="
}

# Builds, and prints how many skies were baked.
bakes() {
  cmake --build "game build" >log 2>&1 || fail "the build failed: $(<log)"
  grep -c "Baking the sky" log || true
}

# Ninja's and Make's clock may be coarser than the time that these steps take.
change() { sleep 0.02 && echo "$2" >"my game/$1"; }

test_a_game_bakes_its_sky_again_when_anything_changes() {
  cp -r "$source_dir/examples/cmake" "my game"
  base="my base #1 \$;[é.json"
  change "$base" "$quick_sky"
  change sky.json "{ \"extends\": \"$base\" }"
  cmake -S "my game" -B "game build" -G "${CMAKE_GENERATOR:-Ninja}" "-DCMAKE_PREFIX_PATH=$prefix" >/dev/null
  face="game build/assets/sky/py.png"
  equal "$(bakes) $(bakes)" "1 0"
  cp "$face" first.png

  change "$base" '{ "layers": [{ "type": "gradient", "zenith": "#ff0000" }] }'
  equal "$(bakes) $(bakes)" "1 0"
  differ "$face" first.png
  rm "$face"
  equal "$(bakes) $(bakes)" "1 0"
  [[ -f $face ]]

  change CMakeLists.txt "$(<"my game/CMakeLists.txt")
skybake_add_skybox(file ALL PRESET sky.json OUTPUT one.png SIZE 4
  SET \"layers.0.zenith=#00ff00\" \"camera.position_m=[0, 9, 0]\" OPTIONS --time 2)"
  equal "$(bakes) $(bakes)" "1 0"
  skybake bake "my game/sky.json" -o wanted.png --size 4 --set "layers.0.zenith=#00ff00" -q
  cmp wanted.png "game build/one.png"

  change sky.json '{ "extends": "day", "sead": 1 }'
  for _ in 1 2; do
    if cmake --build "game build" >log 2>&1; then fail "a bad preset was built"; fi
    grep -q 'sky.json:1: sead: unknown key' log
  done
}

run_tests
