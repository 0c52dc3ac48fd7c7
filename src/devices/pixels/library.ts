import nodePixel from 'node-pixel';

/** Making a strip prints a notice about gamma, and Node's one warning about `new Buffer`. Neither is the user's doing. */
function quietly<Result>(make: () => Result): Result {
  const { info } = console;
  const { emitWarning } = process;
  console.info = process.emitWarning = () => {};
  try {
    return make();
  } finally {
    console.info = info;
    process.emitWarning = emitWarning;
  }
}

/** node-pixel, with a `Strip` that prints nothing when it is made. */
export const pixel: typeof nodePixel = {
  ...nodePixel,
  Strip: new Proxy(nodePixel.Strip, {
    construct: (Strip, options, made) => quietly(() => Reflect.construct(Strip, options, made)),
  }),
};
