#!/usr/bin/env bash
# Notes on presets that are valid but probably not what was meant, and the wording of refusals.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

is_silent() {
  expect 0 "" skybake validate "$@"
  equal "$(<"$err")" ""
}

test_a_backdrop_that_hides_layers() {
  echo '{ "extends": "sky.json", "layers": [{ "type": "mountains" }, { "type": "gradient", "name": "late" }] }' >a.json
  expect 0 'before it: sun, mountains. List it first, or give it "before": "sun"' skybake validate a.json
  expect 0 "before it: sun." skybake validate a.json --set layers.mountains.enabled=false
  is_silent a.json --set layers.late.before=sun
  is_silent a.json --set layers.late.opacity=0.5
  is_silent a.json --set layers.late.type=atmosphere
}

test_a_colour_from_0_to_255() {
  slip=(sky.json --set 'layers.gradient.zenith=[30,60,140]')
  expect 0 '"#1e3c8c"' skybake validate "${slip[@]}"
  expect 0 "" skybake render "${slip[@]}" -qo a.png --size 32x18 --sweep seed=1:3:3
  equal "$(wc -l <"$err")" 1
  is_silent sky.json --set 'layers.gradient.zenith=[1,2,15]'
  is_silent sky.json --set 'layers.gradient.zenith=[30,60.5,140]'
}

test_a_column_that_the_camera_does_not_use() {
  printf 'time_ms,x,y,z,bearing,pitch\n0,0,2,0,10,5\n' >a.csv
  expect 0 'a.csv:1: the camera does not use "bearing". ' skybake validate sky.json --set camera.track=a.csv
  sed -i s/bearing/yaw/ a.csv
  is_silent sky.json --set camera.track=a.csv
}

test_no_built_in_gets_a_note() {
  mapfile -t names < <(basename -s .json "$source_dir"/presets/*.json)
  is_silent "${names[@]}"
}

test_a_fault_is_told_once_and_in_round_numbers() {
  expect 2 "0.00375 tiles east and 0 south" skybake validate sky.json --set sun.spin_dps=0 \
    --set loop_s=10 --set 'layers.clouds={"type": "cloud_plane", "evolution": 0, "wind_mps": 12}'
  expect 2 "no list there" skybake validate sky.json --set camera.position_m.1=50
  equal "$(wc -l <"$err")" 1
  mkdir cube
  touch cube/{px,nx,ny,pz,nz}.png
  expect 2 "skybake: cube: no picture for the face py" skybake validate cube
}

test_validate_reads_the_files_that_a_bake_would() {
  skybake bake sky.json -qo whole.png --size 8
  head -c 100 whole.png >cut.png
  echo "not a star" >stars.txt
  is_silent whole.png
  expect 2 "cut.png: cannot read the picture" skybake validate cut.png
  echo '{ "sun": { "utc": "2024-01-01T00:00:00Z", "latitude_deg": 50, "longitude_deg": 0 },
    "layers": [{ "type": "stars", "catalog": "stars.txt" },
               { "type": "cloud_plane", "texture": "cut.png" }] }' >files.json
  expect 2 "stars.txt:1: not a star" skybake validate files.json
  grep -q "cut.png: cannot read the picture" "$err"
  is_silent files.json --set layers.stars.constellations=false --set layers.cloud_plane.enabled=false
}

test_a_flag_that_cannot_be_repeated() {
  expect 2 "--output: given more than once" skybake bake sky.json -o a -o b
  expect 2 "--sweep: given more than once" skybake render sky.json -o a.png \
    --sweep seed=1:2:2 --sweep seed=3:4:2
  expect 2 "--diff: given more than once" skybake compare a b --diff c --diff d
  equal "$(listing .)" sky.json
}

test_help_as_a_command() {
  equal "$(skybake help)" "$(skybake --help)"
  equal "$(skybake help bake)" "$(skybake bake --help)"
  expect 2 '"bake"' skybake help baek
  expect 2 "validate" skybake xyzzyxyzzy
  [[ $(<"$err") != *manual* ]]
}

run_tests
