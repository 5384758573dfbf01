// Functions that run in the editor's page.

/** After `watch.arm()`, `watch.changed` tells how long the next input took to change the Scene view's middle pixel. */
export function watchSceneView() {
  const prototype = WebGL2RenderingContext.prototype;
  const { shaderSource, drawElementsInstanced } = prototype;
  const requestFrame = window.requestAnimationFrame.bind(window);
  let [sceneGl, color, lastDraw, trial] = [undefined, "", 0, undefined];
  const isScene = (gl) => gl.canvas.closest('[aria-label="Scene view"]') !== null;

  prototype.shaderSource = function (shader, source) {
    trial?.sources.push(source);
    shaderSource.call(this, shader, source);
  };
  prototype.drawElementsInstanced = function (...args) {
    if (isScene(this)) sceneGl = this;
    lastDraw = performance.now();
    drawElementsInstanced.apply(this, args);
  };
  const onInput = ({ timeStamp }) => {
    if (trial) trial.start ??= timeStamp;
  };
  for (const type of ["keydown", "pointermove"]) addEventListener(type, onInput, true);
  window.requestAnimationFrame = (callback) =>
    requestFrame((now) => {
      sceneGl = undefined;
      if (trial?.start) trial.frames.add(now);
      callback(now);
      if (!sceneGl) return;
      const [gl, pixel] = [sceneGl, new Uint8Array(4)];
      gl.readPixels(gl.drawingBufferWidth >> 1, gl.drawingBufferHeight >> 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      if (trial && color !== pixel.join()) {
        const { start, frames, sources, resolve } = trial;
        resolve({ ms: performance.now() - start, frames: frames.size, compiles: sources.length, sources });
        trial = undefined;
      }
      color = pixel.join();
    });
  window.watch = {
    arm() {
      this.changed = new Promise((resolve, reject) => {
        setTimeout(reject, 10_000, new Error("The Scene view did not change."));
        trial = { frames: new Set(), sources: [], resolve };
      });
    },
    /** Long enough for thumbnails, which follow an edit after a pause, to have been drawn. */
    async untilStill() {
      while (performance.now() - lastDraw < 600) await new Promise((resolve) => setTimeout(resolve, 50));
    },
  };
}

/** Compiles a fresh twin of the first two sources in a bare context, and fills a canvas of the Scene view's size. */
export function timeBareCompile([vertex, fragment]) {
  const { width, height } = document.querySelector('[aria-label="Scene view"] canvas');
  window.bareGl ??= new OffscreenCanvas(width, height).getContext("webgl2");
  const gl = window.bareGl;
  const start = performance.now();
  const program = gl.createProgram();
  const twin = fragment.replace("(typed % 2)", `(typed % 2) + ${Math.random().toFixed(6)}`);
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, twin],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform1i(gl.getUniformLocation(program, "dioramaSkyMap"), 1);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT16, 1, 1);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  // A negative slot makes a linked vertex stage fill the screen.
  gl.vertexAttrib4f(gl.getAttribLocation(program, "instanceMatrix"), 1, 0, 0, -1);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const ms = performance.now() - start;
  if (gl.getError() !== gl.NO_ERROR) throw new Error(`The bare program did not draw. ${gl.getProgramInfoLog(program)}`);
  return ms;
}
