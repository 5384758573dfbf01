import type { Entity } from "../../engine/core/entity.ts";
import type { Game } from "../../engine/core/game.ts";
import { Fight, Fighter } from "../../engine/fighting/components.ts";
import type { Move } from "../../engine/fighting/definition.ts";
import { showMove } from "../../engine/fighting/look.ts";
import { spawn } from "../../engine/scene/spawn.ts";

/**
 * Stands each fighter's look under its entity, in a world that never ticks. These are the only entities there that
 * have no record.
 */
export class FighterLooks {
  readonly #holders = new Map<Entity, { source: string; holder: Entity }>();

  constructor(private readonly game: Game) {}

  /** Has the next `follow` make every look again. */
  clear(): void {
    for (const { holder } of this.#holders.values()) holder.destroy();
    this.#holders.clear();
  }

  /** Returns whether anything shows or has just stopped showing. */
  follow(): boolean {
    const { game } = this;
    const fighters = game.store(Fighter).rows;
    const before = new Map(this.#holders);
    this.#holders.clear();
    for (const [entity, { fighter }] of fighters) {
      const { look: ref, turn, moves } = game.use(Fight).definitionOf(fighter);
      const source = game.resources.catalog.find(ref);
      if (!source?.data || (source.kind !== "prefab" && source.kind !== "model")) continue;
      const old = before.get(entity);
      const isCurrent = old?.source === source.id && old.holder.alive && before.delete(entity);
      const holder = isCurrent ? old.holder : game.world.create({ parent: entity });
      const look = holder.children[0] ?? spawn(game, source.id, { parent: holder });
      this.#holders.set(entity, { source: source.id, holder });
      holder.transform.scale.x = entity.transform.position.x > 0 ? -1 : 1;
      if (turn !== 0) look.transform.rotation.y = turn;
      showMove(look, moves.get("idle") as Move, 1);
    }
    for (const { holder } of before.values()) holder.destroy();
    return this.#holders.size + before.size > 0;
  }
}
