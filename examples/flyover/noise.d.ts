// The bundler is told to load these as text.
declare module "*.noise" {
  const text: string;
  export default text;
}
