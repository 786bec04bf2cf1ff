# shellcheck shell=bash disable=SC2154 # scripts/bench sets $peers.
# Cumulus under a physical sky, framed and lit as the peer's scene is. The peer draws a sixteenth
# of a 1080p frame, so its time is scaled by the pixels.
cat >clouds.json <<'PRESET'
{
  "sun": { "azimuth_deg": 0, "elevation_deg": 35 },
  "camera": { "yaw_deg": 270, "pitch_deg": 25, "fov_deg": 59 },
  "layers": [{ "type": "atmosphere" }, { "type": "sun" }, { "type": "cloud_volume", "coverage": 0.45 }]
}
PRESET
frame=$(measure 7 skybake render clouds.json -o out/clouds.png)
cube=$(measure 3 skybake bake clouds.json -o out --size 1024)
peer=$(measure 3 blender -b --factory-startup -P "$peers/blender_sky.py" -- clouds "$PWD/out" 480)
report "volumetric clouds, one 1080p PNG" "$frame" "Blender Cycles" "$peer" 1 0.0625
report "volumetric clouds, six 1024 px PNG faces" "$cube" "Blender Cycles" "$peer" 1 0.0206
