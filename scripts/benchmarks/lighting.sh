# shellcheck shell=bash disable=SC2154 # scripts/bench sets $peers.
# From Blender's 2k panorama to a 256 px sky cube, its specular chain and its harmonics, in
# containers. skybake writes an irradiance cube as well.
blender -b --factory-startup -P "$peers/blender_sky.py" -- panorama "$PWD/source" 2048 >log
ours=$(measure 7 skybake bake source/sky.hdr -o out --size 256 --target filament --layout faces --format ktx2 --ibl)
peer=$(measure 3 cmgen --quiet --format=ktx --size=256 --deploy=out source/sky.hdr)
report "lighting at 256 px from a 2k panorama" "$ours" cmgen "$peer"
