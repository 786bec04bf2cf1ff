# shellcheck shell=bash disable=SC2154 # scripts/bench sets $peers.
# Six 1024 px PNG faces of a physical sky with its sun, as high as the peer's.
cat >physical.json <<'PRESET'
{
  "sun": { "azimuth_deg": 0, "elevation_deg": 35 },
  "layers": [{ "type": "atmosphere" }, { "type": "sun" }]
}
PRESET
ours=$(measure 5 skybake bake physical.json -o out --size 1024)
peer=$(measure 1 blender -b --factory-startup -P "$peers/blender_sky.py" -- cube "$PWD/out" 1024)
report "physical sky, six 1024 px PNG faces" "$ours" "Blender Nishita" "$peer"
