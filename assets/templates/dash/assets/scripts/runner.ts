import { Character, clamp, type Entity, emit, field, lerp, Script, type SoundRule } from "diorama";
import { BEAT_SECONDS } from "./beat.ts";
import { Crashed, Sparked } from "./events.ts";

export type Form = "cube" | "ship";

export default class Runner extends Script({
  speed: field.number({ default: 10, min: 1, unit: "m/s", help: "At 10, a beat of the music is four blocks." }),
  jumpSpeed: field.number({ default: 22.8, min: 0, unit: "m/s" }),
  thrust: field.number({ default: 36, min: 0, unit: "m/s²", help: "How hard the ship climbs and dives." }),
  climbSpeed: field.number({ default: 7.5, min: 0, unit: "m/s", help: "The ship's fastest, up or down." }),
  color: field.color({ default: "#7dffcf", help: "Of its trail and sparks." }),
  cube: field.entity(),
  ship: field.entity(),
}) {
  state: "waiting" | "running" | "crashed" = "waiting";
  form: Form = "cube";
  home = this.transform.position.clone();
  isHeld = false;
  hasJumped = false;
  /** A press that nothing has used yet, and that is still held. An orb needs one. */
  hasFreshPress = false;

  /** Goes back to the start, to wait there or to run. */
  reset(state: "waiting" | "running"): void {
    this.state = state;
    this.transform.teleport(this.home);
    this.entity.get(Character).velocity.set(state === "running" ? this.speed : 0, 0);
    this.become("cube");
  }

  become(form: Form): void {
    const body = this.entity.get(Character);
    this.form = form;
    body.gravityScale = form === "cube" ? 1 : 0;
    body.velocity.y /= 2;
    this.show(form);
  }

  halt(): void {
    this.state = "waiting";
    this.become("cube");
    this.entity.get(Character).velocity.x = 0;
  }

  launch(speed: number): void {
    this.entity.get(Character).velocity.y = speed;
    this.hasFreshPress = false;
  }

  update(dt: number): void {
    this.isHeld = this.input.down("jump");
    this.hasFreshPress = this.isHeld && (this.hasFreshPress || this.input.pressed("jump"));
    this.hasJumped = false;
    if (this.state !== "running") return;
    const { velocity, grounded } = this.entity.get(Character);
    // Only a wall slows it down.
    if (velocity.x < this.speed / 2) {
      this.crash();
      return;
    }
    velocity.x = this.speed;
    if (this.form === "ship") this.fly(dt);
    else this.roll(dt, grounded && velocity.y <= 0);
  }

  onEnter(other: Entity, _otherShape: string, ownShape: string): void {
    // Spikes hurt only the small shape in the middle, so a graze is forgiven.
    if (ownShape === "heart" && other.tags.includes("hazard")) this.crash();
  }

  defineSounds(): SoundRule[] {
    const isRunning = this.state === "running";
    return [
      { sound: "sounds/jump.ogg", when: this.hasJumped, once: true, volume: 0.25 },
      { sound: "sounds/crash.ogg", when: this.state === "crashed", once: true },
      { sound: "sounds/thrust.ogg", when: isRunning && this.form === "ship" && this.isHeld, volume: 0.35, fade: 0.08 },
    ];
  }

  private roll(dt: number, isOnGround: boolean): void {
    this.hasJumped = isOnGround && this.isHeld;
    if (this.hasJumped) this.launch(this.jumpSpeed);
    if (!this.cube) return;
    const { rotation } = this.cube.transform;
    if (isOnGround && !this.hasJumped) rotation.z = lerp(rotation.z, Math.round(rotation.z / 90) * 90, 0.5);
    else rotation.z -= (180 * dt) / BEAT_SECONDS;
  }

  private fly(dt: number): void {
    const { velocity } = this.entity.get(Character);
    velocity.y = clamp(velocity.y + (this.isHeld ? dt : -dt) * this.thrust, -this.climbSpeed, this.climbSpeed);
    if (!this.ship) return;
    const { rotation } = this.ship.transform;
    rotation.z = lerp(rotation.z, velocity.y * 4.5, 0.3);
  }

  private crash(): void {
    if (this.state !== "running") return;
    const body = this.entity.get(Character);
    const { x, y } = this.transform.position;
    this.state = "crashed";
    body.velocity.set(0, 0);
    body.gravityScale = 0;
    this.show(undefined);
    emit(this, Sparked, { x, y, color: this.color, reach: 4.5 });
    emit(this, Crashed);
  }

  private show(form: Form | undefined): void {
    for (const name of ["cube", "ship"] as const) {
      const look = this[name];
      if (!look) continue;
      look.enabled = name === form;
      look.transform.rotation.z = 0;
    }
  }
}
