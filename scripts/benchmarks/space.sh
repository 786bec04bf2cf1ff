# shellcheck shell=bash
# Six 1024 px PNG faces of the costliest space presets, which should take no longer than a deck of
# cumulus.
echo '{ "layers": [{ "type": "atmosphere" }, { "type": "sun" }, { "type": "cloud_volume" }] }' >cumulus.json
cumulus=$(measure 3 skybake bake cumulus.json -o out --size 1024)
for preset in deep-nebula violet-nebula high-orbit; do
  ours=$(measure 3 skybake bake "$preset" -o out --size 1024)
  report "$preset, six 1024 px PNG faces" "$ours" "our cumulus" "$cumulus"
done
