import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  GLSL3,
  Mesh,
  RawShaderMaterial,
  type Texture,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";

const vertexShader = /* glsl */ `
in vec3 position;
out vec2 at;
void main() { at = position.xy * 0.5 + 0.5; gl_Position = vec4(position, 1.0); }`;

const ANY_CAMERA = new Camera();

/** A fragment shader over the whole picture. It reads `at`, from 0 to 1, and writes `color`, which is blended in. */
export class ScreenPass {
  readonly #triangle: Mesh<BufferGeometry, RawShaderMaterial>;

  /** With `depthTest`, the shader writes `gl_FragDepth` and the scene hides it. */
  constructor(uniforms: Record<string, unknown>, code: string, { depthTest = false } = {}) {
    const material = new RawShaderMaterial({
      glslVersion: GLSL3,
      transparent: true,
      depthTest,
      depthWrite: false,
      uniforms: Object.fromEntries(Object.entries(uniforms).map(([name, value]) => [name, { value }])),
      vertexShader,
      fragmentShader: `precision highp float;\nprecision highp int;\nin vec2 at;\nout vec4 color;\n${code}`,
    });
    const corners = new BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3);
    this.#triangle = new Mesh(new BufferGeometry().setAttribute("position", corners), material);
    this.#triangle.frustumCulled = false;
  }

  /** Copies a picture. */
  static showing(picture: Texture): ScreenPass {
    const code = "uniform sampler2D picture;\nvoid main() { color = vec4(texture(picture, at).rgb, 1.0); }";
    return new ScreenPass({ picture }, code);
  }

  set(uniforms: Record<string, unknown>): this {
    for (const [name, value] of Object.entries(uniforms)) this.#triangle.material.uniforms[name].value = value;
    return this;
  }

  draw(gl: WebGLRenderer, target: WebGLRenderTarget | null = null): void {
    gl.autoClear = false;
    gl.setRenderTarget(target);
    gl.render(this.#triangle, ANY_CAMERA);
    gl.setRenderTarget(null);
  }

  dispose(): void {
    this.#triangle.geometry.dispose();
    this.#triangle.material.dispose();
  }
}
