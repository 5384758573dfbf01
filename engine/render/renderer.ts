import {
  Box3,
  Color,
  CubeTexture,
  DepthTexture,
  HalfFloatType,
  LinearSRGBColorSpace,
  Matrix4,
  type Mesh,
  type Object3D,
  OrthographicCamera,
  Scene,
  SRGBColorSpace,
  type Texture,
  type Camera as ThreeCamera,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { parseColor } from "../core/color.ts";
import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import type { Loader } from "../core/resources.ts";
import { Signal, type Stop } from "../core/signal.ts";
import type { Plain } from "../core/values.ts";
import { type BuiltinProgram, blinnPhongProgram, gradientSkyProgram } from "../shader/builtin-programs.ts";
import { builtinEntries } from "./builtins.ts";
import { CameraRig, cameraValues, mainCamera } from "./camera.ts";
import { type Cube, createCubeLoader } from "./cube-texture.ts";
import { Deforming } from "./deformer.ts";
import { type Drawer, Drawers, type DrawOptions, type Output } from "./drawers.ts";
import { Environment, environmentOf } from "./environment.ts";
import { GlobalUniforms } from "./global-uniforms.ts";
import { createProgramLoader, GpuProgram, type Variant } from "./gpu-program.ts";
import { writeDrawnMatrix } from "./interpolate.ts";
import { Lighting } from "./lighting.ts";
import { followMouse } from "./mouse.ts";
import { Pass } from "./pass.ts";
import { Runs } from "./runs.ts";
import { Screen } from "./screen.ts";
import { Surface } from "./surface.ts";
import { type BlankTextures, createBlankTextures } from "./texture.ts";

export type { DrawOptions };

/** Keeps colours brighter than white, and depth that shaders can read. */
export function createSceneTarget(samples = 0): WebGLRenderTarget {
  return new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthTexture: new DepthTexture(1, 1), samples });
}

/** Draws a game's world with a three.js renderer, which it may share with others. It never writes to the game. */
export class Renderer {
  /** The context came back after a loss. three uploads its textures and meshes again; what was drawn is gone. */
  readonly contextRestored = new Signal();
  readonly programLoader: Loader<GpuProgram>;
  readonly cubeLoader: Loader<Cube>;
  readonly blanks = createBlankTextures();
  readonly blankCubes = Object.fromEntries(
    Object.entries(this.blanks).map(([name, face]): [string, Texture] => [
      name,
      Object.assign(new CubeTexture(Array(6).fill(face)), { needsUpdate: true }),
    ]),
  ) as BlankTextures;
  /** By image id, what materials show in that image's place. */
  readonly liveTextures = new Map<string, Texture>();
  readonly liveTexturesChanged = new Signal();
  /** The engine's own uniforms, which every material shares. three supplies the camera's. */
  readonly uniforms;
  readonly lighting: Lighting;
  readonly runs: Runs;
  /** A copy of the game's global uniforms, replaced when they change. */
  globals: Plain = {};
  /** Drawn in place of the environment's gradient. */
  sky: Surface | undefined;
  /** From `preload` to the end of the first frame, when compiling stalls no game. */
  isLoading = false;
  /** Changes whenever a mesh, or something that a surface reads, may have. */
  assetsVersion = 0;
  #globalsText = "{}";
  readonly #drawers: Drawer[] = [];
  readonly #builtins = new Map<BuiltinProgram, GpuProgram>();
  readonly #gradient = new Surface(this, gradientSkyProgram);
  readonly #screen = new Screen();
  readonly #opaque = createSceneTarget();
  readonly #rig = new CameraRig();
  readonly #noCamera = new OrthographicCamera(0, 1, 1, 0);
  readonly #scene = new Scene();
  readonly #stops: Stop[] = [];

  constructor(
    readonly game: Game,
    readonly gl: WebGLRenderer,
  ) {
    const { catalog, changed } = game.resources;
    catalog.update(builtinEntries().filter((entry) => !catalog.find(entry.id)));
    this.programLoader = createProgramLoader(gl, this.contextRestored);
    this.cubeLoader = createCubeLoader(gl, this.contextRestored);
    this.runs = new Runs(this);
    this.lighting = new Lighting(game, gl);
    const [time, resolution] = [{ value: 0 }, { value: new Vector2() }];
    const mouse = followMouse(gl.domElement);
    this.#stops.push(mouse.stop);
    this.uniforms = {
      time,
      resolution,
      dioramaTime: time,
      dioramaResolution: resolution,
      dioramaMouse: mouse,
      dioramaOutput: { value: [0, 0, 0] },
      dioramaSceneColor: { value: null as Texture | null },
      dioramaSceneDepth: { value: null as Texture | null },
      dioramaUnproject: { value: new Matrix4() },
      dioramaCamera: { value: new Matrix4() },
      ...this.lighting.uniforms,
    };
    this.#scene.matrixWorldAutoUpdate = false;
    for (const signal of [changed, this.liveTexturesChanged]) this.#stops.push(signal.on(() => this.assetsVersion++));
    const onRestored = (): void => {
      this.contextRestored.emit();
      // Hosts that draw on demand listen to this.
      changed.emit();
    };
    const listening = new AbortController();
    gl.domElement.addEventListener("webglcontextlost", () => this.runs.dispose(), { signal: listening.signal });
    gl.domElement.addEventListener("webglcontextrestored", onRestored, { signal: listening.signal });
    this.#stops.push(() => listening.abort());
  }

  /** Starts compiling every program in the catalog, and keeps them, so that nothing spawned later has to wait. */
  preload(): void {
    const { resources } = this.game;
    this.isLoading = true;
    const posed =
      this.game
        .use(Deforming)
        .flavors?.()
        .flatMap((flavor) => [`color${flavor}`, `depth${flavor}`]) ?? [];
    for (const variant of ["depth", ...posed]) this.builtin(blinnPhongProgram).compile(variant as Variant);
    this.#gradient.refresh();
    for (const { id, kind } of resources.catalog.entries) {
      if (kind !== "program") continue;
      const program = resources.acquire(id, this.programLoader);
      program.loaded.then(() => {
        for (const variant of posed) program.value?.compile(variant as Variant);
      });
      this.#stops.push(() => program.release());
    }
  }

  /** One of the engine's own programs, which stays compiled from its first use on. */
  builtin(source: BuiltinProgram): GpuProgram {
    const program = this.#builtins.get(source) ?? new GpuProgram(this.gl, source(), this.contextRestored);
    this.#builtins.set(source, program);
    return program;
  }

  /** Catches up with the world, which starts loading what it needs. Drawing does this by itself. */
  prepare(): void {
    const { game } = this;
    game.world.transforms.flush();
    this.runs.beginFrame();
    const globalsText = JSON.stringify(game.use(GlobalUniforms));
    if (globalsText !== this.#globalsText) {
      this.globals = JSON.parse(globalsText);
      this.assetsVersion++;
    }
    this.#globalsText = globalsText;
    for (const create of game.use(Drawers).slice(this.#drawers.length)) this.#drawers.push(create(this));
    for (const drawer of this.#drawers) drawer.provide?.();
    for (const drawer of this.#drawers) drawer.prepare?.();
    this.#gradient.refresh();
  }

  /** Draws through the game's own camera. Without one, only the UI shows. */
  drawGame(options: DrawOptions): void {
    const entity = mainCamera(this.game);
    if (!entity) {
      this.draw(this.#noCamera, options);
      return;
    }
    this.game.world.transforms.flush();
    const { x: width, y: height } = this.sizeOf(options.target);
    const { background, color } = cameraValues(entity);
    const camera = this.#rig.aim(entity, width / height, options.alpha ?? 1, height);
    this.draw(camera, { ...options, background: background === "color" ? color : undefined, effectsOf: entity });
  }

  /** Draws one frame. */
  draw(camera: ThreeCamera, options: DrawOptions = {}): void {
    if (this.gl.getContext().isContextLost()) return;
    this.prepare();
    this.uniforms.time.value = options.time ?? this.game.time;
    for (const drawer of this.#drawers) drawer.drawAhead?.(options, camera);
    if (camera === this.#noCamera) this.#render([], camera, options, "#000");
    else this.drawView(camera, options);
    for (const drawer of this.#drawers) drawer.drawOverlay?.(options);
    this.isLoading = false;
  }

  /** For drawers: one view within a frame, with its post stack. */
  drawView(camera: ThreeCamera, options: DrawOptions): void {
    if (!this.#drawers.some((drawer) => drawer.drawView?.(camera, options))) this.drawScene(camera, options);
  }

  /** For drawers: one view within a frame, without a post stack. */
  drawScene(camera: ThreeCamera, options: DrawOptions): void {
    const { alpha = 1, accepts, background } = options;
    const pass = new Pass("color", camera, alpha, accepts);
    const [curve, , isLinear] = this.#encodingOf(options);
    pass.isRawSrgb = !curve && !isLinear;
    this.bindScene(camera);
    this.lighting.update(alpha, pass, (shadowCamera, target) => {
      // Nothing reads a shadow map's colour, which three insists on.
      this.gl.autoClearColor = false;
      this.#render(this.#collect(new Pass("depth", shadowCamera, alpha, accepts)), shadowCamera, { target });
      this.gl.autoClearColor = true;
    });
    pass.isSimplyLit = this.lighting.isSimple;
    for (const drawer of this.#drawers) drawer.collect?.(pass);
    if (!background) pass.objects.push(...this.#screen.aim(this.sky ?? this.#gradient, camera));
    const opaqueCount = pass.objects.length;
    pass.finish();
    this.runs.merge(pass);
    if (pass.readsScene) this.#renderOverOpaque(pass, opaqueCount, options);
    else this.#render(pass.objects, camera, options, background ?? "#000");
  }

  /** For drawers: fills the output with a surface. `face` and `level` choose within a cube target. */
  drawScreen(surface: Surface, camera: ThreeCamera, output: Output & { face?: number; level?: number }): void {
    this.#render(this.#screen.aim(surface, camera), camera, output);
  }

  /** For drawers: draws over what is there, with no tone mapping. */
  drawOver(objects: Object3D[], camera: ThreeCamera, target: Output["target"]): void {
    this.#render(objects, camera, { target, raw: true, keeps: true });
  }

  /** For drawers: what `<diorama/scene>` reads, and the camera that drew it. */
  bindScene(camera: ThreeCamera, color: Texture | null = null, depth: Texture | null = null): void {
    const { uniforms } = this;
    uniforms.dioramaSceneColor.value = color;
    uniforms.dioramaSceneDepth.value = depth;
    uniforms.dioramaUnproject.value = camera.projectionMatrixInverse;
    uniforms.dioramaCamera.value = camera.matrixWorld;
  }

  /** Draws each entity's slot as a colour, with the low byte in red. Where there is none, alpha is 0. */
  drawIds(
    camera: ThreeCamera,
    target: WebGLRenderTarget,
    accepts?: DrawOptions["accepts"],
    { wireframe = false } = {},
  ): void {
    this.prepare();
    this.lighting.update(1);
    const objects = this.#collect(new Pass("id", camera, 1, accepts));
    for (const { material } of objects as Mesh[]) Object.assign(material, { wireframe });
    this.#render(objects, camera, { target });
  }

  /** In pixels, of a target or else the canvas. */
  sizeOf(target?: WebGLRenderTarget | null): Vector2 {
    return target ? new Vector2(target.width, target.height) : this.gl.getDrawingBufferSize(new Vector2());
  }

  /** The box around what is drawn for an entity, in its own space, as of the last `prepare`. */
  ownBoundsOf(entity: Entity): Box3 | undefined {
    let all: Box3 | undefined;
    for (const drawer of this.#drawers) {
      const box = drawer.boundsOf?.(entity);
      if (box) all = all?.clone().union(box) ?? box;
    }
    return all;
  }

  /** The world-space box around what is drawn for these entities. Empty if nothing is. */
  boundsOf(entities: Iterable<Entity>): Box3 {
    this.prepare();
    const [all, one, matrix] = [new Box3(), new Box3(), new Matrix4()];
    for (const entity of entities) {
      const box = this.ownBoundsOf(entity);
      if (!box) continue;
      writeDrawnMatrix(this.game.world.transforms, entity.slot, 1, matrix.elements, 0);
      all.union(one.copy(box).applyMatrix4(matrix));
    }
    return all;
  }

  dispose(): void {
    const blanks = [...Object.values(this.blanks), ...Object.values(this.blankCubes)];
    const own = [
      this.runs,
      this.lighting,
      this.#gradient,
      this.#screen,
      this.#opaque,
      ...this.#builtins.values(),
      ...blanks,
    ];
    for (const part of [...this.#drawers, ...own]) part.dispose();
    for (const stop of this.#stops.splice(0)) stop();
  }

  /** The curve, with 0 for not even exposure; the exposure; and 1 for linear light. */
  #encodingOf({ raw, linear }: Output): number[] {
    const { toneMapping, exposure } = environmentOf(this.game);
    const curve = Environment.fields.toneMapping.options.indexOf(toneMapping) + 1;
    return [raw || (curve === 1 && exposure === 1) ? 0 : curve, exposure, linear ? 1 : 0];
  }

  #collect(pass: Pass): Object3D[] {
    for (const drawer of this.#drawers) drawer.collect?.(pass);
    pass.finish();
    this.runs.merge(pass);
    return pass.objects;
  }

  /** For a pass with a surface that reads what is opaque. */
  #renderOverOpaque({ objects, camera }: Pass, opaqueCount: number, options: DrawOptions): void {
    const { target, raw, linear, background = "#000" } = options;
    const copy = this.#opaque;
    const { x: width, y: height } = this.sizeOf(target);
    copy.setSize(width, height);
    // A post stack's picture is stored as the copy is, so nothing has to be drawn twice.
    const depth = raw && !linear && target?.texture.type === copy.texture.type ? target.depthTexture : null;
    this.#render(objects.slice(0, opaqueCount), camera, { target: depth ? target : copy, raw: true }, background);
    if (target && depth) {
      this.gl.initRenderTarget(copy);
      this.gl.copyTextureToTexture(target.texture, copy.texture);
      this.gl.copyTextureToTexture(depth, copy.depthTexture as DepthTexture);
    }
    this.bindScene(camera, copy.texture, copy.depthTexture);
    this.#render(objects.slice(depth ? opaqueCount : 0), camera, { ...options, keeps: Boolean(depth) }, background);
  }

  /** Clears to `background`, or else to nothing, and draws the objects in their order. */
  #render(
    objects: Object3D[],
    camera: ThreeCamera,
    { target = null, linear, raw, face, level, keeps }: Output & { face?: number; level?: number; keeps?: boolean },
    background?: string,
  ): void {
    const { gl, uniforms } = this;
    uniforms.dioramaOutput.value = this.#encodingOf({ raw, linear });
    uniforms.resolution.value = this.sizeOf(target);
    const { sortObjects, autoClear } = gl;
    gl.sortObjects = false;
    gl.autoClear = !keeps;
    gl.setRenderTarget(target, face, level);
    // three clears a target in linear light. Passing sRGB off as linear keeps it as it is.
    const [red, green, blue] = parseColor(background ?? "#000");
    const color = new Color().setRGB(red, green, blue, target && !linear ? LinearSRGBColorSpace : SRGBColorSpace);
    gl.setClearColor(color, background || !target ? 1 : 0);
    this.#scene.children = objects;
    gl.render(this.#scene, camera);
    if (target) gl.setRenderTarget(null);
    gl.sortObjects = sortObjects;
    gl.autoClear = autoClear;
  }
}
