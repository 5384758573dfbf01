import { SKINNING } from "./skinning.ts";

/** Lights sit in a fixed number of slots, so that switching one on never recompiles a program. */
export const MAX_LIGHTS = 8;

const lights = /* glsl */ `
uniform vec3 cameraPosition;
uniform int dioramaLightCount;
// Per light: (position, range or 0 for the sun), (direction, cosine of the cone), (colour, cosine of its full part).
uniform vec4 dioramaLights[${MAX_LIGHTS * 3}];
uniform vec3 dioramaAmbient[2];
uniform mat4 dioramaShadowMatrix;
// The light that has the shadow map or -1, a texel in the map, and a texel in metres.
uniform vec3 dioramaShadow;
uniform highp sampler2DShadow dioramaShadowMap;

struct Light { vec3 direction; vec3 color; };

int lightCount() { return dioramaLightCount; }

float shadowAt(vec3 position, vec3 normal) {
  vec3 at = (dioramaShadowMatrix * vec4(position + normal * dioramaShadow.z * 2.0, 1.0)).xyz * 0.5 + 0.5;
  float inside = smoothstep(0.5, 0.47, max(abs(at.x - 0.5), abs(at.y - 0.5)));
  float lit = 0.0;
  for (int i = 0; i < 9; i++) {
    vec2 offset = vec2(i % 3 - 1, i / 3 - 1) * dioramaShadow.y;
    lit += textureLod(dioramaShadowMap, vec3(at.xy + offset, min(at.z, 1.0) - 0.0003), 0.0);
  }
  return mix(1.0, lit / 9.0, inside);
}

// The direction towards a light, and how much of its colour reaches the point.
Light lightAt(int index, vec3 position, vec3 normal) {
  vec4 place = dioramaLights[index * 3], aim = dioramaLights[index * 3 + 1], color = dioramaLights[index * 3 + 2];
  Light light = Light(-aim.xyz, color.rgb);
  if (place.w > 0.0) {
    vec3 offset = place.xyz - position;
    float fade = max(0.0, 1.0 - dot(offset, offset) / (place.w * place.w));
    light.direction = normalize(offset);
    light.color *= fade * fade * smoothstep(aim.w, color.w, dot(-light.direction, aim.xyz));
  }
  if (float(index) == dioramaShadow.x) light.color *= shadowAt(position, normal);
  return light;
}

vec3 ambientLight(vec3 normal) { return mix(dioramaAmbient[0], dioramaAmbient[1], normal.y * 0.5 + 0.5); }

vec3 blinnPhong(vec3 position, vec3 normal, vec3 albedo, vec3 specular, float shininess) {
  vec3 toEye = normalize(cameraPosition - position);
  vec3 color = albedo * ambientLight(normal);
  for (int i = 0; i < lightCount(); i++) {
    Light light = lightAt(i, position, normal);
    float facing = max(dot(normal, light.direction), 0.0);
    float highlight = pow(max(dot(normal, normalize(light.direction + toEye)), 0.0), shininess);
    color += light.color * (albedo * facing + specular * highlight * sign(facing));
  }
  return color;
}`;

const defaultVertex = /* glsl */ `
#include <diorama/skinning>
in vec3 position, normal;
in vec2 uv;
in vec4 color, tangent;
uniform mat4 modelMatrix, viewMatrix, projectionMatrix;
out vec3 vPosition, vNormal, vTangent, vBitangent;
out vec2 vUv;
out vec4 vColor;
void main() {
  mat4 model = modelMatrix * skinMatrix();
  mat3 m = mat3(model);
  // The cofactors turn normals rightly under uneven scale, at a fraction of the cost of an inverse.
  mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  float mirror = dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
  vPosition = (model * vec4(morphed(position), 1.0)).xyz;
  vNormal = normalize(cofactors * morphedNormal(normal)) * mirror;
  vTangent = m * tangent.xyz;
  vTangent /= max(length(vTangent), 1e-9);
  vBitangent = cross(vNormal, vTangent) * tangent.w * mirror;
  vUv = uv;
  vColor = color;
  gl_Position = projectionMatrix * (viewMatrix * vec4(vPosition, 1.0));
}`;

export const DEFAULT_VERTEX = "<diorama/vertex>";

/** What `#include <diorama/…>` can name. */
export const ENGINE_INCLUDES: Readonly<Record<string, string>> = {
  "<diorama/lights>": lights,
  "<diorama/skinning>": SKINNING,
  [DEFAULT_VERTEX]: defaultVertex,
};
