#!/usr/bin/env bash
# Numbered frames: their times, shards, and runs that are stopped or changed.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

small=(skybake render sky.json --size 32x18)
frames() { "${small[@]}" -o "$1/a_####.png" --frames "${@:2}"; }
manifest='a_####.png.skybake.json'

test_frame_k_is_the_still_at_its_time() {
  frames run 4 --time 1000000 --fps 8 --json -q >"$out"
  cmp "$out" "run/$manifest"
  equal "$(listing run)" "$manifest a_0000.png a_0001.png a_0002.png a_0003.png"
  equal "$(jq -c '[.frames[].time_s - 1000000]' "$out")" '[0,0.125,0.25,0.375]'
  equal "$(jq '.frames | (.[3].sun.azimuth_deg - .[2].sun.azimuth_deg) * 8 | fabs | round' "$out")" 5
  "${small[@]}" -qo still.png --time 1000000.375
  cmp still.png run/a_0003.png
  differ run/a_0002.png run/a_0003.png
}

test_a_loop_leaves_out_its_repeated_frame() {
  looping=(--set loop_s=2 --set sun.spin_dps=180 --fps 6 -q)
  frames one loop "${looping[@]}"
  equal "$(jq '.files | length' "one/$manifest")" 12
  frames more 13 "${looping[@]}"
  cmp more/a_0012.png one/a_0000.png
  differ one/a_0011.png one/a_0000.png
}

test_each_frame_of_a_bake_is_a_whole_bake() {
  cubes=(skybake bake sky.json --size 8 --target quake --fps 1)
  "${cubes[@]}" -qo 'run/sky_##/' --frames 3
  "${cubes[@]}" -qo still --time 2
  diff -r --exclude '*.json' still run/sky_02
  equal "$(jq -c 'del(.settings.fps)' run/sky_02/*.json)" "$(jq -c . still/*.json)"
  rm run/sky_01/*rt.*
  expect 0 "kept 2 frames" "${cubes[@]}" -o 'run/sky_##' --frames 3

  for _ in 1 2; do "${cubes[@]}" -qo 'wide/sky_##.exr' --frames 2 --preview; done
  equal "$(jq -r '.files[]' wide/*.json | sort | paste -sd ' ')" "$(listing wide | cut -d ' ' -f 2-)"
  grep -q sky_01 wide/sky_preview.html
}

test_shards_and_ranges_at_once_give_a_single_run() {
  frames single 200 -q
  parallel --will-cite --jobs 5 --quote "${small[@]}" -qo 'shards/a_####.png' --frames 200 \
    --shard '{}/5' ::: 0 1 2 3 4
  diff -r single shards
  parallel --will-cite --jobs 3 --quote "${small[@]}" -qo 'ranges/a_####.png' --frames 200 \
    --range '{}' ::: 0:99 50:199 0:199
  diff -r single ranges
  frames part 200 -q --range 10:16 --shard 1/3
  equal "$(listing part)" "$manifest a_0011.png a_0014.png"
}

test_after_kill_9_only_missing_frames_are_made() {
  cubes=(skybake bake sky.json --size 16 --frames 120)
  "${cubes[@]}" -qo 'single/s_###'
  # What is there at first comes from other settings, and must be replaced without a mix.
  "${cubes[@]}" -qo 'run/s_###' --time 9 --range 0:59
  for reached in 005 030 055 070; do
    "${cubes[@]}" -qo 'run/s_###' &
    wait_until cmp -s "run/s_$reached/px.png" "single/s_$reached/px.png"
    kill -KILL $! || true
    wait $! 2>/dev/null || true
  done
  for file in run/s_0[6-9]*/*.png; do cmp "$file" "single/${file#run/}"; done
  before=$(snapshot run | grep '^s_0[0-5]')
  expect 0 "and kept" "${cubes[@]}" -o 'run/s_###'
  equal "$(snapshot run | grep '^s_0[0-5]')" "$before"
  diff -r single run
}

test_frames_are_remade_when_anything_that_made_them_changes() {
  "${small[@]}" -qo texture.png
  textured=(--set layers.clouds.type=cloud_plane --set layers.clouds.texture=texture.png)
  frames run 3 -q "${textured[@]}"
  "${small[@]}" -qo texture.png --time 3
  expect 0 "Wrote 3 frames" frames run 3 "${textured[@]}"

  for change in '--fps 24' '--time 1' '--quality draft' '--depth 16' '--set seed=5' '--shutter 1'; do
    frames run 3 -q
    read -ra flags <<<"$change"
    expect 0 "Wrote 3 frames" frames run 3 "${flags[@]}"
  done
  frames run 3 -q
  sed -i '1a // A comment changes no pixel.' sky.json
  rm run/a_0001.png
  : >run/a_0002.png
  expect 0 "Wrote 2 frames" frames run 3
  expect 0 "Wrote 3 frames" frames run 3 --force
  sed -i 's/"radius_deg": 8/"radius_deg": 9/' sky.json
  expect 0 "other settings left them: a_0002.png" frames run 3 --range 0:1
  equal "$(jq -c .files "run/$manifest")" '["a_0000.png","a_0001.png"]'

  frames run 3 -q
  mkdir other && cp "$program" other && echo another build >>other/skybake
  PATH=$PWD/other:$PATH expect 0 "Wrote 3 frames" frames run 3
}

test_a_longer_run_is_named_and_kept() {
  frames run 9 -q
  expect 0 "a_0003.png to a_0008.png (6 files)" frames run 3
  equal "$(jq '.files | length' "run/$manifest")" 3
  expect 0 "and kept 9 frames" frames run 10
  equal "$(jq -c '[(.frames | length), .earlier]' "run/$manifest")" '[10,null]'
}

# interrupt SIGNAL STATUS: sends it to the last background job, which must end within a second.
interrupt() {
  local sent_us=${EPOCHREALTIME/./} status=0
  kill "-$1" $!
  wait $! || status=$?
  equal "$status" "$2"
  ((${EPOCHREALTIME/./} - sent_us < 1000000)) || fail "SIG$1 took over a second"
  equal "$(find . -name '*.tmp')" ""
}
has_staged_a_file() { [[ -n $(find . -name '*.tmp' -size +0) ]]; }

test_ctrl_c_stops_within_a_second() {
  "${small[@]}" -qo 'run/a_####.png' --frames 5000 &
  wait_until test -e run/a_0020.png
  interrupt INT 130
  equal "$manifest $(jq -r '.files | join(" ")' "run/$manifest")" "$(listing run)"
  expect 0 "kept 10 frames" frames run 5000 --range 0:9

  skybake bake sky.json -qo cube --size 2048 &
  wait_until has_staged_a_file
  interrupt TERM 143
  equal "$(listing cube)" ""
}

test_memory_stays_flat() {
  if is_sanitized; then return; fi
  peak_kb() { /usr/bin/time -f %M "${small[@]}" -qo "$1/a_####.png" --frames "$1" 2>&1; }
  peak_kb 1 >/dev/null
  short=$(peak_kb 200)
  long=$(peak_kb 4000)
  # The manifest takes under 2 kB a frame while it is put together.
  ((long - short < 8000)) || fail "$short kB for 200 frames, and $long kB for 4000"
}

run_tests
