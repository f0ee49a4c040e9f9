/** A compiled module from `generated/`, such as `rachis-wasm/4.2.plain.js`: compressed, then encoded as text. */
declare module "rachis-wasm/*" {
  const packed: string;
  export default packed;
}
