#!/usr/bin/env bash
# --watch, --sweep and the contact sheet.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# Waits until the watcher's picture is what a fresh run draws, which must be new.
catches_up() {
  touch wanted.png && mv wanted.png former.png
  skybake render "$1" -qo wanted.png --size 32x18
  differ former.png wanted.png
  wait_until cmp -s live.png wanted.png
}
start_watching() { skybake render "$1" -o live.png --size 32x18 --watch 2>log & }

test_watch_follows_every_way_of_saving() {
  echo '{ "extends": "sky.json" }' >top.json
  start_watching top.json
  catches_up top.json

  echo "${quick_sky/8/9}" >sky.json # In place, and of the same length.
  catches_up top.json
  sed -i 's/9/12/' sky.json # By renaming a new file over it.
  catches_up top.json
  mv top.json top.json~ # Gone for a while, as with a backup.
  wait_until grep -q '^skybake: .*top.json' log
  echo '{ "extends": "sky.json", "camera": { "pitch_deg": 5 } }' >top.json
  catches_up top.json

  echo '{ "extends": "sky.json", "camra": {} }' >top.json
  wait_until grep -q 'top.json:1:.*"camera"' log
  cmp live.png wanted.png
  echo '{ "extends": "later.json" }' >top.json
  wait_until grep -q later.json log
  echo "$quick_sky" >later.json
  catches_up top.json

  kill -INT $!
  wait $! || equal $? 130
}

test_watch_follows_a_texture() {
  skybake render sky.json -qo texture.png --size 32x18
  echo '{ "extends": "sky.json", "camera": { "pitch_deg": 40 },
    "layers": [{ "type": "cloud_plane", "texture": "texture.png" }] }' >top.json
  start_watching top.json
  catches_up top.json
  skybake render sky.json -qo texture.png --size 32x18 --set display.exposure_ev=-3
  catches_up top.json
}

test_a_sweep_holds_each_variant_where_the_manifest_says() {
  skybake render sky.json -qo sheet.png --size 32x18 --sweep sun.elevation_deg=-5:20:6 --json >"$out"
  equal "$(jq -c '[.cells[].sun.elevation_deg | round]' "$out")" '[-5,0,5,10,15,20]'
  read -r label at < <(jq -r '.cells[4] | "\(.label) \(.at[0]):\(.at[1])"' "$out")
  ffmpeg -v error -i sheet.png -vf "crop=32:18:$at" -f rawvideo cell.rgb
  skybake render sky.json -qo alone.png --size 32x18 --set "$label"
  ffmpeg -v error -i alone.png -f rawvideo alone.rgb
  cmp cell.rgb alone.rgb

  skybake render sky.json -qo seeds.png --size 32x18 --sweep seed=1:9:4 --json >"$out"
  equal "$(jq -r '[.cells[].label] | join(" ")' "$out")" 'seed=1 seed=4 seed=6 seed=9'
}

test_the_contact_sheet_holds_a_built_in() {
  skybake presets day --sheet sheet.png --size 32x18
  skybake render day -qo alone.png --size 32x18
  ffmpeg -v error -i sheet.png -vf crop=32:18:6:6 cell.png
  skybake compare alone.png cell.png
  expect 2 day skybake presets dya --sheet sheet.png
}

run_tests
