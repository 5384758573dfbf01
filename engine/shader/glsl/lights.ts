import {
  MAX_LIGHTS,
  ROUGHEST_SKY_LEVEL,
  SHADOW_NEAR,
  SHADOW_SIZE,
  SHADOW_TILES_ACROSS,
  WIDEST_SHADOW,
} from "../light-limits.ts";

export const sky = /* glsl */ `
// The square roots of the colours above, around and below, which blend more evenly than linear light does.
uniform vec3 dioramaGradient[3];

// The environment's gradient in a direction.
vec3 skyGradient(vec3 direction) {
  float level = 1.0 - abs(direction.y);
  level *= level;
  vec3 root = mix(direction.y > 0.0 ? dioramaGradient[0] : dioramaGradient[2], dioramaGradient[1], level * level);
  return root * root;
}`;

export const lights = /* glsl */ `
uniform vec3 cameraPosition;
uniform int dioramaLightCount;
// Per light: (position, range or 0 for a sun), (direction, cosine of the cone), (diffuse, cosine of its full part),
// (specular, first shadow tile or -1).
uniform vec4 dioramaLights[${MAX_LIGHTS * 4}];
// From below, from above, and from the lights' own ambient colours.
uniform vec3 dioramaAmbient[3];
// The strength of the sky's light, and 1 if it comes from dioramaSkyMap.
uniform vec2 dioramaSky;
uniform samplerCube dioramaSkyMap;
uniform mat4 dioramaShadowMatrix;
// The sun's share of the map's width, and one of its texels in metres.
uniform vec2 dioramaShadow;
uniform highp sampler2DShadow dioramaShadowMap;

// The direction is towards the light. The shadow is 0 in full shade, and 1 in none.
struct Light { vec3 direction; vec3 color; vec3 specular; float shadow; };

// How many lights reach the view. Directional ones come first.
int lightCount() { return dioramaLightCount; }
bool dioramaHasSun() { return dioramaLightCount > 0 && dioramaLights[0].w == 0.0; }
// Towards the first directional light.
vec3 sunDirection() { return dioramaHasSun() ? -dioramaLights[1].xyz : vec3(0, 1, 0); }
// Of the first directional light, with its intensity.
vec3 sunColor() { return dioramaHasSun() ? dioramaLights[2].rgb : vec3(0); }

float dioramaShadowAt(vec4 place, vec4 aim, float tile, vec3 position, vec3 normal) {
  const float size = ${SHADOW_SIZE}.0, across = ${SHADOW_TILES_ACROSS}.0, near = ${SHADOW_NEAR};
  vec3 at;
  float inside = 1.0;
  if (place.w == 0.0) {
    at = (dioramaShadowMatrix * vec4(position + normal * dioramaShadow.y * 2.0, 1)).xyz * 0.5 + 0.5;
    inside -= smoothstep(0.47, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)));
    at.z -= 0.0003;
  } else {
    // A tile is a little wider than its face or cone, so that filtering stays inside it.
    float cosine = max(aim.w, ${WIDEST_SHADOW});
    float spread = 1.02 * (aim.w < -1.0 ? 1.0 : sqrt(1.0 - cosine * cosine) / cosine);
    vec3 ray = position - place.xyz, ahead = aim.xyz;
    ray += normal * length(ray) * spread * 4.0 * across / size;
    if (aim.w < -1.0) {
      vec3 reach = abs(ray);
      ahead = reach.x >= max(reach.y, reach.z) ? vec3(1, 0, 0) : reach.y >= reach.z ? vec3(0, 1, 0) : vec3(0, 0, 1);
      tile += dot(ahead, vec3(0, 2, 4) + step(ray, vec3(0)));
      ahead *= sign(ray);
    }
    vec3 right = normalize(cross(ahead, abs(ahead.y) > 0.99 ? vec3(0, 0, 1) : vec3(0, 1, 0)));
    float depth = max(dot(ray, ahead) * 0.998, near);
    vec2 within = clamp(vec2(dot(ray, right), dot(ray, cross(right, ahead))) / (depth * spread), -0.99, 0.99);
    at.xy = (within * 0.5 + 0.5 + vec2(across + mod(tile, across), floor(tile / across))) / across;
    at.z = place.w * (depth - near) / (depth * (place.w - near));
  }
  // A box three texels wide covers four each way, and one filtered tap weighs two of them.
  vec2 texel = floor(at.xy * size - 0.5), past = at.xy * size - 0.5 - texel;
  vec4 weights = vec4(2.0 - past, 1.0 + past);
  vec4 taps = (texel.xyxy + vec4(-0.5, -0.5, 1.5, 1.5) + vec4(1, 1, past) / weights) * vec2(dioramaShadow.x, 1).xyxy / size;
  float z = min(at.z, 1.0);
  float lit = weights.x * weights.y * textureLod(dioramaShadowMap, vec3(taps.xy, z), 0.0)
    + weights.z * weights.y * textureLod(dioramaShadowMap, vec3(taps.zy, z), 0.0)
    + weights.x * weights.w * textureLod(dioramaShadowMap, vec3(taps.xw, z), 0.0)
    + weights.z * weights.w * textureLod(dioramaShadowMap, vec3(taps.zw, z), 0.0);
  return mix(1.0, lit / 9.0, inside);
}

// The direction towards a light, and how much of it reaches the point. The colours include the shadow.
Light lightAt(int index, vec3 position, vec3 normal) {
  vec4 place = dioramaLights[index * 4], aim = dioramaLights[index * 4 + 1];
  vec4 color = dioramaLights[index * 4 + 2], specular = dioramaLights[index * 4 + 3];
  vec3 direction = -aim.xyz;
  float reach = 1.0, shadow = 1.0;
  if (place.w > 0.0) {
    vec3 offset = place.xyz - position;
    float fade = max(0.0, 1.0 - dot(offset, offset) / (place.w * place.w));
    direction = normalize(offset);
    reach = fade * fade * smoothstep(aim.w, color.w, dot(-direction, aim.xyz));
  }
#ifndef DIORAMA_UNSHADOWED
  if (specular.w >= 0.0 && reach > 0.0) shadow = dioramaShadowAt(place, aim, specular.w, position, normal);
#endif
  return Light(direction, color.rgb * reach * shadow, specular.rgb * reach * shadow, shadow);
}

// What the sky and the lights' ambient colours give a surface that faces this way.
vec3 ambientLight(vec3 normal) {
  vec3 sky = mix(dioramaAmbient[0], dioramaAmbient[1], normal.y * 0.5 + 0.5);
#ifndef DIORAMA_UNSHADOWED
  if (dioramaSky.y > 0.0) sky = textureLod(dioramaSkyMap, normal, ${ROUGHEST_SKY_LEVEL}.0).rgb;
#endif
  return sky * dioramaSky.x + dioramaAmbient[2];
}

// The default shading: ambient, diffuse and specular light from every light, with shadows.
vec3 blinnPhong(vec3 position, vec3 normal, vec3 albedo, vec3 specular, float shininess) {
  vec3 toEye = normalize(cameraPosition - position);
  vec3 color = albedo * ambientLight(normal);
  for (int i = 0; i < lightCount(); i++) {
    Light light = lightAt(i, position, normal);
    float facing = max(dot(normal, light.direction), 0.0);
    float highlight = pow(max(dot(normal, normalize(light.direction + toEye)), 0.0), shininess);
    color += light.color * albedo * facing + light.specular * specular * highlight * sign(facing);
  }
  return color;
}`;

export const pbr = /* glsl */ `
#include <diorama/lights>
#include <diorama/sky>

// What a mirror of this roughness shows of the sky.
vec3 skyReflection(vec3 direction, float roughness) {
  vec3 sharp = dioramaSky.y > 0.0
    ? textureLod(dioramaSkyMap, direction, roughness * ${ROUGHEST_SKY_LEVEL}.0).rgb
    : mix(skyGradient(direction), mix(dioramaAmbient[0], dioramaAmbient[1], direction.y * 0.5 + 0.5), roughness);
  return sharp * dioramaSky.x + dioramaAmbient[2];
}

// GGX with Smith masking and Schlick's Fresnel. A light of intensity 1 shows a white surface that faces it as white.
vec3 pbr(vec3 position, vec3 normal, vec3 albedo, float metallic, float roughness, float occlusion) {
  roughness = clamp(roughness, 0.05, 1.0);
  vec3 toEye = normalize(cameraPosition - position);
  vec3 diffuse = albedo * (1.0 - metallic), headOn = mix(vec3(0.04), albedo, metallic);
  float seen = clamp(dot(normal, toEye), 1e-4, 1.0), width = roughness * roughness, width2 = width * width;
  vec3 grazing = max(vec3(1.0 - roughness), headOn);
  vec3 mirrored = mix(headOn, grazing, pow(1.0 - seen, 5.0));
  vec3 color = diffuse * (1.0 - mirrored) * ambientLight(normal);
  color += mirrored * skyReflection(normalize(mix(reflect(-toEye, normal), normal, width2)), roughness);
  color *= occlusion;
  for (int i = 0; i < lightCount(); i++) {
    Light light = lightAt(i, position, normal);
    vec3 between = normalize(light.direction + toEye);
    float facing = max(dot(normal, light.direction), 0.0), aligned = clamp(dot(normal, between), 0.0, 1.0);
    float spread = aligned * aligned * (width2 - 1.0) + 1.0;
    float visible = 0.5 / mix(2.0 * facing * seen, facing + seen, width);
    vec3 fresnel = mix(headOn, vec3(1), pow(clamp(1.0 - dot(toEye, between), 0.0, 1.0), 5.0));
    color += facing * (light.color * diffuse + light.specular * fresnel * visible * width2 / (spread * spread));
  }
  return color;
}`;

export const fog = /* glsl */ `
uniform vec3 cameraPosition;
// The colour and density, then the distance at which it starts.
uniform vec4 dioramaFog;
uniform float dioramaFogStart;

// From 0 in clear air to 1 where nothing shows.
float fogAmount(vec3 position) {
  return 1.0 - exp(-dioramaFog.w * max(distance(position, cameraPosition) - dioramaFogStart, 0.0));
}

// The colour as seen through the environment's fog.
vec3 applyFog(vec3 color, vec3 position) {
  if (dioramaFog.w > 0.0) color = mix(color, dioramaFog.rgb, fogAmount(position));
  return color;
}`;
