/** A mono WAV file of one tone. */
export function toneFile(hertz, seconds, rate = 24000) {
  const samples = Int16Array.from(
    { length: seconds * rate },
    (_, at) => Math.sin((at * hertz * 2 * Math.PI) / rate) * 8192,
  );
  const header = Buffer.alloc(44);
  header.write("RIFF....WAVEfmt ");
  header.write("data", 36);
  const words = { 4: 36 + samples.byteLength, 16: 16, 20: 0x10001, 24: rate, 28: rate * 2, 32: 0x100002 };
  for (const [at, word] of Object.entries({ ...words, 40: samples.byteLength })) header.writeUInt32LE(word, Number(at));
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}

/** How much of a tone the samples hold. That of `toneFile` at full volume gives 1. */
export function levelOf(samples, hertz, rate) {
  let [along, across] = [0, 0];
  for (const [at, sample] of samples.entries()) {
    const weighted = sample * (1 - Math.cos((at * 2 * Math.PI) / samples.length));
    along += weighted * Math.cos((at * hertz * 2 * Math.PI) / rate);
    across += weighted * Math.sin((at * hertz * 2 * Math.PI) / rate);
  }
  return (Math.hypot(along, across) * 8) / samples.length;
}

/** A tick is a whole number of the blocks that Web Audio renders. */
const RATE = 60 * 128 * 3;

/** Call before opening a game. Its sound then goes to a buffer, on a clock that `renderSound` drives. */
export function captureSound(page, ticks) {
  return page.addInitScript(
    ([rate, ticks]) => {
      window.AudioContext = class extends OfflineAudioContext {
        constructor() {
          super(2, (rate / 60) * ticks, rate);
          window.speakers = this;
        }
        get state() {
          return "running";
        }
      };
    },
    [RATE, ticks],
  );
}

/** Plays a paused game to the end of the capture. Returns `level(hertz, fromTick, toTick, channel)`. */
export async function renderSound(page) {
  const encoded = await page.evaluate(async () => {
    const { speakers } = window;
    await diorama.game.resources.idle();
    diorama.paused = false;
    for (let tick = 1; tick < (speakers.length / speakers.sampleRate) * 60; tick++) {
      speakers.suspend((tick - 0.01) / 60).then(async () => {
        await diorama.game.stepTo(tick);
        for (const task of diorama.game.tasks.order("Render")) if (task.group !== "Draw") task.run(1 / 60);
        speakers.resume();
      });
    }
    const rendered = await speakers.startRendering();
    return [0, 1].map((channel) => new Uint8Array(rendered.getChannelData(channel).buffer).toBase64());
  });
  const channels = encoded.map((text) => new Float32Array(Uint8Array.from(Buffer.from(text, "base64")).buffer));
  return (hertz, from, to, channel = 0) =>
    levelOf(channels[channel].subarray((from * RATE) / 60, (to * RATE) / 60), hertz, RATE);
}
