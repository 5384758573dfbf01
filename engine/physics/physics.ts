import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import type { Vec3 } from "../core/vector.ts";
import { Drawers } from "../render/drawers.ts";
import { Scripts } from "../script/scripts.ts";
import { SETTINGS_PATH } from "../settings.ts";
import type { Actor } from "./actor.ts";
import { Arcade, type Backend } from "./arcade.ts";
import { Walk } from "./character.ts";
import { ColliderDrawer } from "./collider-drawer.ts";
import { Contacts } from "./contacts.ts";
import { Mover } from "./mover.ts";
import { type Point, Queries, toVec3 } from "./queries.ts";
import { physicsSettingsOf } from "./settings.ts";
import type { KeyedSource, ShapeSource } from "./shape-sources.ts";
import { Space, type Stores } from "./space.ts";

/** Runs collisions once a tick, after scripts, and answers queries. */
export class PhysicsService extends Queries {
  /** In m/s². It starts as the project's setting. */
  readonly gravity: Vec3;
  /** @internal The rigid feature puts itself here. */
  backend: Backend;
  readonly #game: Game;
  readonly #space: Space;
  readonly #contacts: Contacts;
  #drawsColliders = false;

  constructor(game: Game, stores: Stores) {
    const space = new Space(game, stores);
    const contacts = new Contacts(space);
    super(new Mover(space, contacts));
    const { gravity, backend } = physicsSettingsOf(game.settings);
    this.gravity = game.state.track("gravity", gravity);
    this.backend = new Arcade(this.mover);
    this.#game = game;
    this.#space = space;
    this.#contacts = contacts;

    // Before any script runs, so that the first move of the first tick is swept too.
    game.tasks.add({ name: "New colliders", phase: "Input", run: () => this.#anchorNew() });
    game.tasks.add({
      name: "Physics",
      phase: "Update",
      group: "Physics",
      depends: ["Logic", "Posing"],
      run: (dt) => this.#step(dt),
    });
    game.use(Scripts).started.on(({ entity }) => {
      // Where `start` puts an entity is where it begins.
      space.refresh();
      for (const placed of game.world.subtree(entity)) {
        const actor = space.actorOf(placed);
        if (actor) this.#anchor(actor);
      }
    });
    game.use(Drawers).push(() => new ColliderDrawer(space, this.mover, () => this.#drawsColliders));

    const stop = game.tasks.add({
      name: "Check the physics setting",
      phase: "Input",
      run: () => {
        if (!(this.backend instanceof Arcade)) stop();
        else if (backend === "rigid" || stores.joints.rows.size > 0) {
          const message =
            backend === "rigid"
              ? 'The "rigid" back end is not installed. Give createGame the RigidPhysics feature.'
              : 'Joints do nothing until "physics" has "backend": "rigid".';
          game.problems.emit({ severity: backend === "rigid" ? "error" : "warning", path: SETTINGS_PATH, message });
          stop();
        }
      },
    });
  }

  /** Draws every shape over the game, each in its own colour. */
  setRenderColliders(isOn: boolean): void {
    this.#drawsColliders = isOn;
  }

  /** Kicks a body, in N·s. On the rigid back end, a `point` in the world makes it spin too. */
  applyImpulse(entity: Entity, impulse: Point, point?: Point): void {
    const body = this.#space.stores.bodies.rows.get(entity);
    if (!body) throw new Error(`"${entity.name}" has no body component.`);
    body.velocity.add(toVec3(impulse), 1 / body.mass);
    if (point) this.backend.twist?.(entity, toVec3(impulse), toVec3(point));
  }

  /** Lets another component, such as a tile map, give its entities shapes. */
  addShapeSource(source: ShapeSource | KeyedSource): void {
    this.#space.addSource(source);
  }

  #anchor(actor: Actor): void {
    this.#space.anchor(actor, this.#game.use(Scripts).of(actor.entity).length > 0);
  }

  #anchorNew(): void {
    const space = this.#space;
    space.refresh();
    for (const actor of space.takeUnanchored()) this.#anchor(actor);
  }

  #step(dt: number): void {
    const space = this.#space;
    this.#game.use(Scripts).startPending();
    this.#anchorNew();
    space.beginStep();
    this.#contacts.begin();
    this.backend.step(dt, this.gravity);
    for (const entity of space.stores.characters.rows.keys()) {
      space.refresh();
      const actor = space.actorOf(entity);
      if (actor) new Walk(this.mover, actor, this.point).run(dt, this.gravity);
    }
    space.refresh();
    this.#contacts.detect(this.mover.geometry);
    space.endStep();
    this.#contacts.announce();
  }
}
