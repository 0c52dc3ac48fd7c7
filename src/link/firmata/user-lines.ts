// Finds the user's own code among the callers, so that a message can say where to look.

// Enough to reach through a component, its controller and Firmata.
const mostFrames = 40;

const typedMark = 'typed:';

/** A comment that names code for `eval`, which has no file. V8 takes no name with a space or a quote in it. */
export const namedAs = (name: string): string =>
  `\n//# sourceURL=${typedMark}${encodeURIComponent(name.replace(/\p{Cs}/gu, '')).replaceAll("'", '%27')}`;

interface CallSite {
  getFileName(): string | null | undefined;
  getScriptNameOrSourceURL(): string | null | undefined;
  getLineNumber(): number | null;
}

function callSites(): CallSite[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Object.assign(Error, { prepareStackTrace: (_: Error, sites: CallSite[]) => sites, stackTraceLimit: mostFrames });
    const sites: unknown = new Error().stack;
    // Only V8 hands them over.
    return Array.isArray(sites) ? sites : [];
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

function fileOf(site: CallSite): string | null | undefined {
  const name = site.getScriptNameOrSourceURL();
  return name?.startsWith(typedMark) ? decodeURIComponent(name.slice(typedMark.length)) : site.getFileName();
}

/** Such as "line 3 of fan.js", innermost first. There are none in a timer that a library has set. */
export function userLines(): string[] {
  const sites = callSites();
  // The bundle, or when run from source, the folder that holds all of it.
  const ours = sites[0]?.getFileName()?.replace(/link[\\/]firmata[\\/][^\\/]*$/, '') ?? '';
  return sites.flatMap((site) => {
    const file = fileOf(site);
    if (!file || file.startsWith(ours) || /^node:|^evalmachine|[\\/]node_modules[\\/]/.test(file)) return [];
    return `line ${site.getLineNumber()} of ${file.replace(/^file:\/\//, '')}`;
  });
}
