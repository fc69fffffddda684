import { DataTexture, LinearFilter, type MeshLambertMaterial, SRGBColorSpace } from "three";
import type { Frame } from "../../protocol";

/** Gives a material the colours of a map, in place of those that it had. */
export function drape(material: MeshLambertMaterial, { rgba, request: { size } }: Frame): void {
  material.map?.dispose();
  material.map = Object.assign(new DataTexture(rgba, size[0], size[2]), {
    colorSpace: SRGBColorSpace,
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}
