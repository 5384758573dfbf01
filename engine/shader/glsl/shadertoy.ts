// Every name here starts with "i" or "diorama", since pasted code often has a `time` or `resolution` of its own.

export const SHADERTOY_INPUTS = [
  "iResolution",
  "iTime",
  "iTimeDelta",
  "iFrame",
  "iFrameRate",
  "iMouse",
  "iDate",
  "iSampleRate",
  "iChannelTime",
  "iChannelResolution",
];

/** Shadertoy's colours are in sRGB already, and its alpha is ignored. */
export const shadertoyHead = /* glsl */ `#define HW_PERFORMANCE 1
uniform sampler2D iChannel0; // @raw @default(black)
uniform sampler2D iChannel1; // @raw @default(black)
uniform sampler2D iChannel2; // @raw @default(black)
uniform sampler2D iChannel3; // @raw @default(black)
uniform vec2 iSize; // @default(512) What iResolution is on a mesh. A post effect or a sky gets the picture's size.
uniform float dioramaTime;
uniform vec2 dioramaResolution;
uniform vec4 dioramaMouse;
in vec2 vUv;
out vec4 dioramaColor;
vec3 iResolution; // In pixels.
float iTime; // In seconds.
float iTimeDelta; // The length of a tick.
int iFrame; // The tick.
float iFrameRate;
vec4 iMouse; // Where the pointer was last dragged, then where it was pressed. z is negative once it is released.
vec4 iDate; // A fixed day, with iTime as its seconds.
float iChannelTime[4];
vec3 iChannelResolution[4]; // In pixels.
float iSampleRate;
vec2 dioramaBegin() {
  bool fillsPicture = gl_FragCoord.z * gl_FragCoord.w > 0.99999;
  iResolution = vec3(fillsPicture ? dioramaResolution : iSize, 1);
  iTime = dioramaTime;
  iFrameRate = 60.0;
  iTimeDelta = 1.0 / iFrameRate;
  iFrame = int(iTime * iFrameRate + 0.5);
  iMouse = dioramaMouse * iResolution.xyxy;
  iDate = vec4(2000, 0, 1, iTime);
  iChannelTime = float[4](iTime, iTime, iTime, iTime);
  iSampleRate = 44100.0;
  return fillsPicture ? gl_FragCoord.xy : vUv * iSize;
}
void dioramaEnd(vec4 image) {
  vec3 c = clamp(image.rgb, 0.0, 1.0);
  dioramaColor = vec4(mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)), 1);
}`;

/** One line. It does little, since the author's macros reach it. */
export function shadertoyMain(code: string): string {
  const sizes = [0, 1, 2, 3].map((at) => `iChannelResolution[${at}] = vec3(textureSize(iChannel${at}, 0), 1);`);
  const start = `${code.includes("iChannelResolution") ? sizes.join("") : ""} vec4 dioramaImage = vec4(0);`;
  return `void main() { ${start} mainImage(dioramaImage, dioramaBegin()); dioramaEnd(dioramaImage); }`;
}
