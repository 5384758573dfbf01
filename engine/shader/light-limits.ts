/** Lights sit in a fixed number of slots, so that switching one on never recompiles a program. */
export const MAX_LIGHTS = 8;

/** The sun's shadow map is a square of this many texels. Tiles for other lights fill a second square beside it. */
export const SHADOW_SIZE = 2048;
export const SHADOW_TILES_ACROSS = 4;
/** Where the shadow of a point or spot light starts, in metres. */
export const SHADOW_NEAR = 0.05;
/** The cosine of half the widest cone that one tile covers. */
export const WIDEST_SHADOW = 0.17;

/** The captured sky's mipmap for full roughness, which is also its diffuse light. */
export const ROUGHEST_SKY_LEVEL = 4;
