// What scripts/build/standalone.mjs makes for the one-file page.

/** The text of each file that the page carries, by its path in the package. */
declare module 'embedded:files' {
  const files: Readonly<Partial<Record<string, string>>>;
  export default files;
}

declare module 'embedded:slow-work' {
  const script: string;
  export default script;
}

/** The console's worker, gzipped and in base64. That makes it less than half the size. */
declare module 'embedded:console' {
  const packed: string;
  export default packed;
}

/** See scripts/editor-texts.mjs. */
declare module 'embedded:editor-texts' {
  const texts: {
    readonly firstStep: string;
    readonly examples: Readonly<Record<'catch' | 'flappy' | 'breakout' | 'boxes', string>>;
    readonly functions: readonly { readonly call: string; readonly help: string; readonly example?: string }[];
  };
  export default texts;
}
