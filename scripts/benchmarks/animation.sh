# shellcheck shell=bash
# What a loop and a video cost, each beside skybake's own plainer way to the same frames.
for preset in day fair-weather; do
  frames=$([[ $preset == day ]] && echo 120 || echo 8)
  job=(skybake render "$preset" -o 'out/sky_####.png' --frames "$frames" --time 2)
  ours=$(measure 3 "${job[@]}" --set loop_s=8)
  plain=$(measure 3 "${job[@]}")
  report "$preset as a loop, 1080p PNG, per frame" "$ours" "skybake, no loop" "$plain" "$frames" "$frames"
done

# The same encoder settings as skybake gives ffmpeg.
ours=$(measure 3 skybake render day -o out/sky.mp4 --frames 120)
two_steps=$(measure 3 bash -c "skybake render day -o 'out/sky_####.png' --frames 120 &&
  ffmpeg -nostdin -framerate 30 -i out/sky_%04d.png -pix_fmt yuv420p -c:v libx264 -preset faster \
    -crf 16 -aq-mode 3 out/sky.mp4")
report "1080p mp4, per frame" "$ours" "skybake to PNG, then ffmpeg" "$two_steps" 120 120

# For the manual's estimate of a farm: the difference is the cost of starting.
one=$(measure 3 skybake render day -o 'out/sky_####.png' --frames 1)
many=$(measure 3 skybake render day -o 'out/sky_####.png' --frames 120)
report "day, 1080p PNG, per frame of 120" "$many" "skybake, one frame alone" "$one" 120 1
