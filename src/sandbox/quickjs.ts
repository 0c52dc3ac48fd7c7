// All of QuickJS. The build makes this a file of its own, dist/quickjs.js, which is read only when a sandbox is wanted.
export { default as loadEmscripten } from '@jitl/quickjs-wasmfile-release-sync/emscripten-module';
export { QuickJSFFI } from '@jitl/quickjs-wasmfile-release-sync/ffi';
export { default as wasm } from '@jitl/quickjs-wasmfile-release-sync/wasm';
export { QuickJSWASMModule } from 'quickjs-emscripten-core';
