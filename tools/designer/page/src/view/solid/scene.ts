import {
  DirectionalLight,
  Group,
  HemisphereLight,
  InstancedMesh,
  Mesh,
  MOUSE,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Pair } from "../../protocol";

/** Where each model is first seen from. Models are one unit wide, around the origin. */
const homes = {
  terrain: [1.0, 1.5, 1.72],
  voxels: [1.7, 1.6, 2.4],
  globe: [-0.5, 0.7, 2.0],
} as const;

export type Solid = keyof typeof homes;

const viewpoints: Partial<Record<Solid, Vector3>> = {};

/** A lit model on a turntable. It draws only when something has changed. */
export class Turntable {
  readonly renderer = new WebGLRenderer({ antialias: true, alpha: true });
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(32, 1, 0.02, 30);
  private readonly controls = new OrbitControls(this.camera, this.renderer.domElement);
  private model: Object3D = new Group();
  private solid: Solid = "terrain";
  private pending = 0;

  constructor() {
    // From the left, as the map's light is.
    const sun = new DirectionalLight(0xfff2dc, 2.7);
    sun.position.set(-1.15, 1.2, 0.65);
    sun.castShadow = true;
    sun.shadow.mapSize.set(2048, 2048);
    sun.shadow.normalBias = 0.003;
    sun.shadow.bias = -0.0004;
    Object.assign(sun.shadow.camera, {
      left: -0.9,
      right: 0.9,
      top: 0.9,
      bottom: -0.9,
      near: 0.5,
      far: 3,
    });
    const fill = new DirectionalLight(0xc4d4ff, 0.9);
    fill.position.set(1, 0.3, 0.4);
    this.scene.add(sun, fill, new HemisphereLight(0xdce9ff, 0x8a7a68, 1.25));

    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.camera.position.set(...homes.terrain);
    // The right button moves through the world instead.
    this.controls.enablePan = false;
    this.controls.mouseButtons = { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.DOLLY };

    this.controls.maxDistance = 8;
    this.controls.addEventListener("change", () => this.drawSoon());
    this.controls.update();
  }

  /** Each kind of model keeps its own viewpoint. */
  turnTo(solid: Solid): void {
    viewpoints[this.solid] = this.camera.position.clone();
    this.solid = solid;
    this.lookFrom(viewpoints[solid]);
  }

  /** By default, from where this kind of model is first seen. */
  lookFrom(viewpoint = new Vector3(...homes[this.solid])): void {
    this.camera.position.copy(viewpoint);
    this.controls.target.y = this.solid === "globe" ? 0 : -0.06;
    this.controls.minDistance = this.solid === "globe" ? 0.65 : 0.3;
    this.controls.update();
  }

  /** Turns the model about its upright axis. */
  spinTo(angle: number): void {
    this.model.rotation.y = angle;
    this.drawSoon();
  }

  resize([width, height]: Pair): void {
    this.renderer.setSize(width, height);
    this.camera.aspect = width / height;
    // A tall stage must still hold the model's width.
    this.camera.zoom = Math.min(1, this.camera.aspect);
    this.camera.updateProjectionMatrix();
    this.drawSoon();
  }

  /** Takes over the model's geometry. */
  show(model: Object3D): void {
    this.model.removeFromParent().traverse((part) => {
      if (part instanceof Mesh) part.geometry.dispose();
      if (part instanceof InstancedMesh) part.dispose();
    });
    this.model = model;
    this.scene.add(model);
    this.renderer.shadowMap.needsUpdate = true;
    this.drawSoon();
  }

  /** How far along x and z a drag over the screen reaches, in widths of the model. */
  groundShift(right: number, down: number): Pair {
    const shift = new Vector3(right, 0, down)
      .applyAxisAngle(this.camera.up, this.controls.getAzimuthalAngle())
      .multiplyScalar((0.6 * this.controls.getDistance()) / this.renderer.domElement.clientHeight);
    return [shift.x, shift.z];
  }

  draw(): HTMLCanvasElement {
    cancelAnimationFrame(this.pending);
    this.pending = 0;
    this.renderer.render(this.scene, this.camera);
    return this.renderer.domElement;
  }

  private drawSoon(): void {
    this.pending ||= requestAnimationFrame(() => this.draw());
  }
}
