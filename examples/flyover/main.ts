// Flies over examples/range.noise. `./dev web` bundles this into build/web/site/flyover.

import * as THREE from "three";
import { Ground } from "./ground";

const unitsPerSecond = 30;
const sky = new THREE.Color("#b4cde6");

const ground = new Ground();
const scene = new THREE.Scene().add(ground);
scene.background = sky;
scene.fog = new THREE.Fog(sky, 300, 3000);
const camera = new THREE.PerspectiveCamera(55, 1, 1, 3500);
camera.position.y = 190;
camera.rotation.set(-0.35, 0, 0, "YXZ");

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.prepend(renderer.domElement);
function fitWindow(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", fitWindow);
fitWindow();

addEventListener("pointermove", ({ buttons, movementX }) => {
  if (buttons) camera.rotation.y += movementX / 500;
});

const status = document.querySelector("output") as HTMLOutputElement;
let lastTime = 0;
renderer.setAnimationLoop((time) => {
  const distance = Math.min((time - lastTime) / 1000, 0.1) * unitsPerSecond;
  lastTime = time;
  camera.position.x -= distance * Math.sin(camera.rotation.y);
  camera.position.z -= distance * Math.cos(camera.rotation.y);
  ground.update(camera.position);
  status.value = `Drag to steer. ${ground.children.length} chunks are shown, and ${ground.missing} are on their way.`;
  renderer.render(scene, camera);
});
