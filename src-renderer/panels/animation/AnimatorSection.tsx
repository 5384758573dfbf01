import { Film } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { animatorFields } from "../../../engine/animation/animator-fields.ts";
import { mixOf } from "../../../engine/animation/mix.ts";
import { Rig, type Share } from "../../../engine/animation/rig.ts";
import { findTargets } from "../../../engine/animation/targets.ts";
import { runningValues } from "../../../engine/core/values.ts";
import { showPanel } from "../../state/layout.ts";
import { useScene } from "../../state/scene.ts";
import type { SectionProps } from "../inspector/section-props.ts";
import { Transport } from "./Transport.tsx";
import { useClips } from "./use-clips.ts";

/** Previews the animator's clip or blend in the Scene view. */
export function AnimatorSection(props: SectionProps): ReactNode {
  // A preview ends when another entity is selected.
  return (
    <>
      <Preview key={props.id} {...props} />
      <div className="section-actions">
        <button type="button" className="button" onClick={() => showPanel("timeline")}>
          <Film /> Open Timeline
        </button>
      </div>
    </>
  );
}

function Preview({ id, values }: SectionProps): ReactNode {
  const scene = useScene((state) => state.scene);
  const animator = runningValues(animatorFields, values);
  const mix = mixOf(animator.clip, animator);
  const clips = useClips(
    scene?.game,
    mix.map(({ clip }) => clip),
  );
  const [phase, setPhase] = useState<number>();
  const shares = clips.map(
    (clip, at): Share => ({ clip, time: (phase ?? 0) * clip.duration, weight: mix[at]?.weight ?? 0 }),
  );

  const entity = scene?.game.world.byId(id);
  const stranger = useMemo(
    () => clips.find(({ tracks }) => entity && !findTargets(entity, tracks).some(Boolean)),
    [entity, clips],
  );

  useEffect(() => {
    if (!scene || !entity || phase === undefined) return undefined;
    return scene.preview(entity, () => {
      const rig = new Rig(entity);
      rig.pose(shares, animator.rootMotion);
      return () => rig.pose([]);
    });
  });

  if (mix.length === 0)
    return <p className="section-note">Pick a clip, or add some to the blend, to preview it here.</p>;
  const duration = shares.reduce((sum, { clip, weight }) => sum + clip.duration * weight, 0);
  return (
    <>
      {stranger && (
        <p className="section-note">
          <span className="warning">Nothing below this entity has a name that “{stranger.name}” moves.</span>
        </p>
      )}
      <Transport
        duration={duration}
        events={clips.length === 1 ? clips[0].events : []}
        phase={phase}
        setPhase={setPhase}
      />
    </>
  );
}
