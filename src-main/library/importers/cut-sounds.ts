// Finds sound files that end early. Browsers would play what is left of one without a word.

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

/** In kbit/s. */
const MPEG1_RATES = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_RATES = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

/** The length of the layer III frame that starts here, or 0 if none does. */
function mp3FrameAt(bytes: Buffer, at: number): number {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2) return 0;
  const version = (bytes[at + 1] >> 3) & 3;
  const bitRate = (version === 3 ? MPEG1_RATES : MPEG2_RATES)[bytes[at + 2] >> 4];
  const sampleRate = [44100, 48000, 32000][(bytes[at + 2] >> 2) & 3] / [4, Number.NaN, 2, 1][version];
  if (!bitRate || !sampleRate) return 0;
  return Math.floor(((version === 3 ? 144_000 : 72_000) * bitRate) / sampleRate) + ((bytes[at + 2] >> 1) & 1);
}

/** An MP3 has no end marker. Its last frame must be whole, and most encoders put a count of frames in the first. */
function isCutMp3(bytes: Buffer): boolean {
  let at = 0;
  if (bytes.toString("latin1", 0, 3) === "ID3")
    at = 10 + bytes.subarray(6, 10).reduce((size, byte) => size * 128 + byte, 0);
  while (bytes[at] === 0) at++;
  const first = bytes.subarray(at, at + mp3FrameAt(bytes, at));
  const tag = first.toString("latin1", 0, 40).search(/Xing|Info/);
  const declared = tag > 0 && first.length >= tag + 12 && first[tag + 7] & 1 ? first.readUInt32BE(tag + 8) : 0;
  let frames = 0;
  for (let length = mp3FrameAt(bytes, at); length > 0; length = mp3FrameAt(bytes, at)) {
    at += length;
    frames++;
  }
  // Where more follows, the frames were only interrupted, which players pass over.
  return at > bytes.length || (frames < declared && bytes.length - at < 4);
}

/** WAV and Ogg say how long they are. */
export function isCutSound(bytes: Buffer): boolean {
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
  if (signature !== "OggS") return isCutMp3(bytes);
  let end = 0;
  while (bytes.toString("latin1", end, end + 4) === "OggS") {
    const sizes = bytes.subarray(end + 27, end + 27 + (bytes[end + 26] ?? 0));
    end += 27 + (bytes[end + 26] ?? 0) + sizes.reduce((sum, size) => sum + size, 0);
  }
  return end > bytes.length;
}
