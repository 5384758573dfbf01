import type { RootState } from "@react-three/fiber";
import type { WebGLRenderer } from "three";
import type { Entity } from "../../../engine/core/entity.ts";
import { toProblem } from "../../../engine/core/problem.ts";
import type { Stop } from "../../../engine/core/signal.ts";
import { Camera, mainCamera } from "../../../engine/render/camera.ts";
import { CompileError } from "../../../engine/render/gpu-program.ts";
import { Renderer } from "../../../engine/render/renderer.ts";
import { SETTINGS_PATH } from "../../../engine/settings.ts";
import { isPrefabPath, isWaiting } from "../../state/assets.ts";
import { documentChanged } from "../../state/documents.ts";
import { setProblems } from "../../state/messages.ts";
import type { OpenScene } from "../../state/scene.ts";
import { memoryOf, useSceneMemory } from "../../state/scene-memory.ts";
import { useSelection } from "../../state/selection.ts";
import { CameraPreview } from "./camera-preview.ts";
import { drawBounds, drawComponents, drawPlaceholders, iconsIn } from "./component-marks.ts";
import { Grid } from "./grid.ts";
import { useMarks } from "./marks.ts";
import { useTools, useViewOptions } from "./options.ts";
import { Outline } from "./outline.ts";
import { ParticlePreview } from "./particle-preview.ts";
import { Pen } from "./pen.ts";
import { PenLines } from "./pen-lines.ts";
import { listenToPointer } from "./pointer.ts";
import { Sight, useSight } from "./sight.ts";
import { STAND_IN_SUN } from "./stand-in-sun.ts";
import { useViewportTool, type ViewPointer } from "./tool.ts";
import { transformGrips } from "./transform-gizmo.ts";
import { followSelection, useUiMode } from "./ui-mode/mode.ts";
import { ScreenView } from "./ui-mode/screen-view.ts";
import { Wireframe } from "./wireframe.ts";

/** Without perspective the sky would be one flat colour. */
const FLAT_BACKDROP = "#2b2f3a";

/** One scene in one canvas, drawn on demand: the engine draws its content, and this adds what only the editor shows. */
export class Stage {
  readonly #sight: Sight;
  readonly #grid = new Grid();
  readonly #outline = new Outline();
  readonly #wireframe = new Wireframe();
  readonly #preview = new CameraPreview();
  readonly #screen = new ScreenView();
  readonly #particles = new ParticlePreview();
  readonly #lines = new PenLines();
  readonly #stops: Stop[];
  #hover: ViewPointer | undefined;

  constructor(
    scene: OpenScene,
    private readonly root: () => RootState,
    element: HTMLElement,
  ) {
    const redraw = (): void => root().invalidate();
    const sight = new Sight(scene, new Renderer(scene.game, root().gl as WebGLRenderer), () => root().size);
    if (isPrefabPath(scene.document.path)) sight.renderer.lighting.standIn = STAND_IN_SUN;
    this.#sight = sight;
    root().scene.add(this.#lines);
    this.#stops = [
      scene.changed.on((change) => {
        if (change.some(({ before, after }) => !before || !after || before.parent !== after.parent)) sight.forgetSets();
        redraw();
      }),
      scene.previewed.on(redraw),
      scene.game.resources.changed.on(redraw),
      documentChanged.on(({ path }) => path === SETTINGS_PATH && redraw()),
      ...[useSelection, useTools, useViewOptions, useViewportTool, useSceneMemory, useUiMode].map((store) =>
        store.subscribe(redraw),
      ),
      followSelection(scene),
      listenToPointer(element, sight, (pointer) => {
        this.#hover = pointer;
        if (useViewportTool.getState().tool?.draw) redraw();
      }),
    ];
    useSight.setState({ sight });
    redraw();
  }

  /** A covered view draws nothing, but still loads what the scene uses and reports what fails. */
  update(isVisible: boolean): void {
    if (!isVisible) this.#sight.renderer.prepare();
    else if (useUiMode.getState().isOn) this.#screen.draw(this.#sight);
    else this.#draw();
    this.#reportFailures();
  }

  #draw(): void {
    const sight = this.#sight;
    const { renderer, view, sets, scene } = sight;
    const { gl } = renderer;
    const { camera } = view;
    const options = useViewOptions.getState();
    const { tool } = useViewportTool.getState();
    const accepts = memoryOf(scene).hidden?.length ? (slot: number): boolean => !sets.hidden[slot] : undefined;

    const hasParticles = this.#particles.advance(sight);
    renderer.draw(camera, {
      accepts,
      time: options.animates ? performance.now() / 1000 : 0,
      background: this.#backdrop(),
    });
    if (options.wireframe) this.#wireframe.draw(renderer, view, accepts);
    if (options.grid) this.#grid.draw(gl, view);
    if (useSelection.getState().entities.length > 0) {
      this.#outline.draw(renderer, camera, (slot) => sets.selected[slot] > sets.hidden[slot]);
    }

    const pen = new Pen();
    drawPlaceholders(sight, pen);
    if (options.bounds) drawBounds(sight, pen);
    const handles = drawComponents(sight, pen);
    pen.useWorld();
    tool?.draw?.(pen, this.#hover);
    this.#lines.show(pen);
    gl.autoClear = false;
    gl.render(this.root().scene, camera);

    const previewed = options.cameraPreview ? this.#selectedCamera() : undefined;
    useMarks.setState({
      grips: tool ? [] : [...transformGrips(sight), ...handles],
      icons: options.icons && !tool ? iconsIn(sight) : [],
      preview: previewed && { ...this.#preview.draw(renderer, view, previewed), name: previewed.name },
    });
    if (options.animates || hasParticles) this.root().invalidate();
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    useSight.setState({ sight: undefined });
    const parts = [this.#grid, this.#outline, this.#wireframe, this.#preview, this.#screen, this.#lines, this.#sight];
    for (const part of [...parts, this.#sight.renderer]) part.dispose();
  }

  #backdrop(): string | undefined {
    const { view, scene } = this.#sight;
    if (!view.isOrthographic) return undefined;
    const camera = view.pose.is2d ? mainCamera(scene.game)?.get(Camera) : undefined;
    return camera?.background === "color" ? camera.color : FLAT_BACKDROP;
  }

  #selectedCamera(): Entity | undefined {
    const { entities } = useSelection.getState();
    const entity = entities.length === 1 ? this.#sight.world.byId(entities[0]) : undefined;
    return entity?.has(Camera) ? entity : undefined;
  }

  #reportFailures(): void {
    const failures = this.#sight.scene.game.resources.all.filter(
      ({ status, ref }) => status === "failed" && !isWaiting(ref),
    );
    setProblems(
      "scene",
      failures.flatMap(({ error, entry, ref }) =>
        error instanceof CompileError ? error.problems : toProblem(error, entry?.path ?? ref.path ?? ref.asset),
      ),
    );
  }
}
