import { extname } from "node:path";
import { messageOf } from "../../../engine/core/problem.ts";
import type { Importer } from "../importer.ts";
import { isCutSound } from "./cut-sounds.ts";

export const soundImporter: Importer = {
  extensions: ["wav", "ogg", "oga", "opus", "mp3", "flac"],
  kind: "sound",
  version: 2,
  async run({ path, bytes }) {
    const { parseBuffer } = await import("music-metadata");
    const unreadable = (cause: string): Error => new Error(`This is not a readable sound: ${cause}.`);
    if (isCutSound(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))) throw unreadable("it ends early");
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
