// Turns what a user's game threw, or did wrong, into a message with the file, the line, and the text of that line.
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { Position } from 'acorn';
import { ArcadeError, messageOf } from '../core/errors.js';
import { printable } from '../core/text.js';
import { bundleName, libraryName } from './bundle.js';
import { hintFor } from './hints.js';
import { linesBefore } from './script.js';
import { nameGivenBy, type Source } from './source.js';

/** Lines and columns count from 1. */
export interface Place {
  readonly path: string;
  readonly line?: number;
  readonly column?: number;
  /** All that is on that line. */
  readonly text?: string;
}

/** What leads to a place: a name that is given a value there, a text in quotes, or a stack trace. */
export type Clue =
  { readonly name: string; readonly text?: string } | { readonly stack: string } | { readonly place: Place };

/** Tells the user of something that will not do what they meant, and play goes on. By default it is about the call being made. */
export type Warn = (message: string, clue?: Clue) => void;

const longestExcerpt = 100;
const notTheUsers = new RegExp(`node_modules[/\\\\]|^${libraryName}:`);

export function located({ path, line, column, text = '' }: Place, message: string): string {
  const where = [path, line, column].filter(Boolean).join(':');
  const excerpt = text.trim() && `  ${line} | ${text.trim().replaceAll('\t', ' ').slice(0, longestExcerpt)}`;
  return [...`${where}: ${message}`.split('\n'), excerpt].filter(Boolean).map(printable).join('\n');
}

/** An error that already says where it is. */
export class Mistake extends ArcadeError {
  constructor(
    readonly place: Place,
    /** The message without its place. */
    readonly reason: string,
    cause?: unknown,
  ) {
    super(located(place, reason), { cause });
  }
}

/** Finds places in the user's own files. Where there is none to find, each gives just the game's file. */
export class Places {
  readonly #map: TraceMap;

  constructor(readonly source: Source) {
    this.#map = new TraceMap(source.bundle.sourceMap);
  }

  /** The text of the game's own file. */
  get text(): string {
    const { sources, sourcesContent } = this.#map;
    // Under another name, as in a linked folder, it is the last.
    return sourcesContent?.at(sources.indexOf(this.source.bundle.shownPath)) ?? '';
  }

  /** The text of every file that it was made from. */
  get texts(): string[] {
    const { sources, sourcesContent } = this.#map;
    return sources.flatMap((name, at) => (name?.startsWith(`${libraryName}:`) ? [] : (sourcesContent?.[at] ?? [])));
  }

  first(positions: readonly Position[]): Place {
    for (const position of positions) {
      if (position.line < 1 || position.column < 0) continue;
      const { source, line, column } = originalPositionFor(this.#map, position);
      if (source === null || notTheUsers.test(source)) continue;
      const at = this.#map.resolvedSources.indexOf(source);
      const text = this.#map.sourcesContent?.[at]?.split('\n')[line - 1];
      return { path: this.#map.sources[at] ?? source, line, column: column + 1, text };
    }
    return { path: this.source.bundle.shownPath };
  }

  of(clue: Clue): Place {
    if ('place' in clue) return clue.place;
    if ('stack' in clue) return this.ofError(clue);
    return clue.text === undefined ? this.ofName(clue.name) : this.ofText(clue.text, clue.name);
  }

  /** The innermost call that is the user's, or else the field of the game that the error is about. */
  ofError(error: unknown): Place {
    // What is thrown as plain words has no stack.
    if (typeof error === 'string') return this.ofText(error, 'update');
    const { stack, field } = Object(error);
    const calls = [...String(stack).matchAll(new RegExp(`${bundleName}:(\\d+):(\\d+)`, 'g'))];
    const place = this.first(
      calls.map(([, line, column]) => ({ line: Number(line) - linesBefore, column: Number(column) - 1 })),
    );
    return place.line === undefined && typeof field === 'string' ? this.ofName(field) : place;
  }

  /** Where something of this name is given a value. */
  ofName(name: string): Place {
    const isLonghand = (node: object): boolean => !('shorthand' in node && node.shorthand);
    const longhand = this.source.find((node) => nameGivenBy(node) === name && isLonghand(node));
    return this.first([...longhand, ...this.source.find((node) => nameGivenBy(node) === name)]);
  }

  /** Where this text is written in quotes, or else where `otherwise` is named. */
  ofText(text: string, otherwise: string): Place {
    const place = this.first(this.source.find((node) => node.type === 'Literal' && node.value === text));
    return place.line === undefined ? this.ofName(otherwise) : place;
  }

  explain(error: unknown): ArcadeError {
    // One with no call of the game's in it is about something else, such as a file that has gone.
    if (error instanceof ArcadeError && (error instanceof Mistake || this.ofError(error).line === undefined))
      return error;
    const name = String(Reflect.get(Object(error), 'name'));
    const kind = /^(?!Arcade|Usage)\w+Error$/.test(name) ? `${name}: ` : '';
    const place = this.ofError(error);
    const message = messageOf(error);
    const hint = hintFor(message, place.text ?? '', this.source.script.variables);
    return new Mistake(place, kind + message + (hint ? `. ${hint}` : ''), error);
  }
}
