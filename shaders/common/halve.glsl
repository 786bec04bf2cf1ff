// One mip level from the one before. SAMPLER is the texture's type, and AT where to read it.
uniform SAMPLER u_texture;
uniform vec3 u_size;
uniform int u_slice;
out vec4 out_mean;

void main() {
  vec3 uvw = vec3(gl_FragCoord.xy, float(u_slice) + 0.5) / u_size;
  out_mean = textureLod(u_texture, AT, 0.0);
}
