/** Settings of npm's own, which an .npmrc puts in the environment whatever was typed. */
const npmsOwn = ['--version', '--yes'];

/**
 * The options that npm has kept for itself. It does that when the `--` is missing, as it is after PowerShell has
 * dropped it, and leaves each behind in the environment.
 */
export function swallowedOptions(flags: readonly string[], env: NodeJS.ProcessEnv): string[] {
  if (env['npm_lifecycle_event'] !== 'start' || env['npm_package_name'] !== 'j5-arcade') return [];
  const names = new Set(Object.keys(env).map((name) => name.toLowerCase()));
  return flags.filter(
    (flag) => !npmsOwn.includes(flag) && names.has(`npm_config_${flag.slice(2).replaceAll('-', '_')}`),
  );
}

export function swallowedMessage(swallowed: readonly string[]): string {
  return (
    `npm kept ${swallowed.join(' and ')} for itself. Put "--" before the arguments: npm start -- othello ${swallowed[0]} ...\n` +
    'In PowerShell, which drops the "--", run: npm.cmd start -- ...'
  );
}
