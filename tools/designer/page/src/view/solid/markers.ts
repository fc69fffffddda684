import { ConeGeometry, InstancedMesh, Matrix4, MeshLambertMaterial, type Object3D } from "three";
import { clamp } from "../../numbers";
import type { FrameRequest } from "../../protocol";
import type { dots } from "../scatters";

const mostMarkers = 50_000;
const materials = new Map<string, MeshLambertMaterial>();

/** A cone on the terrain for each point. The points may be those of an earlier grid. */
export function markers(
  heights: Float32Array,
  terrain: FrameRequest,
  scattered: typeof dots.value,
): Object3D[] {
  if (!scattered) return [];
  const { size, start, step } = scattered.grid;
  const side = terrain.size[0];
  return scattered.sets.map(({ colour, samples }) => {
    const radius = clamp(0.2 / Math.sqrt(samples.length), 0.001, 0.006);
    const material = materials.get(colour) ?? new MeshLambertMaterial({ color: colour });
    materials.set(colour, material);
    const shape = new ConeGeometry(radius, 3.5 * radius, 5).translate(0, 1.5 * radius, 0);
    const cones = new InstancedMesh(shape, material, Math.min(samples.length, mostMarkers));
    const onTerrain = (index: number, axis: 0 | 2): number =>
      Math.round(((start[axis] + index) * step) / terrain.step) - terrain.start[axis];
    const stride = Math.ceil(samples.length / mostMarkers);
    const matrix = new Matrix4();
    cones.count = 0;
    samples.forEach((sample, index) => {
      const [x, z] = [onTerrain(sample % size[0], 0), onTerrain(Math.floor(sample / size[0]), 2)];
      const height = x >= 0 && x < side && index % stride === 0 ? heights[z * side + x] : undefined;
      if (height !== undefined)
        cones.setMatrixAt(
          cones.count++,
          matrix.makeTranslation(x / (side - 1) - 0.5, height, z / (side - 1) - 0.5),
        );
    });
    cones.castShadow = true;
    return cones;
  });
}
