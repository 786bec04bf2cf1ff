#!/usr/bin/env bash
# Gives both reports of a suite with awkward names to real readers: an XML parser and Chromium.
set -euo pipefail
skybake=$1
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cat >suite.json <<'SUITE'
{ "cases": [
  { "name": "steady", "preset": "sky.json", "size": "64x36", "set": { "layers.0.zenith": "#204080" } },
  { "name": "<img src=x> & \"it's\" </script>]]> é\u0007", "preset": "sky.json", "size": "64x36" }
] }
SUITE
echo '{ "layers": [{ "type": "gradient", "zenith": "#204080" }] }' >sky.json
"$skybake" check suite.json --update
sed -i 's/#204080/#804020/' sky.json
"$skybake" check suite.json --report report.html --junit junit.xml && exit 1
rm -r suite.goldens skybake-failures # The page must hold all that it needs.

python3 - <<'PYTHON'
import xml.etree.ElementTree as xml
suite = xml.parse("junit.xml").find("testsuite")
assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
steady, awkward = suite.iter("testcase")
assert steady.find("failure") is None
assert awkward.get("name") == "<img src=x> & \"it's\" </script>]]> \xe9\ufffd"
assert awkward.find("failure").get("message").startswith("mean: ")
PYTHON

cp "$here/report_probe.js" .
echo '<script src="report_probe.js"></script>' >>report.html
HOME=$scratch chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
  --dump-dom "file://$scratch/report.html" 2>chromium.log >page.html || cat chromium.log
title=$(grep -o '<title>.*</title>' page.html)
echo "$title"
[[ $title == '<title>all views work</title>' ]]
