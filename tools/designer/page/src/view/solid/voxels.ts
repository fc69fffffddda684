import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Color,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  SRGBColorSpace,
} from "three";
import type { Frame, Triple } from "../../protocol";
import { session } from "../../server";
import { hasBlockIds } from "../blocks";

/** Fine noise can have ten times more, which no browser would draw. */
const mostFaces = 1_500_000;

const blocks = new MeshLambertMaterial({ vertexColors: true });
const cage = new LineSegments(
  new EdgesGeometry(new BoxGeometry()),
  new LineBasicMaterial({ color: 0x8fa3b8, transparent: true, opacity: 0.22 }),
);

const meadow = new Color(0x4c9448);
const upland = new Color(0xc2c878);
const soil = new Color(0x94704c);
const stone = new Color(0xb4b0aa);
const deepStone = new Color(0x747888);
const palette = session.palette.map(([red, green, blue]) =>
  new Color().setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace),
);

/** Solid voxels, with a margin of air so that every one has neighbours. */
class Volume {
  readonly side: number;
  readonly strides: Triple;
  readonly solid: Uint8Array;
  /** For each column, the top of its highest solid voxel, above the cut too. */
  readonly tops: Uint16Array;
  /** Undefined if the values are not block ids. */
  readonly ids: Float32Array | undefined;
  count = 0;

  constructor(frame: Frame, threshold: number, cut: number) {
    const { values, request } = frame;
    const side = request.size[0];
    const wider = side + 2;
    this.side = side;
    this.ids = hasBlockIds(frame) ? values : undefined;
    this.strides = [1, wider, wider * wider];
    this.solid = new Uint8Array(wider ** 3);
    this.tops = new Uint16Array(side * side);
    for (let z = 0, i = 0; z < side; z++) {
      for (let y = 0; y < side; y++) {
        for (let x = 0; x < side; x++, i++) {
          if (!((values[i] ?? 0) > threshold)) continue;
          this.count++;
          this.tops[z * side + x] = y + 1;
          if (y < (1 - cut) * side) this.solid[x + 1 + wider * (y + 1 + wider * (z + 1))] = 1;
        }
      }
    }
  }

  /** Each face that meets air, as 6 × its voxel's index + its direction. */
  faces(): number[] {
    const { solid } = this;
    const steps = this.strides.flatMap((stride) => [stride, -stride]);
    const found: number[] = [];
    for (let index = 0; index < solid.length && found.length <= mostFaces; index++) {
      for (let way = 0; solid[index] && way < 6; way++) {
        if (!solid[index + (steps[way] ?? 0)]) found.push(6 * index + way);
      }
    }
    return found;
  }

  placeOf(index: number): Triple {
    const wider = this.side + 2;
    return [
      (index % wider) - 1,
      (Math.floor(index / wider) % wider) - 1,
      Math.floor(index / wider ** 2) - 1,
    ];
  }

  /** A block has its own colour. Any other field has grass under the sky, soil below it, and then stone. */
  paint([x, y, z]: Triple, colour: Color): void {
    const top = this.tops[z * this.side + x] ?? 0;
    const depth = top === this.side ? Infinity : top - 1 - y;
    const height = y / this.side;
    const block = palette[this.ids?.[x + this.side * (y + this.side * z)] ?? -1];
    if (block) colour.copy(block);
    else if (depth === 0) colour.lerpColors(meadow, upland, height * height);
    else if (depth < 3) colour.copy(soil);
    else colour.lerpColors(deepStone, stone, Math.min(1, 1.5 * height));
    const grain = (Math.imul((x * 73 + y * 19349) ^ (z * 8349), 0x9e3779b1) >>> 24) / 255;
    colour.multiplyScalar(0.93 + 0.1 * grain);
  }
}

const corners = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;

function meshOf(volume: Volume, faces: number[]): BufferGeometry {
  const { solid, strides } = volume;
  const positions = new Uint8Array(12 * faces.length);
  const normals = new Int8Array(12 * faces.length);
  const colours = new Uint16Array(12 * faces.length);
  const triangles = new Uint32Array(6 * faces.length);
  const colour = new Color();

  faces.forEach((code, face) => {
    const [index, axis, sign] = [Math.floor(code / 6), (code % 6) >> 1, code % 2 ? -1 : 1];
    // The face's own two axes, in the order that winds it outwards.
    const [u, v] = sign > 0 ? [(axis + 1) % 3, (axis + 2) % 3] : [(axis + 2) % 3, (axis + 1) % 3];
    const air = index + sign * (strides[axis] ?? 0);
    const place = volume.placeOf(index);
    volume.paint(place, colour);

    let lean = 0;
    corners.forEach(([du, dv], corner) => {
      const at = 12 * face + 3 * corner;
      positions[at + axis] = (place[axis] ?? 0) + (sign > 0 ? 1 : 0);
      positions[at + u] = (place[u] ?? 0) + du;
      positions[at + v] = (place[v] ?? 0) + dv;
      normals[at + axis] = 127 * sign;
      // A corner is darker for each voxel that crowds it.
      const [a, b] = [(2 * du - 1) * (strides[u] ?? 0), (2 * dv - 1) * (strides[v] ?? 0)];
      const crowd = (solid[air + a] ?? 0) + (solid[air + b] ?? 0) + (solid[air + a + b] ?? 0);
      const light = 65535 * (1 - 0.22 * crowd);
      colours[at] = colour.r * light;
      colours[at + 1] = colour.g * light;
      colours[at + 2] = colour.b * light;
      lean += corner % 2 ? -crowd : crowd;
    });
    // The diagonal avoids the darker corners, or their shade would streak along it.
    [0, 1, 2, 0, 2, 3].forEach((corner, i) => {
      triangles[6 * face + i] = 4 * face + ((corner + (lean > 0 ? 1 : 0)) % 4);
    });
  });
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3, true))
    .setAttribute("color", new BufferAttribute(colours, 3, true))
    .setIndex(new BufferAttribute(triangles, 1));
}

export interface Voxels {
  model: Object3D;
  solidShare: number;
  isTooRough: boolean;
}

/** The voxels above a threshold, less the share `cut` at the top of the volume. */
export function voxelModel(frame: Frame, threshold: number, cut: number): Voxels {
  const volume = new Volume(frame, threshold, cut);
  const faces = volume.faces();
  const mesh = new Mesh(meshOf(volume, faces), blocks);
  mesh.scale.setScalar(1 / volume.side);
  mesh.position.setScalar(-0.5);
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  return {
    model: new Group().add(mesh, cage),
    solidShare: volume.count / frame.values.length,
    isTooRough: faces.length > mostFaces,
  };
}
