#!/usr/bin/env bash
# Video, as ffprobe and ffmpeg's decoders see it.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

probe() { ffprobe -v error -count_frames -show_entries "stream=$2" -of csv=p=0 "$1"; }

# The channels of one pixel of the last frame. With accurate rounding, ffmpeg converts by the tags.
pixel() {
  ffmpeg -v error "${@:4}" -i "$1" -sws_flags accurate_rnd+full_chroma_int \
    -vf "format=rgba,crop=1:1:$2:$3" -f rawvideo - | tail -c 4 | od -An -tu1
}

# near TOLERANCE "CODES" "CODES"
near() {
  awk -v most="$1" '{ for (i = 1; i <= 4; ++i) if (($i - $(i + 4)) ^ 2 > most ^ 2) exit 1; exit NF != 8 }' \
    <<<"$2 $3" || fail "$2 is not within $1 of $3"
}

test_every_format_shows_the_typed_colour_at_an_odd_size() {
  # The wrong matrix would move this green by over 10 codes, and so would the wrong range.
  echo '{ "layers": [{ "type": "gradient", "stops": [[-90, "#28c850"], [90, "#28c850"]] }] }' >flat.json
  for format in mp4 webm ogv mov gif; do
    expect 0 "Wrote 5 frames" skybake render flat.json -o "out/a.$format" --size 65x37 --frames 5 --fps 25
    size=65,37
    if [[ $format == mp4 ]]; then size=66,38; fi
    equal "$(probe "out/a.$format" width,height,r_frame_rate)" "$size,25/1"
    equal "$(ffprobe -v error -show_entries format=duration -of csv=p=0 "out/a.$format")" 0.200000
    near 2 "$(pixel "out/a.$format" 64 36)" "40 200 80 255"
  done
  equal "$(listing out)" "a.gif a.mov a.mp4 a.ogv a.webm"
  for format in mp4 webm mov; do
    equal "$(probe "out/a.$format" color_space,color_transfer,color_primaries)" bt709,iec61966-2-1,bt709
  done
}

test_frames_come_in_order_and_quality_counts() {
  clip=(skybake render sky.json --size 160x90 --frames 12 --fps 30000/1001 --set sun.spin_dps=60 -q)
  "${clip[@]}" -o 'a_##.png'
  "${clip[@]}" -o high.mp4 --video-quality high --json >"$out"
  equal "$(jq -c '[.files, (.frames | length)]' "$out")" '[["high.mp4"],12]'
  equal "$(probe high.mp4 r_frame_rate,nb_read_frames)" 30000/1001,12
  worst_db=$(ffmpeg -i high.mp4 -framerate 30000/1001 -i a_%02d.png \
    -lavfi '[0]format=gbrp[a];[1]format=gbrp[b];[a][b]psnr' -f null - 2>&1 | grep -oP 'min:\K\d+')
  ((worst_db >= 38)) || fail "some frame is only $worst_db dB from its PNG"
  "${clip[@]}" -o low.mp4 --video-quality 20
  (($(stat -c %s low.mp4) < $(stat -c %s high.mp4)))
}

test_layers_keep_their_alpha_and_bakes_make_panoramas() {
  sun=(skybake render sky.json --size 64x36 --frames 2 --only sun --set layers.sun.glow=0 -q)
  "${sun[@]}" -o a.mov --depth 16
  "${sun[@]}" -o a.webm
  near 2 "$(pixel a.mov 32 12)" "$(pixel a.webm 32 12 -c:v libvpx-vp9)"
  equal "$(pixel a.mov 32 12 | awk '{ print $4 }') $(pixel a.mov 0 35 | awk '{ print $4 }')" "255 0"

  # shellcheck disable=SC2016 # No shell may see this name.
  name='-i http:$(touch x) %d.mp4'
  skybake bake sky.json --output="$name" --size 16 --frames 2 -q
  equal "$(probe "./$name" width,height)" 64,32
  equal "$(jq -r '.files[0], .settings.format' <"$name.skybake.json")" "$name"$'\nmp4'
}

test_a_missing_or_failing_ffmpeg_leaves_the_earlier_file() {
  mkdir out bin
  echo earlier >out/a.mp4
  clip=("$program" render sky.json -o out/a.mp4 --size 320x180 --frames 20)
  expect 3 "apt install ffmpeg" env PATH="$PWD/bin" "${clip[@]}"

  printf '#!/bin/sh\necho Unknown encoder >&2; exit 1\n' >bin/ffmpeg
  chmod +x bin/ffmpeg
  expect 3 "Unknown encoder" env PATH="$PWD/bin:$PATH" "${clip[@]}"
  # shellcheck disable=SC2016 # For the stand-in to expand.
  printf '#!/bin/bash\nhalf=${*: -1}; cat >"${half#file:}"; kill -KILL $$\n' >bin/ffmpeg
  expect 3 "Killed" env PATH="$PWD/bin:$PATH" "${clip[@]}"
  expect 3 "ffmpeg failed" with_limit -f 2 "${clip[@]}"
  equal "$(listing out) $(<out/a.mp4)" "a.mp4 earlier"
}

run_tests
