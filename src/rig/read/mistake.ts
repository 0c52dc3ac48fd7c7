/** Something wrong in a rig file. `parseRig` adds the file's name. */
export class Mistake extends Error {
  constructor(
    readonly line: number | undefined,
    message: string,
  ) {
    super(message);
  }
}
