const addresses = new Map<string, string>();

/** A page that was opened from disk can start a worker only from a blob. */
export function startWorker(script: string): Worker {
  const address = addresses.get(script) ?? URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  addresses.set(script, address);
  return new Worker(address);
}
