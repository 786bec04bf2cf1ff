// Puts beside each height its slope per unit of uv, and how far it stands above its surroundings.
uniform sampler2D u_heights;
out vec4 out_relief;

float height_at(vec2 offset) {
  return textureLod(u_heights, (gl_FragCoord.xy + offset) / vec2(textureSize(u_heights, 0)), 0.0).r;
}

void main() {
  vec2 rise = vec2(height_at(vec2(1, 0)) - height_at(vec2(-1, 0)),
                   height_at(vec2(0, 1)) - height_at(vec2(0, -1)));
  float around = height_at(vec2(5, 2)) + height_at(vec2(-5, -2)) + height_at(vec2(-2, 5)) +
                 height_at(vec2(2, -5));
  float height = height_at(vec2(0));
  out_relief = vec4(height, rise * 0.5 * vec2(textureSize(u_heights, 0)), 12.0 * (height - 0.25 * around));
}
