export interface Run {
  readonly first: number;
  end: number;
}

/** The stretches in which `wanted` differs from `held`. Those at most `longestGap` apart are joined, up to `longest`. */
export function changedRuns(wanted: Int32Array, held: Int32Array, longestGap: number, longest: number): Run[] {
  const runs: Run[] = [];
  wanted.forEach((value, index) => {
    if (value === held[index]) return;
    const last = runs.at(-1);
    if (last && index - last.end <= longestGap && index - last.first < longest) last.end = index + 1;
    else runs.push({ first: index, end: index + 1 });
  });
  return runs;
}
