import { Terminal } from '@xterm/headless';

/** A real terminal emulator, to see what a person would. */
export class Screen {
  readonly xterm: Terminal;

  constructor(columns = 80, rows = 24) {
    this.xterm = new Terminal({ cols: columns, rows, allowProposedApi: true, convertEol: true });
  }

  write(bytes: string | Uint8Array): void {
    this.xterm.write(bytes);
  }

  /** Resolves when all that was written is on the screen. */
  settled(): Promise<void> {
    return new Promise((resolve) => this.xterm.write('', resolve));
  }

  get rows(): string[] {
    const { active } = this.xterm.buffer;
    const rowAt = (_: unknown, row: number) => active.getLine(active.baseY + row)?.translateToString() ?? '';
    return Array.from({ length: this.xterm.rows }, rowAt).map((row) => row.trimEnd());
  }

  get text(): string {
    return this.rows.join('\n').trimEnd();
  }

  cell(column: number, row: number) {
    const cell = this.xterm.buffer.active.getLine(row)?.getCell(column);
    if (!cell) throw new Error(`There is no cell at ${column}, ${row}.`);
    return cell;
  }

  /** Everything that a program can leave wrong. */
  get modes() {
    return { ...this.xterm.modes, buffer: this.xterm.buffer.active.type };
  }
}
