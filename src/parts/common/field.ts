// A value in a rig file, as a part reads it.
import { listed, nearest, quoted } from '../../core/text.js';

/** Something wrong in a rig file. `parseRig` adds the file's name. */
export class Mistake extends Error {
  constructor(
    readonly line: number | undefined,
    message: string,
  ) {
    super(message);
  }
}

export interface Entry {
  readonly key: string;
  readonly line: number;
  readonly value: Tree;
}

export type Tree = { readonly line: number } & (
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'list'; readonly items: readonly Tree[] }
  | { readonly kind: 'map'; readonly entries: readonly Entry[] }
);

/** What stands for a byte that was not UTF-8. */
export const unreadable = '\ufffd';

/** Each proper name, with its other spellings separated by spaces. */
export type Spellings<Name extends string> = Readonly<Record<Name, string>>;
export type Fields<Key extends string> = Partial<Record<Key, Field>>;

/** Case, spaces and punctuation carry no meaning in a name: FC-16 is fc16. But //board is a comment. */
export function bare(word: string): string {
  return word.startsWith('//') ? word : word.toLowerCase().replace(/[\s_/.-]/g, '');
}

function namesOf<Name extends string>(spellings: Spellings<Name>): Name[] {
  return Object.keys(spellings).filter((name): name is Name => name in spellings);
}

function lookup<Name extends string>(spellings: Spellings<Name>): Map<string, Name> {
  const pairs = namesOf(spellings).flatMap((name) =>
    [name, ...(spellings[name].match(/\S+/g) ?? [])].map((spelling) => [bare(spelling), name] as const),
  );
  return new Map(pairs);
}

function suggestion<Name extends string>(word: string, spellings: Spellings<Name>): string {
  const known = lookup(spellings);
  const meant = known.get(
    nearest(
      bare(word),
      [...known.keys()].filter(({ length }) => length > 1),
    ) ?? '',
  );
  return meant ? `Did you mean "${meant}"?` : `Use ${listed(namesOf(spellings))}.`;
}

/** A value in a rig file, which knows its place there. */
export class Field {
  constructor(
    /** Such as "matrix.data"; empty for the whole file. */
    readonly path: string,
    readonly line: number,
    private readonly tree: Tree,
  ) {}

  fail(problem: string): never {
    throw new Mistake(this.line, `${this.path || 'The rig'} ${problem}`);
  }

  /** Fails, showing what was typed. */
  refuse(reason: string): never {
    return this.fail(`is ${quoted(this.text)}, ${reason}`);
  }

  /** Whether it says that there is no such thing, as in "buzzer: none". */
  get isNone(): boolean {
    return this.tree.kind === 'text' && /^(none|no|false|off|null|~|n\/?[ac])$/i.test(this.tree.text);
  }

  /** Whether it is left empty, in YAML's way or in JSON's. */
  get isBlank(): boolean {
    return this.tree.kind === 'text' && /^(null)?$/.test(this.tree.text);
  }

  get hasKeys(): boolean {
    return this.#entries !== undefined;
  }

  /** A list of "- key: value" lines is as good as a map. */
  get #entries(): readonly Entry[] | undefined {
    const maps = this.tree.kind === 'list' ? this.tree.items : [this.tree];
    return maps.every((map) => map.kind === 'map') ? maps.flatMap(({ entries }) => entries) : undefined;
  }

  /** Each item of a list in which every item has keys, under its own path. Undefined for anything else. */
  sections(pathOf: (number: number) => string): Field[] | undefined {
    if (this.tree.kind !== 'list' || !this.hasKeys) return undefined;
    return this.tree.items.map((item, index) => new Field(pathOf(index + 1), item.line, item));
  }

  /** Its keys as they were typed, without their case and punctuation. */
  get keys(): string[] {
    return this.#entries?.map(({ key }) => bare(key)) ?? [];
  }

  /** The value of one key, if it is there, without a check of the others. */
  peek<Key extends string>(spellings: Spellings<Key>): Field | undefined {
    const known = lookup(spellings);
    const entry = this.#entries?.find(({ key }) => known.has(bare(key)));
    return entry && new Field(`${this.path}.${known.get(bare(entry.key))}`, entry.line, entry.value);
  }

  get text(): string {
    const [only, ...others] = this.tree.kind === 'list' ? this.tree.items : [this.tree];
    if (only?.kind !== 'text' || others.length > 0)
      return this.fail('takes a single value. Keep one, with no brackets.');
    if (only.text === '') this.fail('has no value. Give it one, or delete it. (A # starts a comment.)');
    return only.text;
  }

  /** The text in lower case, without the comma or semicolon that ends a line in other languages. */
  get word(): string {
    if (this.text.length > 100) this.refuse('which is too long to be a value. Check for a missing colon or quote.');
    return this.text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s*[,;]$/, '')
      .replace(new RegExp(`^${unreadable}|${unreadable}$`, 'g'), '');
  }

  /** A list's items. One value may stand for a list, and so may "2, 3, 4". */
  get items(): Field[] {
    if (this.tree.kind === 'list') return this.tree.items.map((item) => new Field(this.path, item.line, item));
    return this.word.split(/[,;]|(?<=\d) +(?=[ad~]?\d)/).map((text) => this.withText(text.trim()));
  }

  withText(text: string): Field {
    return new Field(this.path, this.line, { kind: 'text', line: this.line, text });
  }

  /** The choice that it spells, if any. */
  match<Name extends string>(spellings: Spellings<Name>): Name | undefined {
    return lookup(spellings).get(bare(this.word));
  }

  choice<Name extends string>(spellings: Spellings<Name>): Name {
    return this.match(spellings) ?? this.refuse(`which is not known. ${suggestion(this.word, spellings)}`);
  }

  /** Its keys under their proper names. A lone value, as in "buzzer: 9", is taken as the `main` key. */
  fields<Key extends string>(spellings: Spellings<Key>, main?: NoInfer<Key>): Fields<Key> {
    const fields: Fields<Key> = {};
    const entries = this.#entries;
    if (!entries) {
      if (!main) this.fail(`needs lines of "key: value", with keys such as ${listed(namesOf(spellings).slice(0, 4))}.`);
      fields[main] = this;
      return fields;
    }
    const known = lookup(spellings);
    const place = this.path ? `in ${this.path}` : 'at the top of a rig';
    let above: Field | undefined;
    for (const { key, line, value } of entries) {
      const name = known.get(bare(key));
      if (!name) {
        const indent = this.path ? '' : " A part's own keys are indented under it.";
        const fix = /\S[\s:]+\S*\d$/.test(key)
          ? 'Put a colon and a space between a key and its value.'
          : suggestion(key, spellings);
        const orIndent = above?.isBlank && !this.path ? ` If it belongs to ${above.path}, indent it.` : '';
        throw new Mistake(
          line,
          `There is no key ${quoted(key)} ${place}. ${fix}${fix.startsWith('Use') ? indent : ''}${orIndent}`,
        );
      }
      const earlier = fields[name];
      const field = new Field(this.path ? `${this.path}.${name}` : name, line, value);
      if (earlier) field.fail(`is given twice: on line ${earlier.line}, and here as ${quoted(key)}. Keep one.`);
      fields[name] = above = field;
    }
    return fields;
  }

  missing(key: string, example: string): never {
    return this.fail(`has no ${key}. Add it, as in "${key}: ${example}".`);
  }
}

/** The field, unless it is left out or says "none". */
export function present(field: Field | undefined): Field | undefined {
  return field?.isNone ? undefined : field;
}

/** Reads each named thing that is there, in the order of `spellings`. */
export function readEach<Name extends string, Value>(
  spellings: Spellings<Name>,
  read: (name: Name) => Value | undefined,
): Partial<Record<Name, Value>> {
  const values: Partial<Record<Name, Value>> = {};
  for (const name of namesOf(spellings)) {
    const value = read(name);
    if (value !== undefined) values[name] = value;
  }
  return values;
}
