// Files on their way between the page and the user's disk.

/** The browser may read the address well after the click. */
const addressLifeMs = 60_000;

export function download(fileName: string, contents: string | Uint8Array): void {
  const part = typeof contents === 'string' ? contents : contents.slice();
  // With a type of text, a browser may add an ending of its own to the name.
  const href = URL.createObjectURL(new Blob([part], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), addressLifeMs);
}

/** Call it from a click. `accept` is a list such as ".js,.ts". It gives none if the chooser is closed. */
export function chooseFiles(options: { readonly accept?: string; readonly multiple?: boolean } = {}): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}
