// The ground as a quadtree: each chunk near the camera gives way to four finer ones.

import * as THREE from "three";
import { type Chunk, cells, metresPerUnit, type Place, widthAt } from "./chunks";

const coarsest = 5;
const material = new THREE.MeshBasicMaterial({ vertexColors: true });

function meshOf({ level, x, z }: Place, { heights, rgba }: Chunk): THREE.Mesh {
  const width = widthAt(level);
  const geometry = new THREE.PlaneGeometry(1, 1, cells + 2, cells + 2);
  const corners = geometry.getAttribute("position");
  const colours = new THREE.BufferAttribute(new Float32Array(3 * corners.count), 3);
  const colour = new THREE.Color();
  for (let index = 0; index < corners.count; index++) {
    const [column, row] = [(index % (cells + 3)) - 1, Math.floor(index / (cells + 3)) - 1];
    const [i, j] = [THREE.MathUtils.clamp(column, 0, cells), THREE.MathUtils.clamp(row, 0, cells)];
    // The outermost corners hang down as a skirt, which hides the cracks between levels.
    const drop = i === column && j === row ? 0 : (4 * width) / cells;
    const height = Math.max(heights[(j + 1) * (cells + 3) + i + 1] ?? 0, 0) / metresPerUnit;
    corners.setXYZ(index, (i * width) / cells, height - drop, (j * width) / cells);
    colour
      .fromArray(rgba, 4 * (j * (cells + 1) + i))
      .multiplyScalar(1 / 255)
      .convertSRGBToLinear();
    colours.setXYZ(index, colour.r, colour.g, colour.b);
  }
  const mesh = new THREE.Mesh(geometry.setAttribute("color", colours), material);
  mesh.position.set(x * width, 0, z * width);
  return mesh;
}

const keyOf = ({ level, x, z }: Place): string => `${level} ${x} ${z}`;

export class Ground extends THREE.Group {
  /** How many chunks are wanted and not here yet. */
  missing = 0;
  private readonly meshes = new Map<string, THREE.Mesh>();
  private readonly worker = new Worker("worker.js", { type: "module" });
  private isWaiting = false;

  update(eye: THREE.Vector3): void {
    const distanceTo = ({ level, x, z }: Place): number =>
      Math.hypot(x + 0.5 - eye.x / widthAt(level), z + 0.5 - eye.z / widthAt(level));
    const wanted = new Map<string, Place>();
    const want = (place: Place): boolean => {
      wanted.set(keyOf(place), place);
      return this.meshes.has(keyOf(place));
    };
    const show = (place: Place): void => {
      const { level, x, z } = place;
      const parts = [0, 1, 2, 3].map((i) => ({
        level: level - 1,
        x: 2 * x + (i & 1),
        z: 2 * z + (i >> 1),
      }));
      const isSplit = level > 0 && distanceTo(place) < 1.5 && parts.filter(want).length === 4;
      if (isSplit) parts.forEach(show);
      else this.add(this.meshes.get(keyOf(place)) as THREE.Mesh);
    };
    this.clear();
    for (let i = 0; i < 25; i++) {
      const [x = 0, z = 0] = [eye.x, eye.z].map((each) => Math.floor(each / widthAt(coarsest)) - 2);
      const place = { level: coarsest, x: x + (i % 5), z: z + Math.floor(i / 5) };
      if (want(place)) show(place);
    }

    for (const [key, mesh] of this.meshes) {
      if (!wanted.has(key) && this.meshes.delete(key)) mesh.geometry.dispose();
    }
    const absent = [...wanted.values()].filter((place) => !this.meshes.has(keyOf(place)));
    this.missing = absent.length;
    if (!this.isWaiting)
      this.fetch(absent.sort((a, b) => distanceTo(a) - distanceTo(b)).slice(0, 8));
  }

  private fetch([place, ...rest]: Place[]): void {
    this.isWaiting = place !== undefined;
    if (!place) return;
    this.worker.onmessage = ({ data }) => {
      this.meshes.set(keyOf(place), meshOf(place, data));
      this.fetch(rest);
    };
    this.worker.postMessage(place);
  }
}
