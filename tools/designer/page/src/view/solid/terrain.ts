import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Group,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  PlaneGeometry,
} from "three";
import { clamp } from "../../numbers";
import type { Frame } from "../../protocol";
import type { dots } from "../scatters";
import { drape } from "./drape";
import { markers } from "./markers";

const ground = new MeshLambertMaterial({ shadowSide: DoubleSide });
const earth = new MeshLambertMaterial({ vertexColors: true, side: DoubleSide });
const water = new MeshLambertMaterial({ color: 0x3d9cc8, transparent: true, opacity: 0.34 });
const [topsoil, bedrock] = [new Color(0x8a7358), new Color(0x35302e)];

const slab = new MeshLambertMaterial({ color: topsoil });

/** In widths of the model, with the sea at 0. */
function heightsOf(
  { values, range: [low, high], seaLevel, rise, request }: Frame,
  relief: number,
): Float32Array {
  const extent = high - low;
  // Steep ground gets a believable slope, unless that would make a tower of the whole.
  const scale = relief * Math.min(1.25 / (rise * request.size[0]), 0.26 / extent);
  const sea = low + seaLevel * extent;
  return values.map((value) => (clamp(value, low - extent, high + extent) - sea) * scale || 0);
}

let triangles = new Uint32Array();

function trianglesOf(side: number): Uint32Array {
  const count = 6 * (side - 1) ** 2;
  if (triangles.length === count) return triangles;
  triangles = new Uint32Array(count);
  for (let at = 0, row = 0; row < side - 1; row++) {
    for (let corner = row * side; corner < (row + 1) * side - 1; corner++, at += 6) {
      triangles.set(
        [corner, corner + side, corner + 1, corner + 1, corner + side, corner + side + 1],
        at,
      );
    }
  }
  return triangles;
}

function surface(heights: Float32Array, side: number): BufferGeometry {
  const positions = new Float32Array(3 * heights.length);
  const normals = new Float32Array(3 * heights.length);
  const texels = new Float32Array(2 * heights.length);
  const cell = 1 / (side - 1);
  const at = (x: number, z: number): number =>
    heights[clamp(z, 0, side - 1) * side + clamp(x, 0, side - 1)] ?? 0;
  for (let z = 0, i = 0; z < side; z++) {
    for (let x = 0; x < side; x++, i++) {
      positions[3 * i] = x * cell - 0.5;
      positions[3 * i + 1] = at(x, z);
      positions[3 * i + 2] = z * cell - 0.5;
      // The shader makes them unit vectors.
      normals[3 * i] = (at(x - 1, z) - at(x + 1, z)) / (2 * cell);
      normals[3 * i + 1] = 1;
      normals[3 * i + 2] = (at(x, z - 1) - at(x, z + 1)) / (2 * cell);
      texels[2 * i] = (x + 0.5) / side;
      texels[2 * i + 1] = (z + 0.5) / side;
    }
  }
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("uv", new BufferAttribute(texels, 2))
    .setIndex(new BufferAttribute(trianglesOf(side), 1));
}

/** The four cut faces, from the surface down to the floor. */
function walls(heights: Float32Array, side: number, floor: number): BufferGeometry {
  const last = side - 1;
  const edges = [
    (i: number) => [i, 0],
    (i: number) => [last, i],
    (i: number) => [i, last],
    (i: number) => [0, i],
  ];
  const positions: number[] = [];
  const colours: number[] = [];
  for (const edge of edges) {
    const add = (i: number, isTop: boolean): void => {
      const [x = 0, z = 0] = edge(i);
      positions.push(x / last - 0.5, isTop ? (heights[z * side + x] ?? 0) : floor, z / last - 0.5);
      colours.push(...(isTop ? topsoil : bedrock).toArray());
    };
    for (let i = 0; i < last; i++) {
      for (const [step, top] of [
        [0, 1],
        [0, 0],
        [1, 1],
        [1, 1],
        [0, 0],
        [1, 0],
      ] as const)
        add(i + step, top === 1);
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(new Float32Array(positions), 3))
    .setAttribute("color", new BufferAttribute(new Float32Array(colours), 3));
  geometry.computeVertexNormals();
  return geometry;
}

/** A block of land in the map's colours, with its sea. */
export function terrainModel(frame: Frame, relief: number, scattered: typeof dots.value): Object3D {
  const side = frame.request.size[0];
  const heights = heightsOf(frame, relief);
  const lowest = heights.reduce((least, height) => Math.min(least, height));
  drape(ground, frame);
  const land = new Mesh(surface(heights, side), ground);
  land.castShadow = true;
  land.receiveShadow = true;

  const floor = lowest - 0.035;
  const underside = new Mesh(new PlaneGeometry().rotateX(Math.PI / 2).translate(0, floor, 0), slab);
  const model = new Group().add(
    land,
    underside,
    new Mesh(walls(heights, side, floor), earth),
    ...markers(heights, frame.request, scattered),
  );
  const { style, seaLevel } = frame.request.map ?? {};
  if (lowest < 0 && (style === "biomes" || seaLevel)) {
    const sea = new Mesh(new BoxGeometry(0.999, -lowest, 0.999).translate(0, lowest / 2, 0), water);
    sea.receiveShadow = true;
    model.add(sea);
  }
  return model;
}
