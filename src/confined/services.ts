// All that a game in our format can ask of the world, beyond what any sandbox gives. Each is a pure function or a clock.
import { charactersOf } from '../graphics/font.js';
import { cannotImport } from './compile.js';
import { limits } from './limits.js';

export const services = {
  dateMs: (): number => Date.now(),
  clockMs: (): number => performance.now(),
  cannotImport: (name: string): string => cannotImport(String(name).slice(0, limits.labelCharacters)),
  /** From a text in JSON, a list of its characters in JSON. QuickJS does not know Unicode's rules for that. */
  characters(json: string): string {
    try {
      return JSON.stringify(charactersOf(String(JSON.parse(json)).slice(0, limits.lineCharacters)));
    } catch {
      return '[]';
    }
  },
};

export type Services = typeof services;
