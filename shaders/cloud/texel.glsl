// Where the texel lies that a pass of bake_plain() fills, from 0 to 1.
uniform vec3 u_texels;
uniform int u_slice;

vec3 texel_uvw() { return vec3(gl_FragCoord.xy, float(u_slice) + 0.5) / u_texels; }
