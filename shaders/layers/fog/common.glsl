const float FOG_MAP_TEXELS = 512.0;
