# shellcheck shell=bash disable=SC2154 # scripts/bench sets $peers.
# A 1080p PNG sequence of gradient, stars, sun, cloud plane and mountains, at dusk, framed as the
# peer's scene is.
cat >layered.json <<'PRESET'
{
  "sun": { "azimuth_deg": 20, "elevation_deg": 13 },
  "camera": { "pitch_deg": 20, "fov_deg": 59 },
  "layers": [
    { "type": "gradient", "horizon": [0.3, 0.16, 0.12], "zenith": [0.01, 0.02, 0.08] },
    { "type": "stars" }, { "type": "sun" }, { "type": "cloud_plane" }, { "type": "mountains" }
  ]
}
PRESET
ours=$(measure 3 skybake render layered.json -o 'out/sky_####.png' --frames 240)
peer=$(measure 3 povray -D +W1920 +H1080 +KFF6 +Oout/f_.png "$peers/layered.pov")
report "layered 1080p PNG sequence, per frame" "$ours" POV-Ray "$peer" 240 6
# Nothing can be kept from frame to frame.
ours=$(measure 3 skybake render layered.json -o 'out/sky_####.png' --frames 60 \
  --set 'camera.yaw_deg={"keys": [[0, 0], [2, 20]]}')
report "the same with a turning camera" "$ours" POV-Ray "$peer" 60 6
