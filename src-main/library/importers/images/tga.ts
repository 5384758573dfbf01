import { type Pixels, refuseOversize } from "./pixels.ts";

const TYPES = [1, 2, 3, 9, 10, 11];

/** TGA has no signature, but no other format starts with these values. */
export function isTga(bytes: Uint8Array): boolean {
  return bytes.length > 18 && bytes[1] <= 1 && TYPES.includes(bytes[2]) && [8, 16, 24, 32].includes(bytes[16]);
}

export async function decodeTga(bytes: Uint8Array): Promise<Pixels> {
  const header = Buffer.from(bytes.subarray(0, 18));
  const [width, height] = [header.readUInt16LE(12), header.readUInt16LE(14)];
  refuseOversize(width, height);
  // The loader reads past the end without complaint. A run-length packet holds at most 128 pixels.
  const pixelBytes = Math.ceil(header[16] / 8);
  let end = 18 + header[0] + (header[1] && header.readUInt16LE(5) * Math.ceil(header[7] / 8));
  if (header[2] < 9) end += width * height * pixelBytes;
  for (let left = header[2] < 9 ? 0 : width * height; left > 0 && end <= bytes.length; ) {
    const count = (bytes[end] & 127) + 1;
    end += 1 + (bytes[end] & 128 ? 1 : count) * pixelBytes;
    left -= count;
  }
  if (end > bytes.length) throw new Error("it ends early");
  const { TGALoader } = await import("three/addons/loaders/TGALoader.js");
  return new TGALoader().parse(new Uint8Array(bytes).buffer) as unknown as Pixels;
}
