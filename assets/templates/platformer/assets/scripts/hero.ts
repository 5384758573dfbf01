import {
  Animation,
  Animator,
  after,
  CameraFollow,
  Character,
  clamp,
  emitParticles,
  field,
  mainCamera,
  playSound,
  Script,
  tween,
  Vec3,
} from "diorama";

/** Seconds. A jump still works just after leaving an edge, or just before landing. */
const GRACE = 0.12;
/** Metres below the checkpoint at which a fall is over. */
const DEEPEST_FALL = 9;

export default class Hero extends Script({
  speed: field.number({ default: 6.5, min: 0, unit: "m/s" }),
  jumpSpeed: field.number({ default: 10, min: 0, unit: "m/s" }),
  airJumps: field.number({ default: 1, min: 0, integer: true }),
  model: field.entity({ help: "The child with the animator." }),
  dust: field.entity({ help: "Particles for steps and landings." }),
}) {
  checkpoint = new Vec3();
  state: "playing" | "lost" | "cheering" = "playing";
  falls = 0;
  /** Seconds since it stood on something, and since jump was pressed. */
  airTime = 0;
  sincePress = Infinity;
  airJumpsLeft = 0;
  /** Letting go of jump cuts a rise short, unless a spring threw it. */
  mayCutShort = false;
  heading = 0;
  pose = "";

  start(): void {
    this.checkpoint = this.transform.worldPosition;
  }

  update(dt: number): void {
    const { velocity, grounded } = this.entity.get(Character);
    if (grounded && velocity.y <= 0) this.stand();
    else this.airTime += dt;
    this.steer(dt);
    if (this.state !== "playing") return;

    this.sincePress = this.input.pressed("jump") ? 0 : this.sincePress + dt;
    if (this.sincePress < GRACE) this.tryToJump();
    if (this.mayCutShort && velocity.y > 0 && !this.input.down("jump")) velocity.y *= 0.85;
    if (this.airTime > GRACE && velocity.y < -4 && this.pose !== "Fall") this.show("Fall", 0.25);
    if (this.transform.position.y < this.checkpoint.y - DEEPEST_FALL) this.fall();
  }

  /** Throws it upwards. */
  launch(speed: number, pose: string = "Flip"): void {
    this.entity.get(Character).velocity.y = speed;
    this.airTime = GRACE;
    this.sincePress = Infinity;
    this.mayCutShort = false;
    this.show(pose, 0.05);
  }

  cheer(): void {
    this.state = "cheering";
    this.heading = 0;
    this.show("Cheer", 0.3);
  }

  /** The walk and run clips have a "step" event for each foot. */
  onAnimationEvent(name: string): void {
    if (name !== "step" || this.airTime > 0) return;
    this.puff(2);
    playSound(this, "sounds/step.ogg", { pitch: this.game.random.range(0.85, 1.2) });
  }

  private steer(dt: number): void {
    const { velocity, grounded } = this.entity.get(Character);
    const wanted = new Vec3(this.input.axis("right"), 0, -this.input.axis("forward"));
    wanted.scale(this.state === "playing" ? this.speed / Math.max(1, wanted.length()) : 0);
    const grip = (grounded ? 14 : 7) * dt;
    velocity.x += (wanted.x - velocity.x) * grip;
    velocity.z += (wanted.z - velocity.z) * grip;

    if (!this.model) return;
    if (wanted.length() > 0) this.heading = (Math.atan2(wanted.x, wanted.z) * 180) / Math.PI;
    const { rotation } = this.model.transform;
    const turn = this.heading - rotation.y;
    rotation.y += clamp((turn - 360 * Math.round(turn / 360)) * 0.3, -20, 20);
    this.model.get(Animator).parameter = Math.hypot(velocity.x, velocity.z);
  }

  private stand(): void {
    if (this.airTime > 2 * GRACE) {
      this.puff(10);
      playSound(this, "sounds/land.ogg");
      this.model?.transform.scale.set(1.25, 0.7, 1.25);
      if (this.model) tween(this, this.model.transform.scale, { x: 1, y: 1, z: 1 }, 0.25, { ease: "back" });
    }
    if (this.pose && this.state !== "cheering") this.show("", 0.1);
    this.airTime = 0;
    this.airJumpsLeft = this.airJumps;
  }

  private tryToJump(): void {
    const isFromGround = this.airTime < GRACE;
    if (!isFromGround && this.airJumpsLeft === 0) return;
    if (!isFromGround) this.airJumpsLeft--;
    this.launch(this.jumpSpeed * (isFromGround ? 1 : 0.85), isFromGround ? "Jump" : "Flip");
    this.mayCutShort = true;
    this.puff(6);
    playSound(this, isFromGround ? "sounds/jump.ogg" : "sounds/flip.ogg");
  }

  private fall(): void {
    this.state = "lost";
    this.falls++;
    playSound(this, "sounds/fall.ogg");
    this.setFollowed(false);
    after(this, 0.6, this.comeBack);
  }

  private comeBack(): void {
    this.state = "playing";
    this.transform.teleport(this.checkpoint.clone().add({ x: 0, y: 1.5, z: 0 }));
    this.entity.get(Character).velocity.set(0, 0, 0);
    this.setFollowed(true);
  }

  private setFollowed(isFollowed: boolean): void {
    const follow = mainCamera(this.game)?.find(CameraFollow);
    if (follow) follow.target = isFollowed ? this.entity : null;
  }

  /** Plays one of the model's clips, or with no name the blend of idle, walk and run. */
  private show(pose: string, fade: number): void {
    this.pose = pose;
    if (this.model) this.game.use(Animation).play(this.model, pose ? `models/pip.glb#clip/${pose}` : null, { fade });
  }

  private puff(count: number): void {
    if (this.dust) emitParticles(this.dust, count);
  }
}
