// What Emscripten writes beside a .wasm file. The build says which one is meant.
declare module "#emscripten" {
  export default function instantiate<Exports>(hooks: object): Promise<Exports>;
}
