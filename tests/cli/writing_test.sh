#!/usr/bin/env bash
# What render and bake write, what they refuse, and how they meet faults of the file system.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

render() { skybake render sky.json --size 32x18 "$@"; }
bake() { skybake bake sky.json --size 8 "$@"; }
faces='nx.png ny.png nz.png px.png py.png pz.png'

test_bad_flags_name_their_cause_and_write_nothing() {
  local cause flags
  while IFS='|' read -r cause flags; do
    read -ra flags <<<"$flags"
    expect 2 "$cause" skybake render sky.json "${flags[@]}"
  done <<'CASES'
--output|--size 8x8
--size 0x8|-o a.png --size 0x8
16384|-o a.png --size 16385x8
--size 8x|-o a.png --size 8x
--size 8x8x8|-o a.png --size 8x8x8
--time nan|-o a.png --time nan
--time 1,5|-o a.png --time 1,5
standard|-o a.png --quality standart
--depth 12|-o a.png --depth 12
nits|-o a.exr --units nit
a.bmp|-o a.bmp
--frames 0|-o a_####.png --frames 0
--frames 2.5|-o a_####.png --frames 2.5
1000000|-o a_####.png --frames 99999999999
--fps 0|-o a_####.png --frames 2 --fps 0
--fps 30/0|-o a_####.png --frames 2 --fps 30/0
a_####.png|-o a.png --frames 2
.mov, .gif). Try -o 'a_####.png'|-o a.mkv --frames 2
--output|-o a.png -o b.png
Add --frames|-o a_####.png
Add --frames|-o a.mp4
Add --frames|-o a.png --range 0:1
numbered 0 to 9|-o a_####.png --frames 10 --range 5:10
--range 5:4|-o a_####.png --frames 10 --range 5:4
--shard 4/4|-o a_####.png --frames 10 --shard 4/4
no loop_s|-o a_####.png --frames loop
--fps 29.7029703 or --set loop_s=1|-o a_####.png --frames loop --set loop_s=1.01 --set sun.spin_dps=0
is 0.5|-o a.png --shutter 180
needs --shutter|-o a.png --shutter-samples 4
is no video|-o a.png --video-quality 50
shards|-o a.mp4 --frames 4 --shard 0/2
need alpha|-o a.mp4 --frames 4 --only sun
Lower --fps|-o a.gif --frames 4 --fps 60
PATH=FROM:TO:COUNT|-o a.png --sweep seed=1:4
8-bit|-o a.exr --sweep seed=1:4:4
--sweep sun.elevation_deg=0:200:3: 100 is|-o a.png --sweep sun.elevation_deg=0:200:3
--target|-o a.png --target unity
CASES
  expect 2 "is empty" skybake bake sky.json -o ''
  equal "$(listing .)" sky.json
}

test_json_is_the_saved_manifest() {
  expect 0 "Wrote deep/er" bake -o deep/er --json
  equal "$(listing deep/er)" "$faces skybake-manifest.json"
  cmp "$out" deep/er/skybake-manifest.json
  equal "$(jq -r '.files | sort | join(" ")' "$out")" "$faces"
  equal "$(jq '.sun.elevation_deg | round' "$out")" 10

  bake -qo "$PWD/pano/sky.exr" --json >"$out" 2>"$err"
  equal "$(<"$err")" ""
  cmp "$out" pano/sky.exr.skybake.json
  equal "$(jq -c .files "$out")" '["sky.exr"]'

  equal "$(render -qo still/a.png --json | jq -c .files)" '["a.png"]'
  equal "$(listing still)" a.png
}

test_only_our_own_faces_are_replaced() {
  bake -qo cube
  cp cube/px.png first.png
  bake -qo cube --format tga
  bake -qo cube --set display.exposure_ev=-1
  differ first.png cube/px.png
  equal "$(jq -r '.files | sort | join(" ")' cube/skybake-manifest.json)" "$faces"

  echo painted over >>cube/nz.png
  before=$(snapshot cube)
  expect 2 "cube/nz.png: this file has changed" bake -o cube
  equal "$(snapshot cube)" "$before"
  bake -qo cube --force
  cmp first.png cube/px.png

  mkdir theirs
  echo precious | tee theirs/py.png theirs/a_0001.png >theirs/named.png
  before=$(snapshot theirs)
  expect 2 "--force" bake -o theirs
  expect 2 "a_0001.png" render -o 'theirs/a_####.png' --frames 3
  equal "$(snapshot theirs)" "$before"
  render -qo theirs/named.png
  differ theirs/py.png theirs/named.png
}

test_what_an_earlier_bake_left_is_named() {
  bake -qo cube --preview
  expect 0 "preview.html" bake -qo cube --set sun.elevation_deg=3
  expect 0 "" bake -qo cube --preview
  equal "$(<"$err")" ""
}

test_a_link_is_written_through() {
  render -qo plain.png
  mkdir store
  ln -s store/inner.png link.png
  ln -s sky.png store/inner.png
  render -qo link.png --time 5 # Its file does not exist yet.
  differ plain.png store/sky.png
  render -qo link.png
  [[ -L link.png && -L store/inner.png ]]
  cmp plain.png store/sky.png
}

test_the_last_of_a_repeated_flag_wins() {
  render -qo twice.png --size 16x9
  skybake render sky.json -qo once.png --size 16x9
  cmp once.png twice.png
}

test_a_damaged_manifest_owns_nothing() {
  bake -qo cube
  cp cube/skybake-manifest.json whole.json
  for damage in '' '{"files": ["px.png"], "checksums": 7}' '{"checksums": []}' \
    "$(head -c 300 whole.json)" "$(printf '[%.0s' {1..100000})"; do
    echo "$damage" >cube/skybake-manifest.json
    expect 2 "no record" bake -o cube
  done
  jq -Sc . whole.json | sed 's/^/\xef\xbb\xbf/; s/$/\r/' >cube/skybake-manifest.json
  bake -qo cube
}

test_an_input_is_never_overwritten() {
  render -qo t_1.png
  cp t_1.png kept.png
  ln -s . here
  textured=(--set layers.clouds.type=cloud_plane --set layers.clouds.texture=t_1.png --force)
  for output in t_1.png here/t_1.png new/../t_1.png; do
    expect 2 "is an input" render -o "$output" "${textured[@]}"
  done
  expect 2 "is an input" render -o 't_#.png' --frames 2 "${textured[@]}"
  expect 2 "is an input" render -o t_1.png --sweep seed=1:2:2 "${textured[@]}"
  cp sky.json a.png.skybake.json
  expect 2 "is an input" skybake bake a.png.skybake.json -o a.png --force
  expect 2 "is an input" skybake compare t_1.png kept.png --diff new/../t_1.png
  expect 2 "extension .html" skybake compare t_1.png kept.png --report sky.json
  expect 2 "extension .xml" skybake compare t_1.png kept.png --junit sky.json
  cmp t_1.png kept.png
}

test_a_folder_that_cannot_be_written() {
  bake -qo cube
  before=$(snapshot cube)
  chmod a-w cube
  as_user=("$program")
  if ((EUID == 0)); then
    chmod a+rx "$scratch" && cp "$program" .
    as_user=(setpriv --reuid 65534 --regid 65534 --clear-groups ./skybake)
  fi
  expect 3 "Permission denied" "${as_user[@]}" bake day -o cube
  expect 3 "Permission denied" "${as_user[@]}" render day -o 'cube/new/a_####.png' --frames 2
  equal "$(snapshot cube)" "$before"
  expect 3 "sky.json is not a folder" bake -o sky.json/cube
  mkdir taken.png
  expect 3 "a folder has that name" render -o taken.png
  expect 3 "too long" render -o "$(printf 'n%.0s' {1..300}).png"
}

test_a_full_disk_leaves_earlier_output() {
  bake -qo cube
  before=$(snapshot cube)
  expect 3 "free space" with_limit -f 8 skybake bake sky.json -o cube --size 256
  equal "$(snapshot cube)" "$before"

  # The sky is black until frame 3, so the first frames are small.
  dawn=(render sky.json -o 'frames/a_#.png' --frames 6 --size 320x180
    --set 'layers.gradient.opacity={"keys": [[0, 0], [0.09, 1]], "ease": "step"}'
    --set layers.sun.enabled=false)
  expect 3 "free space" with_limit -f 8 skybake "${dawn[@]}"
  equal "$(listing frames)" 'a_#.png.skybake.json a_0.png a_1.png a_2.png'
  expect 0 "kept 3 frames" skybake "${dawn[@]}"
}

test_closed_pipes() {
  exec {gone}> >(true)
  wait $!
  status=0
  render -o a.png --json 1>&"$gone" 2>"$err" || status=$?
  equal "$status" 3
  grep -q "standard output" "$err"
  render -o b.png 2>&"$gone"
  render -o c.png <&- >&- 2>&-
  cmp a.png b.png
  cmp a.png c.png
  bake -qo open
  bake -o closed <&- >&- 2>&-
  diff -r open closed
}

test_no_home_and_a_decimal_comma() {
  flags=(--size 8 --time 1.5 --set sun.elevation_deg=20.25 --quiet)
  skybake bake sky.json -o plain "${flags[@]}"
  env -i HOME=/proc/none "$program" bake sky.json -o homeless "${flags[@]}"
  diff -r plain homeless

  localedef -i de_DE -f ISO-8859-1 ./de_DE
  german=(env LOCPATH="$PWD" LC_ALL=de_DE)
  equal "$("${german[@]}" locale decimal_point)" ,
  "${german[@]}" skybake bake sky.json -o german "${flags[@]}"
  diff -r plain german
}

test_odd_names() {
  # shellcheck disable=SC2016 # The name is to hold what a shell would expand.
  for name in 'two words' 'Himmel über 空' '-dash' '100%d {} "$(x)" C#' $'new\nline' $'latin\xe9'; do
    cp sky.json "./$name.json"
    run=(skybake render "./$name.json" --size 32x18 --frames 2 --output="$name/$name.##.png")
    expect 0 "" "${run[@]}"
    [[ -f $name/$name.01.png ]]
    equal "$(jq '.files | length' <"$name/$name.##.png.skybake.json")" 2
    expect 0 "kept 2 frames" "${run[@]}"
  done
  render -qo 'take#1.png'
  [[ -f take#1.png ]]
}

test_two_bakes_at_once_never_mix() {
  bake -qo dim --set display.exposure_ev=-2
  bake -qo bright
  for _ in 1 2 3; do
    bake -qo both --set display.exposure_ev=-2 &
    bake -qo both
    wait $!
    diff -rq both dim >/dev/null || diff -r both bright
  done
}

test_what_cannot_fit_is_refused_at_once() {
  is_sanitized ||
    expect 2 "GB of memory" with_limit -v 1500000 skybake bake sky.json -o big.png --depth 16 --size 16384x16384
  expect 2 "16384" skybake bake sky.json -o big.png --size 8192
  equal "$(listing .)" sky.json
}

test_a_terminal_gets_a_bar() {
  script -qec "skybake render sky.json --size 32x18 -o 'a_##.png' --frames 9" /dev/null >"$out"
  grep -q $'\r\[ *\] *0%  0/9 frames' "$out"
  expect 0 "" render -o 'b_##.png' --frames 9
  [[ $(<"$err") != *$'\r'* ]]
}

run_tests
