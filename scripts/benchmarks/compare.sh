# shellcheck shell=bash disable=SC2154 # scripts/bench sets $root.
# Two 1080p PNGs of one sky, with and without dither, so that no row is the same in both. Then the
# same pair as another program packs it, and a folder of 500 pairs. odiff comes from npm.
command -v npm >/dev/null || "$root/scripts/install-packages" node
npm install --silent --no-audit --no-fund --prefix . odiff-bin@4.5.0 >&2
odiff=$(find node_modules/@odiff -type f -name odiff) # Its binary, without Node's start-up.
skybake render day -q -o a.png
skybake render day -q -o b.png --set display.dither=false
for name in a b; do ffmpeg -v error -i $name.png -pred paeth paeth_$name.png; done

ours=$(measure 21 skybake compare a.png b.png)
report "compare two 1080p PNGs" "$ours" idiff "$(measure 5 idiff -fail 0.1 -warn 0.1 a.png b.png)"
report "compare two 1080p PNGs" "$ours" odiff "$(measure 21 "$odiff" a.png b.png)"
report "the same, saved with zlib and Paeth" "$(measure 21 skybake compare paeth_a.png paeth_b.png)" \
  odiff "$(measure 21 "$odiff" paeth_a.png paeth_b.png)"

mkdir expected actual
for i in {1..500}; do ln a.png "expected/$i.png" && ln b.png "actual/$i.png"; done
report "compare folders of 500 pairs, per pair" "$(measure 1 skybake compare expected actual)" \
  odiff "$(measure 21 "$odiff" a.png b.png)" 500 1
