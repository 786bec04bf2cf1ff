# shellcheck shell=bash
# The default block's share of a slow 720p fly-by, with and without impostors: the time of the
# sequence, less that of the same sequence with no block.
cat >fly-by.json <<'PRESET'
{
  "camera": {
    "pitch_deg": 14, "fov_deg": 45,
    "position_m": { "keys": [[0, [-200, 2, 0]], [4, [200, 2, 0]]] }
  },
  "layers": [{ "type": "gradient" }, { "type": "sun" }, { "type": "cloud_block", "name": "block" }]
}
PRESET
frames=120
fly_by() {
  measure 1 skybake render fly-by.json -o 'out/sky_####.png' --size 1280x720 --frames $frames --set "layers.block.$1"
}
empty=$(fly_by enabled=false)
share() { echo "$(fly_by "$1") $empty" | awk '{ print $1 - $3, $2 }'; }
report "a block's share of a fly-by with impostors, per frame" "$(share impostors=true)" \
  "marched directly" "$(share impostors=false)" $frames $frames
