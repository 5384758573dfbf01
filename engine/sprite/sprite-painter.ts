import { Box3, Vector3 } from "three";
import type { AssetRef } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import type { Stop } from "../core/signal.ts";
import type { Store } from "../core/store.ts";
import type { Plain } from "../core/values.ts";
import { keepSpritePrograms } from "../quads/materials.ts";
import type { Painter, Shown } from "../quads/painters.ts";
import { Picture } from "../quads/picture.ts";
import type { Quads } from "../quads/quads.ts";
import { mainCamera } from "../render/camera.ts";
import { writeDrawnMatrix } from "../render/interpolate.ts";
import type { Material } from "../render/mesh.ts";
import type { Pass } from "../render/pass.ts";
import type { Renderer } from "../render/renderer.ts";
import { Surface } from "../render/surface.ts";
import { Look, lookKey } from "./look.ts";
import type { Sprite } from "./sprite.ts";
import { writeSprites } from "./write-sprites.ts";

/** A tint that fades makes a new look every tick, so the cache of them starts afresh at this size. */
const MAX_LOOKS = 1024;

/** Something that sprites share, and that goes with its last user. */
interface Shared<Value> {
  value: Value;
  users: Set<Entity>;
}
type SharedPicture = Shared<Picture> & { looks: Map<string | number, Look> };

const matrix = new Float32Array(16);

export class SpritePainter implements Painter {
  readonly #pictures = new Map<string, SharedPicture>();
  readonly #surfaces = new Map<string, Shared<Surface> & { overrides: Plain }>();
  /** These three are indexed by slot. */
  readonly #lookOf: (Look | undefined)[] = [];
  readonly #pictureOf: (SharedPicture | undefined)[] = [];
  readonly #surfaceOf: (Shared<Surface> | undefined)[] = [];
  #stale: Set<Entity>;
  #camera: Entity | undefined;
  readonly #stops: Stop[];

  constructor(
    private readonly renderer: Renderer,
    private readonly shown: Shown,
    private readonly sprites: Store<typeof Sprite.fields>,
    private readonly materials: Store<typeof Material.fields>,
  ) {
    this.#stale = new Set(sprites.rows.keys());
    const onChange = (entity: Entity): void => {
      // At once, because a destroyed entity's slot may have a new owner by the next frame.
      if (!entity.active || !sprites.rows.has(entity)) this.#remove(entity);
      else this.#stale.add(entity);
    };
    const onRestore = (): void => {
      shown.clear();
      for (const { users } of [...this.#pictures.values(), ...this.#surfaces.values()]) users.clear();
      this.#stale = new Set(sprites.rows.keys());
    };
    this.#stops = [
      sprites.changed.on(onChange),
      materials.changed.on(onChange),
      renderer.game.restored.on(onRestore),
      ...keepSpritePrograms(renderer),
    ];
  }

  prepare(): void {
    for (const entity of this.#stale) this.#place(entity);
    this.#stale.clear();
    for (const all of [this.#pictures, this.#surfaces]) {
      for (const [key, { value, users }] of all) if (users.size === 0 && all.delete(key)) value.dispose();
    }
    for (const { value, overrides } of this.#surfaces.values()) value.refresh(overrides);
    this.#camera = mainCamera(this.renderer.game);
  }

  paint(pass: Pass, quads: Quads, slots: Int32Array, from: number, to: number): void {
    const { transforms } = this.renderer.game.world;
    // Parallax goes by the game's camera in every view, so that the Scene view shows what players will see.
    if (this.#camera) writeDrawnMatrix(transforms, this.#camera.slot, pass.alpha, matrix, 0);
    const eye = this.#camera ? { x: matrix[12], y: matrix[13] } : { x: 0, y: 0 };
    const surfaceOf = this.#surfaceOf;
    for (let end = to; from < to; from = end) {
      const shared = surfaceOf[slots[from]];
      if (this.#surfaces.size > 0) for (end = from + 1; end < to && surfaceOf[slots[end]] === shared; ) end++;
      const surface = shared?.value;
      const material = surface?.variant(pass.kind);
      if (surface && !material) continue;
      pass.readsScene ||= surface?.readsScene ?? false;
      quads.useMaterial(material);
      writeSprites(pass, quads, transforms, this.#lookOf, slots.subarray(from, end), eye, surface?.values.margin ?? 0);
    }
    quads.useMaterial(undefined);
  }

  boundsOf(entity: Entity): Box3 | undefined {
    const look = this.sprites.rows.has(entity) ? this.#lookOf[entity.slot] : undefined;
    if (!look) return undefined;
    const { left, bottom, width, height } = look;
    return new Box3().setFromPoints([new Vector3(left, bottom), new Vector3(left + width, bottom + height)]);
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    for (const { value } of [...this.#pictures.values(), ...this.#surfaces.values()]) value.dispose();
  }

  #place(entity: Entity): void {
    const sprite = this.sprites.rows.get(entity);
    if (!sprite || !entity.active) return;
    const { slot } = entity;
    const { image, clip, frame } = sprite;
    const picture = this.#pictures.get(image?.asset ?? "") ?? this.#openPicture(image);
    // Before its first tick, as in the Scene view, a sprite shows how its clip starts.
    const frames = clip ? picture.value.sheet.animations[clip]?.frames : undefined;
    const index = frames?.length && !frames.includes(frame) ? frames[0] : frame;
    const key = lookKey(index, sprite);
    if (picture.looks.size > MAX_LOOKS) picture.looks.clear();
    const look = picture.looks.get(key) ?? new Look(picture.value, index, sprite);
    picture.looks.set(key, look);
    // Filled in order, since an array with gaps is slower to read.
    while (this.#lookOf.length <= slot) {
      for (const list of [this.#lookOf, this.#pictureOf, this.#surfaceOf]) list.push(undefined);
    }
    this.#lookOf[slot] = look;
    moveUser(entity, this.#pictureOf, picture);
    moveUser(entity, this.#surfaceOf, this.#surfaceFor(entity));
    this.shown.add(slot);
  }

  #remove(entity: Entity): void {
    this.#stale.delete(entity);
    this.shown.delete(entity.slot);
    if (!this.#lookOf[entity.slot]) return;
    this.#lookOf[entity.slot] = undefined;
    moveUser(entity, this.#pictureOf, undefined);
    moveUser(entity, this.#surfaceOf, undefined);
  }

  #openPicture(image: AssetRef | null): SharedPicture {
    const value = new Picture(this.renderer, image, () => {
      picture.looks.clear();
      for (const entity of picture.users) this.#stale.add(entity);
    });
    const picture: SharedPicture = { value, users: new Set(), looks: new Map() };
    this.#pictures.set(image?.asset ?? "", picture);
    return picture;
  }

  /** Sprites share a material's surface, but one with its own values keeps its own, so that changing them is cheap. */
  #surfaceFor(entity: Entity): Shared<Surface> | undefined {
    const { material, uniforms = {} } = this.materials.rows.get(entity) ?? {};
    if (!material) return undefined;
    const key = Object.keys(uniforms).length > 0 ? `${material.asset} ${entity.id}` : material.asset;
    const shared = this.#surfaces.get(key) ?? { value: new Surface(this.renderer, material), users: new Set<Entity>() };
    const surface = Object.assign(shared, { overrides: JSON.parse(JSON.stringify(uniforms)) });
    this.#surfaces.set(key, surface);
    return surface;
  }
}

function moveUser<Held extends Shared<unknown>>(entity: Entity, bySlot: (Held | undefined)[], next?: Held): void {
  if (bySlot[entity.slot] !== next) bySlot[entity.slot]?.users.delete(entity);
  bySlot[entity.slot] = next;
  next?.users.add(entity);
}
