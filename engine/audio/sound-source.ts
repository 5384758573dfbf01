import { defineComponent } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import { field } from "../core/field.ts";
import type { Feature } from "../core/game.ts";
import { Sound } from "./sound.ts";
import { MUSIC_TAG, type Voice } from "./voice.ts";

const playSources: Feature = (game) => {
  const voices = game.use(Sound);
  const { rows } = game.store(SoundSource);
  const byEntity = game.state.track("sound sources", new Map<Entity, Voice>());
  const run = (): void => {
    for (const [entity, voice] of byEntity) {
      const source = rows.get(entity);
      if (source && !voice.playing) source.playing = false;
      const fits =
        source?.playing &&
        entity.active &&
        source.loop === voice.loop &&
        source.spatial === Boolean(voice.position) &&
        game.resources.catalog.find(source.sound)?.id === voice.sound;
      if (fits) {
        const { volume, pitch, range, tag } = source;
        Object.assign(voice, { volume, pitch, range, tag });
        continue;
      }
      // A one-shot rings out after its entity, as a coin's does.
      if (voice.playing && (entity.alive || voice.loop)) voice.stop();
      byEntity.delete(entity);
    }
    for (const [entity, source] of rows) {
      const { sound, playing, spatial, ...options } = source;
      if (!sound || !playing || !entity.active || byEntity.has(entity)) continue;
      try {
        const whilePaused = options.tag === MUSIC_TAG;
        byEntity.set(entity, voices.play(sound, { ...options, whilePaused, at: spatial ? entity : undefined }, entity));
      } catch (error) {
        source.playing = false;
        game.reportError(error, "", `On "${entity.name}"`);
      }
    }
  };
  const depends = ["Logic", "Physics", "Animation"];
  game.tasks.add({ name: "Sound sources", phase: "Update", group: "Sound sources", depends, whilePaused: true, run });
};

export const SoundSource = defineComponent(
  "sound",
  {
    sound: field.asset("sound"),
    playing: field.boolean({ default: true, help: "Plays when the scene starts. A script sets it to start or stop." }),
    loop: field.boolean(),
    volume: field.number({ default: 1, min: 0, max: 2, step: 0.05 }),
    pitch: field.number({ default: 1, min: 0.05, max: 4, step: 0.05, help: "2 is an octave up, and twice as fast." }),
    spatial: field.boolean({ help: "Heard from the entity's place, and quieter with distance from the camera." }),
    range: field.number({
      default: 30,
      min: 0.01,
      unit: "m",
      help: "The distance at which it falls silent.",
      when: { spatial: [true] },
    }),
    tag: field.string({
      help: 'Scripts set volumes and stop sounds by tag. "music" goes on while the game is paused.',
    }),
  },
  { help: "Plays a sound or music.", feature: playSources },
);
