import { defineComponent } from "../core/component.ts";
import { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import type { Combatant } from "./combatant.ts";
import { matchFields, seatFields, trainingFields } from "./component-fields.ts";
import { FightService } from "./fight.ts";

const feature = (game: Game): unknown => game.use(Fight);

export const Fighter = defineComponent("fighter", seatFields, {
  help: "Makes the entity a fighter, with the moves of a .fighter file.",
  feature,
});

export const Match = defineComponent("match", matchFields, {
  help: "Gives the scene's fighters walls, rounds, a timer and a character select.",
  feature,
});

export const Training = defineComponent("training", trainingFields, {
  help: "Stops the timer and the rounds, and makes the computer's fighter a dummy.",
  feature,
});

export function Fight(game: Game): FightService {
  return new FightService(game, {
    fighters: game.store(Fighter).rows,
    matches: game.store(Match).rows,
    trainings: game.store(Training).rows,
  });
}

/** The running fighter of an entity, or of a script's entity. Throws if it has no `fighter` component. */
export function fighterOf(owner: Entity | { entity: Entity }): Combatant {
  const entity = owner instanceof Entity ? owner : owner.entity;
  const fighter = entity.game.use(Fight).fighterAt(entity);
  if (!fighter) throw new Error(`"${entity.name}" has no fighter component.`);
  return fighter;
}
