import type { RootState } from "@react-three/fiber";
import { type PerspectiveCamera, Plane, Raycaster, Sphere, Vector2, Vector3, type WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Entity } from "../../../engine/core/entity.ts";
import { toProblem } from "../../../engine/core/problem.ts";
import type { Stop } from "../../../engine/core/signal.ts";
import type { Triple } from "../../../engine/core/vector.ts";
import { ownerOf } from "../../../engine/document/entity-edits.ts";
import { CompileError } from "../../../engine/render/gpu-program.ts";
import { Renderer } from "../../../engine/render/renderer.ts";
import { setProblems } from "../../state/messages.ts";
import type { OpenScene } from "../../state/scene.ts";
import { selectEntities, useSelection } from "../../state/selection.ts";
import { frameRequested, useTools } from "./commands.ts";
import { Gizmo } from "./gizmo.ts";
import { Outline } from "./outline.ts";
import { pickEntity } from "./pick.ts";

const CLICK_SLACK = 4;

/** One scene in one canvas: the engine draws its content, and this adds the camera controls, outline and gizmo. */
export class Stage {
  readonly #renderer: Renderer;
  readonly #camera: PerspectiveCamera;
  readonly #gizmo: Gizmo;
  readonly #orbit: OrbitControls;
  readonly #outline = new Outline();
  readonly #listening = new AbortController();
  readonly #stops: Stop[];

  constructor(
    private readonly scene: OpenScene,
    private readonly view: RootState,
  ) {
    const gl = view.gl as WebGLRenderer;
    const redraw = (): void => view.invalidate();
    this.#camera = view.camera as PerspectiveCamera;
    this.#renderer = new Renderer(scene.game, gl);
    this.#gizmo = new Gizmo(this.#camera, gl.domElement, view.scene);
    this.#orbit = new OrbitControls(this.#camera, gl.domElement);
    this.#orbit.zoomToCursor = true;
    this.#orbit.target.set(0, 1, 0);
    this.#orbit.update();
    this.#orbit.addEventListener("change", redraw);
    this.#gizmo.controls.addEventListener("change", redraw);
    this.#gizmo.controls.addEventListener("dragging-changed", ({ value }) => {
      this.#orbit.enabled = !value;
    });
    this.#listenForClicks(gl.domElement);
    this.#stops = [
      scene.changed.on(redraw),
      scene.game.resources.changed.on(redraw),
      useSelection.subscribe(redraw),
      useTools.subscribe(redraw),
      frameRequested.on(() => this.#frame()),
    ];
    redraw();
  }

  draw(): void {
    const { gl, game } = this.#renderer;
    this.#camera.updateMatrixWorld();
    this.#renderer.draw(this.#camera);
    gl.autoClear = false;
    this.#outline.draw(this.#renderer, this.#camera, new Set(this.#selectedTrees().map(({ slot }) => slot)));
    this.#gizmo.follow(game.world.byId(useSelection.getState().entities[0]), useTools.getState().mode);
    gl.render(this.view.scene, this.#camera);
    const failures = game.resources.all.filter(({ status }) => status === "failed");
    setProblems(
      "scene",
      failures.flatMap(({ error, entry, ref }) =>
        error instanceof CompileError ? error.problems : toProblem(error, entry?.path ?? ref.path ?? ref.asset),
      ),
    );
  }

  /** Where the ray through a point of the window meets the ground, or else a point ahead on it. */
  groundAt(clientX: number, clientY: number): Triple {
    const { left, top, width, height } = this.#renderer.gl.domElement.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2),
      this.#camera,
    );
    const point =
      caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3()) ?? caster.ray.at(10, new Vector3());
    return point.multiplyScalar(100).round().divideScalar(100).addScalar(0).toArray();
  }

  dispose(): void {
    this.#listening.abort();
    for (const stop of this.#stops) stop();
    for (const part of [this.#gizmo, this.#orbit, this.#outline, this.#renderer]) part.dispose();
  }

  #selectedTrees(): Entity[] {
    const { world } = this.scene.game;
    return useSelection.getState().entities.flatMap((id) => {
      const entity = world.byId(id);
      return entity ? world.subtree(entity) : [];
    });
  }

  #frame(): void {
    const selected = this.#selectedTrees();
    const box = this.#renderer.boundsOf(selected.length > 0 ? selected : this.scene.game.world.entities.values());
    const centre = new Vector3().copy(selected[0]?.transform.worldPosition ?? { x: 0, y: 0, z: 0 });
    const { center, radius } = box.isEmpty() ? new Sphere(centre, 1) : box.getBoundingSphere(new Sphere());
    const back = this.#camera.getWorldDirection(new Vector3()).negate();
    this.#camera.position.copy(center).addScaledVector(back, (radius * 3.2) / Math.min(this.#camera.aspect, 1));
    this.#orbit.target.copy(center);
    this.#orbit.update();
  }

  #listenForClicks(canvas: HTMLElement): void {
    let pressed: PointerEvent | undefined;
    const onPress = (event: PointerEvent): void => {
      pressed = event.button === 0 ? event : undefined;
    };
    const onRelease = ({ offsetX, offsetY }: PointerEvent): void => {
      if (!pressed || Math.hypot(offsetX - pressed.offsetX, offsetY - pressed.offsetY) > CLICK_SLACK) return;
      const entity = pickEntity(this.#renderer, this.#camera, offsetX, offsetY);
      if (!entity) {
        if (!this.#gizmo.controls.axis) selectEntities([]);
        return;
      }
      // The first click takes the whole instance, and the next the part under the pointer.
      const owner = ownerOf(this.scene.document.records, entity.id);
      const isInside = useSelection
        .getState()
        .entities.some((id) => ownerOf(this.scene.document.records, id) === owner);
      selectEntities([isInside ? entity.id : owner]);
    };
    canvas.addEventListener("pointerdown", onPress, { signal: this.#listening.signal });
    canvas.addEventListener("pointerup", onRelease, { signal: this.#listening.signal });
  }
}
