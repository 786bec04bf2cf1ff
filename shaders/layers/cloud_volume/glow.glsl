// The radiance that air scatters where the decks keep the beam from it.
uniform vec3 u_position_m;
out vec4 out_glow;

void main() {
  out_glow = vec4((0.75 * sky_light(u_position_m, vec3(0, 1, 0)) +
                   0.35 * sky_light(u_position_m, vec3(0, -1, 0))) /
                      PI,
                  1.0);
}
