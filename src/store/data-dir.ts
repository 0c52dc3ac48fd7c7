import envPaths from 'env-paths';

/** The platform's per-user data folder. It is made when something is first saved. */
export function defaultDataDir(): string {
  return envPaths('j5-arcade', { suffix: '' }).data;
}
