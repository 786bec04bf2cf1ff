// The vertex shader of every pass: one triangle that covers the target.
void main() {
  hand_on_uniforms();
  gl_Position = vec4(float(gl_VertexID & 1) * 4.0 - 1.0, float(gl_VertexID & 2) * 2.0 - 1.0, 0.0, 1.0);
}
