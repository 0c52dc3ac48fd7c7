// A player who sees only the page's view. It shares nothing with the generator and reasons in another way: a cell is
// safe when a search finds no arrangement of mines that agrees with the numbers and puts one there.

// Looking up a global is slow under jest, and this one is in the innermost loop.
const { floor } = Math;

interface Rule {
  cells: number[];
  mines: number;
}

function rulesOf({ width, height, marks }, mines: Set<number>): Rule[] {
  const rules: Rule[] = [];
  for (let cell = 0; cell < marks.length; cell++) {
    if (!/[1-8]/.test(marks[cell])) continue;
    const rule: Rule = { cells: [], mines: Number(marks[cell]) };
    for (let step = 0; step < 9; step++) {
      const x = (cell % width) + (step % 3) - 1;
      const y = floor(cell / width) + floor(step / 3) - 1;
      if (x < 0 || y < 0 || x >= width || y >= height) continue;
      if (mines.has(y * width + x)) rule.mines--;
      else if (marks[y * width + x] === '#') rule.cells.push(y * width + x);
    }
    if (rule.cells.length > 0) rules.push(rule);
  }
  return rules;
}

/** Whether the rules within two steps of a cell can all hold with this value in it. */
function isPossible(rules: Rule[], cell: number, value: number): boolean {
  const touching = (cells) => rules.filter((rule) => rule.cells.some((other) => cells.includes(other)));
  const near = touching(touching([cell]).flatMap((rule) => rule.cells));
  const order = [...new Set([cell, ...near.flatMap((rule) => rule.cells)])];
  const chosen = new Map<number, number>();
  const canHold = (rule) => {
    const placed = rule.cells.filter((other) => chosen.get(other) === 1).length;
    return placed <= rule.mines && placed + rule.cells.filter((other) => !chosen.has(other)).length >= rule.mines;
  };
  const search = (depth, guess) => {
    chosen.set(order[depth], guess);
    const works = near.every(canHold) && (depth + 1 === order.length || search(depth + 1, 0) || search(depth + 1, 1));
    chosen.delete(order[depth]);
    return works;
  };
  return search(0, value);
}

/** Cells proved safe. Mines proved on the way are added to `mines`. None means that only a guess is left. */
export function safeCells(view, mineCount: number, mines: Set<number>): number[] {
  for (;;) {
    if (mines.size === mineCount) {
      return [...view.marks].flatMap((mark, cell) => (mark === '#' && !mines.has(cell) ? [cell] : []));
    }
    const rules = rulesOf(view, mines);
    const plainlySafe = rules.flatMap((rule) => (rule.mines === 0 ? rule.cells : []));
    if (plainlySafe.length > 0) return [...new Set(plainlySafe)];
    let found = rules.flatMap((rule) => (rule.mines === rule.cells.length ? rule.cells : []));
    if (found.length === 0) {
      const edge = [...new Set(rules.flatMap((rule) => rule.cells))];
      const safe = edge.filter((cell) => !isPossible(rules, cell, 1));
      if (safe.length > 0) return safe;
      found = edge.filter((cell) => !isPossible(rules, cell, 0));
    }
    if (found.length === 0) return [];
    for (const cell of found) mines.add(cell);
  }
}
