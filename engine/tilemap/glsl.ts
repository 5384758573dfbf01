// A chunk of tiles is one quad, and each pixel looks up its own cell. With no edges between tiles, none can part.

import { FINISH, PRECISION } from "../shader/glsl/quads.ts";
import { FIRST_TERRAIN, MAX_TERRAINS } from "./row.ts";

/** Texels along a chunk's side. */
export const CHUNK_TEXELS = 256;
/** The cells of its neighbours that a chunk repeats, for terrains and for samples that fall just outside. */
export const BORDER = 2;
export const CHUNK_CELLS = CHUNK_TEXELS - BORDER * 2;

export const TILE_VERTEX = /* glsl */ `${PRECISION}
uniform mat4 toClip;
uniform vec4 area;
uniform vec2 origin, snap;
out vec2 vCell;
void main() {
  vec2 cell = vec2((gl_VertexID & 1) == 0 ? area.x : area.z, (gl_VertexID & 2) == 0 ? area.y : area.w);
  vCell = cell - origin;
  gl_Position = toClip * vec4(cell, 0, 1);
  vec2 pixel = (toClip[3].xy + 1.0) * snap;
  if (snap.x > 0.0) gl_Position.xy += (floor(pixel + 0.51) - pixel) / snap;
}`;

export const TILE_FRAGMENT = /* glsl */ `${PRECISION}${FINISH}
uniform highp usampler2D cells;
uniform sampler2D tileset;
// A terrain's first frame, or -1 if the tileset has none of its name; its block's side; its frame of inner corners.
uniform ivec3 terrains[${MAX_TERRAINS}];
uniform vec4 firstFrame, tint;
uniform vec2 stride;
uniform int columns, frameCount, slot;
in vec2 vCell;
int cellAt(ivec2 at) { return int(texelFetch(cells, clamp(at, 0, ${CHUNK_TEXELS - 1}), 0).r); }
// Each quarter of a cell chooses for itself, so ten frames make all 47 shapes.
int terrainFrame(int cell, ivec2 at, ivec2 quarter) {
  ivec3 terrain = terrains[cell - ${FIRST_TERRAIN}];
  ivec2 sideways = ivec2(quarter.x, 0), upright = ivec2(0, quarter.y);
  bvec2 near = bvec2(cellAt(at + sideways) == cell, cellAt(at + upright) == cell);
  bvec2 far = bvec2(cellAt(at - sideways) == cell, cellAt(at - upright) == cell);
  if (terrain.x < 0) return -1;
  if (all(near) && terrain.z >= 0 && cellAt(at + quarter) != cell) return terrain.z;
  int column = near.x ? (far.x ? 1 : 1 - quarter.x) : (far.x || terrain.y == 3 ? 1 + quarter.x : 3);
  int row = near.y ? (far.y ? 1 : 1 + quarter.y) : (far.y || terrain.y == 3 ? 1 - quarter.y : 3);
  return terrain.x + row * columns + column;
}
vec4 tileAt(vec2 place) {
  ivec2 at = ivec2(floor(place));
  vec2 within = place - vec2(at);
  int cell = cellAt(at);
  if (cell == 0) return vec4(0);
  int frame = cell < ${FIRST_TERRAIN} ? cell - 1 : terrainFrame(cell, at, ivec2(step(0.5, within)) * 2 - 1);
  if (frame < 0 || frame >= frameCount) return vec4(1, 0, 1, 1);
  // Half a texel inside the frame and with no mipmaps, so that its neighbours in the tileset never show.
  vec2 inset = 0.5 / vec2(textureSize(tileset, 0));
  vec2 inFrame = clamp(vec2(within.x, 1.0 - within.y) * firstFrame.zw, inset, firstFrame.zw - inset);
  return textureLod(tileset, firstFrame.xy + vec2(frame % columns, frame / columns) * stride + inFrame, 0.0);
}
void main() {
  vec2 x = dFdx(vCell), y = dFdy(vCell), texels = firstFrame.zw * vec2(textureSize(tileset, 0));
  // From far off, four samples stand in for mipmaps.
  int samples = max(length(x * texels), length(y * texels)) > 1.25 ? 4 : 1;
  vec2 spread = samples == 4 ? vec2(0.125, 0.375) : vec2(0);
  vec4 color = vec4(0);
  for (int i = 0; i < samples; i++) {
    color += tileAt(vCell + x * spread.x + y * spread.y);
    spread = vec2(-spread.y, spread.x);
  }
  dioramaFinish(color / float(samples) * vec4(tint.rgb, 1) * tint.a, slot);
}`;
