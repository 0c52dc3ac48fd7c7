const barColumns = 30;
const plainSteps = 4;

/** Gives a function that shows progress: a bar redrawn in place on a terminal, and a line each quarter elsewhere. */
export function progressBar(output: NodeJS.WritableStream & { isTTY?: boolean }): {
  show(label: string, fraction: number): void;
  end(): void;
} {
  let shown = '';
  let isLineOpen = false;
  return {
    show(label, fraction) {
      const steps = output.isTTY ? 100 : plainSteps;
      const percent = (Math.floor(fraction * steps) * 100) / steps;
      const bar = '#'.repeat(Math.floor((percent * barColumns) / 100)).padEnd(barColumns, '.');
      const line = `${label} [${bar}] ${String(percent).padStart(3)}%`;
      if (line === shown) return;
      shown = line;
      isLineOpen = output.isTTY === true && fraction < 1;
      output.write(`${output.isTTY ? '\r' : ''}${line}${isLineOpen ? '' : '\n'}`);
    },
    end() {
      if (isLineOpen) output.write('\n');
    },
  };
}
