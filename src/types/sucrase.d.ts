// Sucrase has two builds. Both of these are named from the same one, so that this is the state that its parser uses.
declare module 'sucrase/dist/esm/index.js' {
  export { transform } from 'sucrase';
}

declare module 'sucrase/dist/esm/parser/tokenizer/state.js' {
  export default class State {
    pos: number;
    restoreFromSnapshot(snapshot: { readonly pos: number }): void;
  }
}
