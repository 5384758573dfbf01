import {
  Character,
  clamp,
  field,
  Material,
  mainCamera,
  playSound,
  Script,
  Sprite,
  shakeCamera,
  spawn,
  tween,
  Vec3,
} from "diorama";

/** A jump still works this long after leaving a ledge, and when pressed this long before landing. */
const GRACE = 0.1;

export default class Hero extends Script({
  speed: field.number({ default: 7, min: 0, unit: "m/s" }),
  acceleration: field.number({ default: 60, min: 0, unit: "m/s²" }),
  jumpSpeed: field.number({ default: 17, min: 0, unit: "m/s" }),
  lowest: field.number({ default: -5, unit: "m", help: "Below this height it goes back to the last safe place." }),
  body: field.entity({ help: "The child with the sprite, which squashes and stretches." }),
}) {
  sinceGround = 0;
  sincePress = GRACE;
  safePlace = new Vec3();

  start(): void {
    this.safePlace.copy(this.transform.position);
  }

  update(dt: number): void {
    const character = this.entity.get(Character);
    const { velocity, grounded } = character;
    const wanted = this.input.axis("move") * this.speed;
    velocity.x += clamp(wanted - velocity.x, -this.acceleration * dt, this.acceleration * dt);
    character.dropThrough = this.input.down("drop");

    if (grounded && this.sinceGround > 0.3) this.land();
    this.sinceGround = grounded ? 0 : this.sinceGround + dt;
    this.sincePress = this.input.pressed("jump") ? 0 : this.sincePress + dt;
    if (this.sincePress < GRACE && this.sinceGround < GRACE) this.jump();
    // Letting go early makes a lower jump.
    character.gravityScale = velocity.y > 0 && !this.input.down("jump") ? 2.5 : 1;

    const sprite = this.body?.find(Sprite);
    if (sprite) {
      if (wanted !== 0) sprite.flipX = wanted < 0;
      if (this.sinceGround > 0) sprite.clip = velocity.y > 0 ? "jump" : "fall";
      else sprite.clip = Math.abs(velocity.x) > 0.5 ? "run" : "idle";
    }
    if (this.transform.position.y < this.lowest) this.goBack();
  }

  jump(): void {
    this.entity.get(Character).velocity.y = this.jumpSpeed;
    this.sincePress = this.sinceGround = GRACE;
    playSound(this, "sounds/jump.wav");
    this.squash(0.75);
  }

  land(): void {
    this.safePlace.copy(this.transform.position);
    playSound(this, "sounds/land.wav");
    spawn(this, "prefabs/dust.prefab", { position: this.transform.position });
    this.squash(1.3);
  }

  squash(width: number): void {
    if (!this.body) return;
    this.body.transform.scale.set(width, 1 / width);
    tween(this, this.body.transform.scale, { x: 1, y: 1 }, 0.18, { ease: "out" });
  }

  goBack(): void {
    const camera = mainCamera(this.game);
    if (camera) shakeCamera(camera, 0.25);
    playSound(this, "sounds/splash.wav");
    this.entity.get(Character).velocity.set(0, 0);
    this.transform.teleport(this.safePlace);
    const uniforms = this.body?.find(Material)?.uniforms;
    if (uniforms) tween(this, Object.assign(uniforms, { flash: 1 }), { flash: 0 }, 0.5);
  }
}
