// Files that the build embeds. scripts/embedding.mjs does it, for esbuild and for jest.

/** A script for the sandbox, joined with all that it imports. */
declare module '*.guest.ts?text' {
  const text: string;
  export default text;
}

declare module '@jitl/quickjs-wasmfile-release-sync/wasm' {
  const bytes: Uint8Array;
  export default bytes;
}
