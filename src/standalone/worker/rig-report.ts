// What the rig's editor shows. None of it needs a console.
import { shippedRig } from '../../app/shipped.js';
import { messageOf } from '../../core/errors.js';
import { decodeText } from '../../core/text.js';
import type { Problem } from '../../confined/index.js';
import { assets } from '../../hosts/browser/embedded.js';
import { parseRig, shippedRigs } from '../../rig/read.js';
import { diagram } from '../../rig/wiring/diagram.js';
import { wiringText } from '../../rig/wiring/text.js';
import { wiringWarnings } from '../../rig/wiring/warnings.js';

export interface Wiring {
  readonly name: string;
  readonly svg: string;
  readonly warnings: readonly string[];
  /** The pins, the parts and the current. */
  readonly tables: string;
}

export interface RigReport {
  readonly problems: readonly Problem[];
  /** Left out if there is a mistake. */
  readonly wiring?: Wiring;
}

export interface ShippedRig {
  readonly name: string;
  readonly text: string;
}

export const listShippedRigs = (): ShippedRig[] =>
  shippedRigs.map((name) => ({ name, text: decodeText(assets.read(shippedRig(name) ?? name)) }));

function problemIn(located: string, severity: Problem['severity']): Problem {
  const [, line, message = located] = /^rig\.yaml:(?:(\d+):)? (.*)$/s.exec(located) ?? [];
  return { severity, line: line ? Number(line) : undefined, message };
}

export function reportOnRig(text: string): RigReport {
  const problems: Problem[] = [];
  try {
    const rig = parseRig(text, 'rig.yaml', (warning) => problems.push(problemIn(warning, 'warning')));
    const sections = wiringText(rig).split('\n\n');
    const tables = sections.filter((section) => !section.startsWith('Warnings\n')).join('\n\n');
    return { problems, wiring: { name: rig.name, svg: diagram(rig), warnings: wiringWarnings(rig), tables } };
  } catch (error) {
    return { problems: [problemIn(messageOf(error), 'error')] };
  }
}
