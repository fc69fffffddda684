import { Mesh, MeshLambertMaterial, type Object3D, SphereGeometry, Vector3 } from "three";
import { clamp } from "../../numbers";
import type { Frame } from "../../protocol";
import { globeWidth } from "../subject";
import { drape } from "./drape";

const ground = new MeshLambertMaterial();

/** A map of latitude and longitude on a ball, whose land stands out by a few hundredths. */
export function globeModel(frame: Frame, relief: number): Object3D {
  const {
    values,
    range: [low, high],
    seaLevel,
    request: { size, step, map },
  } = frame;
  const sea = map?.style === "biomes" || map?.seaLevel ? seaLevel : 0;
  const ball = new SphereGeometry(1, 256, 128);
  const [position, normal, uv] = [
    ball.getAttribute("position"),
    ball.getAttribute("normal"),
    ball.getAttribute("uv"),
  ];
  const up = new Vector3();
  for (let vertex = 0; vertex < uv.count; vertex++) {
    // The map's two edges meet, and its rows are half as many, from the north pole on.
    const [east, south] = [clamp(uv.getX(vertex), 0, 1), 1 - uv.getY(vertex)];
    const [column, row] = [(east * globeWidth) / step, (south * globeWidth) / 2 / step];
    const value = values[Math.round(row) * size[0] + Math.round(east < 1 ? column : 0)] ?? low;
    const lift =
      0.025 * Math.min(relief, 4) * (clamp((value - low) / (high - low) - sea, 0, 1) || 0);
    up.setFromSphericalCoords(1, Math.PI * south, Math.PI * (2 * east - 1));
    normal.setXYZ(vertex, up.x, up.y, up.z);
    up.multiplyScalar(0.5 * (1 + lift));
    position.setXYZ(vertex, up.x, up.y, up.z);
    uv.setXY(vertex, (column + 0.5) / size[0], (row + 0.5) / size[2]);
  }
  drape(ground, frame);
  return new Mesh(ball, ground);
}
