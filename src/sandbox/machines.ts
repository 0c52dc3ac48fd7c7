// Copies of QuickJS, each with a memory of its own. A script gets one to itself, wiped, so whatever state the last
// script left it in, even stopped half way through a C function, nothing needs to be freed and nothing carries over.
import type { QuickJSWASMModule } from 'quickjs-emscripten-core';
import { type Gauges, metered } from './meter.js';
import type * as QuickJs from './quickjs.js';

/** All that a script has. QuickJS's own limit is no use here: under Emscripten it does not add up sizes. */
export const memoryBytes = 64 * 2 ** 20;
const pageBytes = 2 ** 16;
/** More than the 90 kB that there are. */
const staticBytes = 2 ** 18;
/** One can only be made asynchronously, so they are made ahead. A game, the next one and a trial run may overlap. */
const machineCount = 4;

export interface Machine {
  readonly quickJs: QuickJSWASMModule;
  readonly fuel: Gauges['fuel'];
  /** It has asked for more memory than there is. */
  isFull: boolean;
  wipe(): void;
}

async function newMachine(library: typeof QuickJs, module: WebAssembly.Module): Promise<Machine> {
  // At its full size from the start, since quickjs-emscripten keeps views that growth would empty. Unused pages are free.
  const pages = memoryBytes / pageBytes;
  const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  wasmMemory.grow = () => {
    machine.isFull = true;
    throw new RangeError('The memory is full.');
  };
  let gauges!: Gauges;
  const emscripten = await library.loadEmscripten({
    wasmMemory,
    printErr: () => {},
    async instantiateWasm(imports, done) {
      const instance = await WebAssembly.instantiate(module, imports);
      gauges = instance.exports as unknown as Gauges;
      done(instance);
      return instance.exports;
    },
  } as Parameters<typeof library.loadEmscripten>[0]);
  emscripten.type = 'sync';

  // The static data, which says that the heap is empty, comes first. Then the stack, and then the heap.
  const bytes = new Uint8Array(wasmMemory.buffer);
  const stackTop = gauges.stackPointer.value;
  const staticData = bytes.slice(0, staticBytes);
  const machine: Machine = {
    quickJs: new library.QuickJSWASMModule(emscripten, new library.QuickJSFFI(emscripten)),
    fuel: gauges.fuel,
    isFull: false,
    wipe() {
      bytes.set(staticData);
      gauges.stackPointer.value = stackTop;
      machine.isFull = false;
    },
  };
  return machine;
}

export class Machines {
  static #loaded: Promise<Machines> | undefined;
  readonly #free: Machine[];
  /** By the one who has each, the oldest first. */
  readonly #taken = new Map<object, Machine>();

  private constructor(machines: Machine[]) {
    this.#free = machines;
  }

  static load(): Promise<Machines> {
    return (this.#loaded ??= import('./quickjs.js').then(async (library) => {
      const module = await WebAssembly.compile(metered(library.wasm));
      return new Machines(await Promise.all(Array.from({ length: machineCount }, () => newMachine(library, module))));
    }));
  }

  /** If none is free, the owner who has left one idle for longest loses it. */
  take(owner: object): Machine {
    const [idlest = owner] = this.#taken.keys();
    if (this.#free.length === 0) this.release(idlest);
    const machine = this.#free.pop() as Machine;
    this.#taken.set(owner, machine);
    machine.wipe();
    return machine;
  }

  /** Notes that an owner is using its machine. False if it has none now. */
  use(owner: object): boolean {
    const machine = this.#taken.get(owner);
    if (machine && this.#taken.delete(owner)) this.#taken.set(owner, machine);
    return machine !== undefined;
  }

  release(owner: object): void {
    const machine = this.#taken.get(owner);
    if (machine && this.#taken.delete(owner)) this.#free.push(machine);
  }
}
