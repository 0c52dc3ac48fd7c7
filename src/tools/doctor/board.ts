// The checks that need no rig, or only its description: ports, access and firmware.
import {
  type BoardOptions,
  type CommandContext,
  type OpenedBoard,
  openCommandBoard,
  openVirtualBoard,
  virtualFirmware,
} from '../../app/opening/open-board.js';
import { withBoardNamed } from '../../app/opening/which-board.js';
import { boards, firmwareAdvice, virtualTitle, withArticle } from '../../boards/index.js';
import { capitalised, listed, printable } from '../../core/text.js';
import { BoardError, hasOpened } from '../../link/connection/port-errors.js';
import { likelyBoards, skippedAdvice } from '../../link/connection/port-list.js';
import { describePort } from '../../link/connection/usb-ids.js';
import { newerSketchAdvice } from '../../link/sketch/features.js';
import type { Findings, ToolContext } from '../../parts/setup/context.js';
import { partsNeeding, partsOf, type Rig, sketchFeaturesOf } from '../../rig/rig.js';
import { reportedPinLines } from '../reported-pins.js';
import { noBoardAdvice } from '../tool-context.js';

export async function checkPorts(
  findings: Findings,
  options: BoardOptions,
  rig: Rig,
  context: CommandContext,
): Promise<OpenedBoard | undefined> {
  const { host } = context;
  if (options.virtual) {
    // A wrong --firmware is a wrong call, and no finding.
    virtualFirmware(host, options, rig);
    findings.pass('Ports', `the ${virtualTitle(rig.board)} needs none.`);
    return findings.attempt('Firmware', () => openVirtualBoard(options, rig, context));
  }

  const ports = await host.ports.list();
  const seen = `${listed(ports.map(describePort), 'and') || 'none listed'}.`;
  if (options.port === undefined && likelyBoards(ports).length === 0) {
    findings.fail('Ports', `${seen} No board was found. ${noBoardAdvice(ports)}`);
    return undefined;
  }
  findings.pass('Ports', seen);

  const opened = await openCommandBoard(options, context);
  if ('board' in opened) {
    findings.pass('Access', `${printable(opened.board.port.path)} opens.`);
    return opened;
  }
  const found = await withBoardNamed(opened, rig, host.ports);
  const { problem } = found;
  const isOpen = problem instanceof BoardError && hasOpened(problem.problem);
  if (isOpen) findings.pass('Access', `${printable(problem.path)} opens.`);
  findings.fail(isOpen ? 'Firmware' : 'Access', problem?.message ?? `The board has gone. ${noBoardAdvice([])}`);
  const skipped = skippedAdvice(found.ports);
  if (skipped) findings.note('Ports', skipped);
  return undefined;
}

export function checkFirmware(
  findings: Findings,
  { bench: { boardInfo, link } }: ToolContext,
  rig: Rig | undefined,
  firmwareName = boardInfo.firmwareName,
): void {
  const isOurs = link.dialect.name === 'arcade';
  const name = isOurs ? 'ArcadeFirmata' : `${firmwareName} ${boardInfo.firmwareVersion}`;
  const undriven = rig && !boardInfo.hasPixels ? partsNeeding(rig, 'node-pixel') : [];
  if (rig && undriven.length > 0) {
    findings.fail(
      'Firmware',
      `${name} cannot drive the rig's ${listed(undriven)}. ${firmwareAdvice(rig.board, 'stock')}`,
    );
  } else findings.pass('Firmware', `${name}, with ${boardInfo.pins.length} pins.`);
  const advice = newerSketchAdvice(link, rig && sketchFeaturesOf(rig));
  if (advice) findings.note('Sketch', advice);
  if (!rig || isOurs) return;
  // A display that cannot work is a failure, which its own check reports.
  for (const { type } of partsOf(rig).filter(({ type }) => type.needs === 'sketch' && !type.display)) {
    findings.note(capitalised(type.title), `it works only with our sketch. ${firmwareAdvice(rig.board, 'arcade')}`);
  }
}

/** Says what the board seems to be, and lists its pins where no profile names them. */
export function describeBoard(findings: Findings, { bench, possibleBoards }: ToolContext, rig: Rig | undefined): void {
  const isNew = possibleBoards[0] === 'other';
  if (isNew) findings.note('Board', 'it is new to j5-arcade, so its rig takes "board: other".');
  else findings.pass('Board', `${listed(possibleBoards.map((board) => withArticle(boards[board].title)))}.`);
  if (isNew || rig?.board === 'other') findings.note('Pins', reportedPinLines(bench.boardInfo).join(' '));
}
