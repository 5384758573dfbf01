import { extname } from "node:path";
import { messageOf } from "../../../engine/core/problem.ts";
import type { Importer } from "../importer.ts";

/** Some taggers add this much to the end of any sound. */
const ID3_BYTES = 128;

/** Each FLAC frame ends with its own CRC-16, so the CRC of any number of whole frames is 0. */
function isCutFlac(bytes: Buffer): boolean {
  let start = 4;
  for (let isLast = false; !isLast; start += 4 + bytes.readUIntBE(start + 1, 3)) {
    if (start + 4 > bytes.length) return true;
    isLast = bytes[start] >= 128;
  }
  const table = Uint16Array.from({ length: 256 }, (_, byte) => {
    let crc = byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc & 0x8000 ? 0x8005 : 0);
    return crc;
  });
  const end = bytes.length - (bytes.subarray(-ID3_BYTES).indexOf("TAG") === 0 ? ID3_BYTES : 0);
  let crc = 0;
  for (let at = start; at < end; at++) crc = ((crc << 8) & 0xffff) ^ table[(crc >> 8) ^ bytes[at]];
  return start >= end || crc !== 0;
}

/** WAV and Ogg say how long they are. Browsers would play what is left of a cut file without a word. */
function isCut(bytes: Buffer): boolean {
  const signature = bytes.toString("latin1", 0, 4);
  if (signature === "fLaC") return isCutFlac(bytes);
  if (signature === "RIFF") {
    let at = 12;
    while (at + 8 <= bytes.length && bytes.toString("latin1", at, at + 4) !== "data") {
      at += 8 + Math.ceil(bytes.readUInt32LE(at + 4) / 2) * 2;
    }
    // A recorder that streams leaves a huge size in place of the true one.
    return (
      at + 8 > bytes.length ||
      (bytes.readUInt32LE(at + 4) < 0x7fff0000 && at + 8 + bytes.readUInt32LE(at + 4) > bytes.length)
    );
  }
  let end = 0;
  while (signature === "OggS" && bytes.toString("latin1", end, end + 4) === "OggS") {
    const sizes = bytes.subarray(end + 27, end + 27 + (bytes[end + 26] ?? 0));
    end += 27 + (bytes[end + 26] ?? 0) + sizes.reduce((sum, size) => sum + size, 0);
  }
  return end > bytes.length;
}

export const soundImporter: Importer = {
  extensions: ["wav", "ogg", "oga", "opus", "mp3", "flac"],
  kind: "sound",
  version: 1,
  async run({ path, bytes }) {
    const { parseBuffer } = await import("music-metadata");
    const unreadable = (cause: string): Error => new Error(`This is not a readable sound: ${cause}.`);
    if (isCut(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))) throw unreadable("it ends early");
    const { format } = await parseBuffer(bytes, undefined, { duration: true, skipCovers: true }).catch((error) => {
      throw unreadable(`it is not a whole WAV, Ogg, MP3 or FLAC file (${messageOf(error)})`);
    });
    const { duration, numberOfChannels: channels, sampleRate, bitsPerSample, codec = "" } = format;
    if (!duration || !channels || !sampleRate) throw unreadable("it holds no samples");
    if (/adpcm|speex/i.test(codec)) throw new Error(`Browsers cannot play ${codec}. Save it as PCM, Vorbis or Opus.`);
    const data = { duration, channels, sampleRate };
    return {
      data,
      info: { ...data, bitsPerSample },
      payload: { bytes, extension: extname(path).slice(1).toLowerCase() },
    };
  },
};
