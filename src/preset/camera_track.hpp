#pragma once

#include "fields/json.hpp"

namespace skybake {

/// Replaces `camera.track` by a track for each of the camera's fields that its file has columns
/// for. Call it after each merge, so that later files and `--set` can replace those fields.
void expand_camera_track(Json& preset, Problems& problems);

}  // namespace skybake
