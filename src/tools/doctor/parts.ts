import { boards, pinName } from '../../boards/index.js';
import { capitalised, hex, listed } from '../../core/text.js';
import type { Findings, ToolContext } from '../../parts/setup/context.js';
import { i2cAdvice } from '../../parts/setup/questions.js';
import { checkTestPicture } from '../../parts/setup/test-picture.js';
import { supplyAdvice } from '../../rig/power.js';
import { configsOf, partsOf, pinUses, type Rig, titleOfPart } from '../../rig/rig.js';
import { partContext } from '../tool-context.js';
import { checkInputs } from './inputs.js';

/** The addresses below and above these are reserved. */
const i2cAddresses = Array.from({ length: 0x70 }, (_, index) => 0x08 + index);

/** Gives the addresses that answered. */
async function checkI2c(findings: Findings, { bench }: ToolContext, rig: Rig): Promise<number[]> {
  const { board } = rig;
  const expected = partsOf(rig).flatMap(({ type, config }) => type.i2c?.(config) ?? []);
  // A scan drives SDA and SCL, which away from a classic Arduino are as likely as any pins to be wired to something else.
  if (bench.i2cPins.length === 0 || (expected.length === 0 && !boards[board].firmware.stock)) return [];
  const clash = pinUses(rig).find(({ pin, direction }) => direction !== 'i2c' && bench.i2cPins.includes(pin));
  if (clash) {
    findings.note('I2C', `not scanned, since ${clash.part} is on ${pinName(board, clash.pin)}.`);
    return [];
  }
  for (const part of expected) await part.wake?.(bench);
  const found = await bench.scanI2c(i2cAddresses);
  const addresses = found.map((address) => hex(address, 2));
  const answers = found.length > 0 ? `a part answers at ${listed(addresses, 'and')}.` : 'nothing answers.';

  const silent = expected.filter(({ address }) => !found.includes(address));
  if (silent.length === 0) findings.pass('I2C', answers);
  for (const { address, choices, what } of silent) {
    const other = choices.find((choice) => found.includes(choice) && expected.every((part) => part.address !== choice));
    const fix = other ? `Write "address: ${hex(other, 2)}" in the rig.` : i2cAdvice({ bench, board });
    findings.fail('I2C', `${answers} The rig has ${what} at ${hex(address, 2)}. ${fix}`);
  }
  return found;
}

/** Checks each part that can be reached: what is wrong with any other has already been said. */
export async function checkParts(findings: Findings, tool: ToolContext, rig: Rig): Promise<void> {
  const { bench } = tool;
  const advice = supplyAdvice(rig);
  if (advice) findings.note('Power', advice);
  const answering = (await findings.attempt('I2C', () => checkI2c(findings, tool, rig))) ?? [];
  for (const part of partsOf(rig)) {
    const { type, config } = part;
    const address = type.i2c?.(config)?.address;
    const check = type.doctor ?? (type.display && checkTestPicture);
    if (type.needs === 'node-pixel' && !bench.boardInfo.hasPixels) continue;
    const title = capitalised(titleOfPart(part));
    const problem = type.problem?.(config, bench.link, rig.board, configsOf(type, rig));
    if (problem) findings.fail(title, problem);
    if (problem || !check || (address !== undefined && !answering.includes(address))) continue;
    const ownPins = type.pins(config, boards[rig.board]);
    await findings.attempt<unknown>(title, () =>
      check(config, { ...partContext(tool, rig, part), findings, title, ownPins }),
    );
    await bench.darken();
  }
  await findings.attempt('Inputs', () => checkInputs(findings, tool, rig));
}
