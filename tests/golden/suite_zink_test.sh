#!/usr/bin/env bash
# The same goldens through Vulkan. Naming the device makes a missing zink an error.
set -euo pipefail
leaks=$(dirname "$0")/zink_leaks.txt
export LSAN_OPTIONS="suppressions='$leaks'" # Read only under sanitizers.
LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=zink "$1" check "$(dirname "$0")/../../golden/suite.json" \
  --device zink --out golden-zink --report golden-zink/report.html
