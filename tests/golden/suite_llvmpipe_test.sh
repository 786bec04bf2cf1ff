#!/usr/bin/env bash
# The project's own goldens, on the driver that drew them.
set -euo pipefail
LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe "$1" check "$(dirname "$0")/../../golden/suite.json" \
  --device llvmpipe --out golden-llvmpipe --report golden-llvmpipe/report.html
