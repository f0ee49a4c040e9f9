/** The bytes of the sample exports, by file name. The build makes this module. */
declare module "ad:assets" {
  const files: Record<string, Uint8Array>;
  export default files;
}
