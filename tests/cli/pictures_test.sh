#!/usr/bin/env bash
# Flags whose effect shows only in the pixels, and pictures that another program has stored.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_palette_and_interlaced_pngs_compare_by_their_pixels() {
  skybake render sky.json -qo sky.png --size 67x37
  ffmpeg -v error -i sky.png -flags +ildct interlaced.png
  ffmpeg -v error -i sky.png -pix_fmt pal8 palette.png
  ffmpeg -v error -i palette.png -pix_fmt rgb24 expanded.png
  # The header's colour type and interlace method.
  equal "$(od -An -tu1 -j25 -N1 palette.png) $(od -An -tu1 -j28 -N1 interlaced.png)" "   3    1"
  expect 0 "" skybake compare sky.png interlaced.png --exact
  expect 0 "" skybake compare expanded.png palette.png --exact
  expect 1 "" skybake compare sky.png palette.png --exact
}

# The sum of a float picture's green, and its largest value.
green_sum_and_peak() {
  ffmpeg -v error -y -i "$1" -f rawvideo -pix_fmt gbrpf32le planes.raw
  od -An -v -tf4 -w4 -N $((64 * 64 * 4)) planes.raw |
    awk '{ sum += $1; if ($1 > peak) peak = $1 } END { print sum, peak }'
}

test_a_shutter_spreads_light_and_keeps_it() {
  echo '{ "sun": { "azimuth_deg": 0, "elevation_deg": 0, "spin_dps": 240, "spin_axis": [0, 1, 0] },
    "camera": { "fov_deg": 24 }, "layers": [{ "type": "sun", "glow": 0, "radius_deg": 1 }] }' >fast.json
  skybake render fast.json -qo sharp.exr --size 64x64
  skybake render fast.json -qo blurred.exr --size 64x64 --shutter 1 --shutter-samples 32
  # A disc 2 degrees wide that sweeps 8 lights a pixel for a quarter of the time.
  echo "$(green_sum_and_peak sharp.exr) $(green_sum_and_peak blurred.exr)" |
    awk '{ exit !(($3 / $1 - 1) ^ 2 < 0.03 ^ 2 && ($4 / $2 - 0.25) ^ 2 < 0.02 ^ 2) }' ||
    fail "sums and peaks: $(green_sum_and_peak sharp.exr), $(green_sum_and_peak blurred.exr)"
}

test_no_moon_leaves_out_the_disc_alone() {
  echo '{ "layers": [{ "type": "gradient", "zenith": "#000010", "horizon": "#102030" },
    { "type": "moon", "radius_deg": 5 }] }' >night.json
  skybake bake night.json -qo with.png --size 16
  skybake bake night.json -qo without.png --size 16 --no-moon
  skybake bake night.json -qo bare.png --size 16 --set layers.moon.enabled=false
  differ with.png without.png
  expect 0 "" skybake compare bare.png without.png --exact
}

run_tests
