# shellcheck shell=bash
# From saving a preset with the sun moved until the new picture is there, beside a fresh process.
draft=(--size 960x540 --quality draft)
for preset in day fair-weather; do
  save() { echo "{ \"extends\": \"$preset\", \"sun\": { \"azimuth_deg\": 90, \"elevation_deg\": $1 } }" >sky.json; }
  wait_for_picture() {
    until [[ -e live.png ]]; do kill -0 "$watcher" && sleep 0.005 || return; done
    rm live.png
  }
  save 30
  fresh=$(measure 3 skybake render sky.json -o out/sky.png "${draft[@]}")
  skybake render sky.json -o live.png --watch "${draft[@]}" 2>watch.log &
  watcher=$!
  wait_for_picture
  median_s=$(for elevation in 31 32 33 34 35; do
    start=$EPOCHREALTIME
    save "$elevation"
    wait_for_picture
    echo "$start $EPOCHREALTIME"
  done | awk '{ print $2 - $1 }' | sort -g | sed -n 3p)
  peak_mb=$(awk '/^VmHWM/ { print $2 / 1024 }' "/proc/$watcher/status")
  kill "$watcher"
  report "$preset, a save under --watch, 960x540 draft" "$median_s $peak_mb" "skybake, started again" "$fresh"
done
