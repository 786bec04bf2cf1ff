// The vertex shader of every pass: one triangle that covers the target.
uniform vec2 u_extent;  // Of what is drawn, in texels.
// As gl_FragCoord.xy but for rounding. llvmpipe pays for that with two uniform loads a pixel.
noperspective out vec2 v_texel;

void main() {
  hand_on_uniforms();
  vec2 corner = vec2((gl_VertexID & 1) * 2, gl_VertexID & 2);
  v_texel = corner * u_extent;
  gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
