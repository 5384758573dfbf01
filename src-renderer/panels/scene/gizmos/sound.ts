import { Music, Volume2 } from "lucide-react";
import { SoundSource } from "../../../../engine/audio/sound-source.ts";
import { MUSIC_TAG } from "../../../../engine/audio/voice.ts";
import { defineGizmo } from "./gizmo.ts";

export const soundGizmo = defineGizmo(SoundSource, {
  icon: ({ tag }) => (tag === MUSIC_TAG ? Music : Volume2),
  color: () => "#7fd4ff",
  draw(pen, { spatial, range }) {
    if (!spatial) return;
    pen.dropScale();
    pen.sphere([0, 0, 0], range);
    pen.handle({ label: "Range", at: [range, 0, 0], along: [1, 0, 0], drag: ({ x }) => ({ range: x }) });
  },
});
