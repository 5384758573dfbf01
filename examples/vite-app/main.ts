import { addScript, Camera, createGame, field, Light, loadGame, Material, Mesh, Player, Script } from "diorama";

class Spin extends Script({ speed: field.number({ default: 90 }) }) {
  update(dt: number): void {
    this.transform.rotation.y += this.speed * dt;
  }
}

/** A game made in code. */
async function playCube(canvas: HTMLCanvasElement): Promise<void> {
  const game = createGame();
  const camera = game.world.create({ name: "Camera" });
  camera.add(Camera);
  camera.transform.position.set(0, 0, 3);
  const sun = game.world.create({ name: "Sun" });
  sun.add(Light);
  sun.transform.rotation.set(-40, 30, 0);
  const cube = game.world.create({ name: "Cube" });
  cube.add(Mesh);
  cube.get(Material).uniforms.albedo = "#f0954a";
  addScript(cube, Spin, { speed: 45 });
  await new Player(game, canvas).start();
}

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
// With #exported in the address: the game that `diorama export --target web --out public/game` made.
void (location.hash === "#exported" ? loadGame("game/index.html", canvas) : playCube(canvas));
