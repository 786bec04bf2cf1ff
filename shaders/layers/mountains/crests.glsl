// Each range's crest, as a tangent of elevation, and its slope along the horizon.
uniform sampler2DArray u_skyline;
uniform int u_slice;
out vec4 out_crest;

float crest_at(int offset) {
  ivec3 size = textureSize(u_skyline, 0);
  int column = (int(gl_FragCoord.x) + offset + size.x) % size.x;
  return texelFetch(u_skyline, ivec3(column, size.y - 1, u_slice), 0).r;
}

void main() {
  float step_rad = TAU / float(textureSize(u_skyline, 0).x);
  out_crest = vec4(crest_at(0), (crest_at(1) - crest_at(-1)) / (2.0 * step_rad), 0.0, 0.0);
}
