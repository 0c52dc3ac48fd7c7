// Runs inside the sandbox, first. It makes QuickJS's built-ins like Node's where a game would notice.
import { services } from './services.js';

// The sandbox has these for Sprig's games. One of ours that used them would not run in Node.
for (const name of ['window', 'alert', 'requestAnimationFrame', 'cancelAnimationFrame', 'reportError']) {
  Reflect.deleteProperty(globalThis, name);
}

class Segmenter {
  segment(text: string): { segment: string }[] {
    return JSON.parse(services.characters(JSON.stringify(text))).map((segment: string) => ({ segment }));
  }
}

Object.assign(globalThis, { global: globalThis, Intl: { Segmenter } });
