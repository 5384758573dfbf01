/** The linker puts this before every fragment stage, and passes the stage's colour through `dioramaEncode`. */
export const OUTPUT = /* glsl */ `
uniform vec3 dioramaOutput;
vec4 dioramaEncode(vec4 color) {
  vec3 c = max(color.rgb, 0.0);
  if (dioramaOutput.x > 0.0) {
    c *= dioramaOutput.y;
    float peak = max(c.r, max(c.g, c.b)), over = max(peak - 0.7, 0.0), eased = peak - over + 0.3 * over / (over + 0.3);
    if (dioramaOutput.x == 2.0) c = mix(c * eased / max(peak, 1e-6), vec3(eased), 1.0 - 1.0 / (1.0 + 0.2 * (peak - eased)));
    if (dioramaOutput.x == 3.0) c = c * (c + 0.03) / (c * (c + 0.35) + 0.42);
  }
  if (dioramaOutput.z == 0.0) c = mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
  return vec4(c, clamp(color.a, 0.0, 1.0));
}`;
