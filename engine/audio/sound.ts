import type { Feature } from "../core/game.ts";
import { Page } from "../player/page.ts";
import { Mixer } from "./mixer.ts";
import { followSoundRules } from "./rules.ts";
import { Voices } from "./voices.ts";

/** A build that holds any sound starts with this feature, so that the sounds are ready for the first frame. */
export const Sound: Feature<Voices> = (game) => {
  const voices = new Voices(game);
  const checkRules = followSoundRules(game, voices);
  // First, so that a script sees in `voice.time` the moment that its tick stands for.
  game.tasks.add({ name: "Sound clock", phase: "Input", run: () => voices.advance() });
  game.tasks.add({
    name: "Sound",
    phase: "Update",
    group: "Sound",
    depends: ["Logic", "Physics", "Animation", "Sound sources"],
    whilePaused: true,
    run() {
      checkRules();
      for (const voice of voices.all) voice.followWorld(game.paused);
    },
  });
  game.use(Page).whenOpen((page) => new Mixer(game, voices, page));
  return voices;
};
