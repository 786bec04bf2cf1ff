# shellcheck shell=bash
# A 4096 px PNG panorama to six 1024 px PNG faces. ffmpeg writes them as one strip.
skybake bake day -q -o wide.png
ours=$(measure 7 skybake bake wide.png -o out)
peer=$(measure 3 ffmpeg -i wide.png -vf v360=e:c6x1:w=6144:h=1024 out/strip.png)
report "4096 px panorama to six PNG faces" "$ours" "ffmpeg v360" "$peer"
