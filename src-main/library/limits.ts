// Each is above what real projects use. Past it, a file is refused before any long work.

/** Also the longest text that JavaScript can hold. */
export const MAX_FILE_BYTES = 512 * 2 ** 20;
/** The largest texture that desktop GPUs take. */
export const MAX_IMAGE_SIDE = 16_384;
export const MAX_IMAGE_PIXELS = 16_384 * 8192;
export const MAX_IMPORT_SECONDS = 300;
