// Someone at a desk with a virtual Uno. They know which parts they have, and perhaps where they plugged the outputs in.
// All else they answer from what the chip models show, and they press and turn what they are asked to.
import { pinName } from '../../src/boards/index.js';
import type { Action } from '../../src/core/controls.js';
import { type Choice, type Dialogue, GoingBack, type ProgressBar } from '../../src/core/dialogue.js';
import { idFor, numberIn } from '../../src/core/display.js';
import type { VirtualUno } from '../../src/emulator/virtual-uno.js';
import { textPicture } from '../../src/graphics/text-picture.js';
import { Mount } from '../../src/parts/common/mount.js';
import { pixelsAlongStrips } from '../../src/parts/ws2812/layout.js';
import { partsOf, pinUses, type Rig } from '../../src/rig/rig.js';
import { hasThinEdge, squareOnTft, startCounting } from './watching.js';

/** As a slip, this is the Escape key. */
export const back = 'back';

const cropped = (rows: string[], x: number, y: number, width: number, height: number): string[] =>
  rows.slice(y, y + height).map((row) => row.slice(x, x + width));

function litBox(rows: string[]): { left: number; right: number; top: number; bottom: number } {
  const lit = rows.flatMap((row, y) => [...row].flatMap((symbol, x) => (symbol === '.' ? [] : { x, y })));
  const [xs, ys] = [lit.map(({ x }) => x), lit.map(({ y }) => y)];
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

function lineIn(rows: string[]): string {
  const { left, right, top, bottom } = litBox(rows);
  if (right - left > bottom - top) {
    const row = top === 0 ? 'the top' : bottom === rows.length - 1 ? 'the bottom' : `row ${top + 1}`;
    return `Along ${row}, on the ${left === 0 ? 'left' : 'right'}`;
  }
  const column = left === 0 ? 'the left side' : right + 1 === rows[0]?.length ? 'the right side' : `column ${left + 1}`;
  return `Down ${column}, at the ${top === 0 ? 'top' : 'bottom'}`;
}

const insideFrame = (rows: string[]): string[] => rows.slice(1, -1).map((row) => row.slice(1, -1));
const hasFrame = (rows: string[]): boolean =>
  !`${rows[0]}${rows.at(-1)}${rows.map((row) => `${row[0]}${row.at(-1)}`)}`.includes('.');

function isTestPicture(rows: string[], name: string): boolean {
  const letter = ['###.', '#...', '##..', '#...', '#...', '....'];
  if (name.startsWith('oled') || Math.min(rows.length, rows[0]?.length ?? 0) > 24) {
    const shrunk = cropped(rows, 4, 4, 16, 24).flatMap((row, y) => (y % 4 ? [] : row.replace(/(.).../g, '$1')));
    return hasFrame(rows) && shrunk.join().replaceAll('R', '#') === letter.join();
  }
  const [f, dot, line] = name.startsWith('pixels') ? 'RBG' : '###';
  return (
    cropped(rows, 0, 0, 4, 5).join() === letter.slice(0, 5).join().replaceAll('#', `${f}`) &&
    rows[0]?.at(-1) === dot &&
    rows.at(-1) === line?.repeat(rows[0]?.length ?? 0)
  );
}

export class Person implements Dialogue {
  isInteractive = true;
  /** Everything that they have read. */
  readonly transcript: string[] = [];
  /** Answers to give in place of their own, each once: to the first question that has these words. */
  readonly slips = new Map<string, string | (() => string)>();
  knowsPins = true;
  /** How many questions they have been asked, and how many of those were to count flashes or beeps. */
  readonly asked = { all: 0, counts: 0 };
  #stopCounting = (): number => 0;
  #hasSeenEveryControl = true;
  #display = 'matrix';
  readonly #begun: string[] = [];
  #hasHeardBeep = false;
  #lastMoved: [isJoystick: boolean, axis: 'x' | 'y'] = [false, 'x'];

  constructor(
    private readonly uno: VirtualUno,
    private readonly desk: Rig,
  ) {
    uno.onBuzzer((hertz) => (this.#hasHeardBeep ||= hertz > 0));
  }

  say(text: string, lead = ''): void {
    this.transcript.push(lead + text);
    if (/^(Watch|Listen to) the/.test(text)) this.#startCounting(text);
    if (lead !== '== ') return;
    this.show(text);
    // They take the displays of a kind in the order of their rig.
    if (!/matrix|NeoPixel|OLED|TFT/.test(text)) return;
    this.#begun.push(this.#display);
    const next = idFor(this.#display, this.#begun.filter((kind) => kind === this.#display).length);
    if (next in this.desk) this.#display = next;
  }

  print(...lines: string[]): void {
    this.transcript.push(...lines);
  }

  progressBar(): ProgressBar {
    return { show() {}, end() {} };
  }

  confirmDestructive(question: string): Promise<boolean> {
    return this.confirm(question);
  }

  show(title: string): void {
    this.#display = /NeoPixel/.test(title)
      ? 'pixels'
      : /OLED/.test(title)
        ? 'oled'
        : /TFT/.test(title)
          ? 'tft'
          : 'matrix';
    if (title.startsWith('Second')) this.#display += '2';
  }

  async confirm(question: string): Promise<boolean> {
    return (await this.#answer(question)) === 'yes';
  }

  async choose<Value>(question: string, choices: readonly Choice<Value>[]): Promise<Value> {
    const answer = await this.#answer(question);
    const choice =
      choices.find(({ name }) => name.startsWith(answer) || (answer === 'type' && name.endsWith('I will type'))) ??
      choices.find(({ name }) => /^None/.test(name));
    if (!choice) throw new Error(`"${answer}" is not on offer for: ${question}`);
    return choice.value;
  }

  async chooseMany<Value>(question: string, choices: readonly Choice<Value>[]): Promise<Value[]> {
    const answers = (await this.#answer(question)).split(',');
    if (question.startsWith('Roughly where')) {
      const owner = question.includes('buzzer') ? 'buzzer' : this.#display;
      const pins = pinUses(this.desk).flatMap(({ pin, part }) => (part.startsWith(`${owner}.`) ? pin : []));
      return choices.map(({ value }) => value).filter((block) => pins.some((pin) => (block as number[]).includes(pin)));
    }
    return choices
      .filter(({ name }) =>
        answers.some((answer) => (/^[AD]\d+$/.test(name) ? name === answer : answer && name.startsWith(answer))),
      )
      .map(({ value }) => value);
  }

  async type<Value>(question: string, suggestion: string | undefined, read: (text: string) => Value): Promise<Value> {
    const isSlip = [...this.slips.keys()].some((words) => question.includes(words));
    const answer = await this.#answer(question);
    try {
      return read(answer);
    } catch (error) {
      if (!isSlip) throw error;
      this.say(String(error));
      return this.type(question, suggestion, read);
    }
  }

  async watch(text: (rows: number) => string, done?: AbortSignal): Promise<void> {
    const request = text(24);
    await this.#wait(100);
    this.asked.all++;
    if (this.#slip(request) !== undefined) await this.#wait(100);
    else if (request.startsWith('Controls seen')) await this.#workEveryControl(() => text(24));
    else await this.#act(request);
    // With nothing seen by now, they press Enter.
    for (let looks = 0; looks < 10 && done && !done.aborted; looks++) await this.#wait(40);
    this.transcript.push(text(24));
  }

  #wait(ms: number): Promise<void> {
    return new Promise((resolve) => this.uno.clock.after(ms, resolve));
  }

  get #buttons(): Action[] {
    return Object.keys({ ...this.desk.buttons, ...this.desk.shiftRegister?.buttons }) as Action[];
  }

  async #move(isJoystick: boolean, axis: 'x' | 'y', ...positions: number[]): Promise<void> {
    for (const position of (isJoystick ? this.desk.joystick : this.desk.pots?.[axis]) ? positions : []) {
      if (isJoystick) this.uno.setJoystick(axis === 'x' ? position : 0.5, axis === 'y' ? position : 0.5);
      else this.uno.setPot(axis, position);
      await this.#wait(60);
    }
  }

  /** One at a time, watching for the list to grow. */
  async #workEveryControl(list: () => string): Promise<void> {
    const { uno, desk } = this;
    const { buttons, player2, pots, joystick, encoder } = desk;
    const tap = (name: string) => () => uno.tapButton(name as Action, 60);
    const acts = [
      ...[...Object.keys(buttons ?? {}), ...Object.keys(player2 ?? {}).map((name) => `player2.${name}`)].map(tap),
      ...[joystick?.press, encoder?.press].flatMap((pin) => (pin === undefined ? [] : tap('a'))),
      ...(encoder ? [() => uno.turnEncoder(1)] : []),
      ...(['x', 'y'] as const).flatMap((axis) => [
        ...(pots?.[axis] ? [() => this.#move(false, axis, 0, 1, 0.5)] : []),
        ...(joystick ? [() => this.#move(true, axis, 0, 1, 0.5)] : []),
      ]),
    ];
    this.#hasSeenEveryControl = true;
    for (const act of acts) {
      const before = list();
      await act();
      await this.#wait(100);
      this.#hasSeenEveryControl &&= list() !== before;
    }
  }

  #startCounting(request: string): void {
    const strip = Number(/of strip (\d)/.exec(request)?.[1] ?? NaN);
    const isBuzzer = request.startsWith('Listen');
    if (!isBuzzer && !(this.#display in this.desk)) this.#stopCounting = () => 0;
    else this.#stopCounting = startCounting(this.uno, isBuzzer ? undefined : this.#display, this.#stripOf(strip));
  }

  /** Whether a place in the picture is on that strip, which they can see. */
  #stripOf(strip: number): ((at: number) => boolean) | undefined {
    const { pixels } = this.desk;
    if (!pixels || !strip) return undefined;
    const along = pixelsAlongStrips(pixels, new Mount(pixels, pixels));
    const length = along.length / pixels.pins.length;
    return (at) => along.slice((strip - 1) * length, strip * length).includes(at);
  }

  async #act(request: string): Promise<void> {
    const [, secondPlayers] = /second player's (\w+)/.exec(request) ?? [];
    if (secondPlayers) return this.uno.tapButton(`player2.${secondPlayers}` as Action, 120);
    if (request.includes('one click')) return this.uno.turnEncoder(request.includes('anticlockwise') ? -1 : 1);
    if (/it level|side down/.test(request)) return this.uno.setTilt(request.includes('level') ? 0 : 28, 0);
    if (request.includes('press any key')) return this.uno.sendRemote(0x20df10ef);
    if (request.includes("encoder's knob")) {
      if (this.desk.encoder?.press !== undefined) this.uno.tapButton('a', 120);
      return;
    }
    const name = /(?:button|key for) (\w+)[,.]/.exec(request)?.[1] as Action;
    if (request.includes('Press each button')) {
      for (const button of this.#buttons) this.uno.tapButton(button, 80);
      for (const axis of ['x', 'y'] as const) await this.#move(false, axis, 0, 1);
      await this.#wait(120);
    } else if (request.includes("remote's key")) this.uno.sendRemote(this.desk.ir?.keys[name] ?? 0, { repeats: 1 });
    else if (request.startsWith('Press the joystick')) {
      if (this.desk.joystick?.press !== undefined) this.uno.tapButton('a', 120);
    } else if (name) this.uno.tapButton(name, 120);
    else if (/^(Turn it|Hold it)/.test(request)) await this.#move(...this.#lastMoved, 0);
    else {
      this.#lastMoved = [request.includes('joystick'), request.includes('left') ? 'x' : 'y'];
      await this.#move(...this.#lastMoved, 0, 0.5, 1);
    }
  }

  #slip(question: string): string | undefined {
    const [words = '', slip] = [...this.slips].find(([cue]) => question.includes(cue)) ?? [];
    this.slips.delete(words);
    const answer = typeof slip === 'function' ? slip() : slip;
    if (answer === back) throw new GoingBack();
    return answer;
  }

  async #answer(question: string): Promise<string> {
    this.transcript.push(question);
    this.asked.all++;
    await this.#wait(10);
    const count = /times did/.test(question) ? (this.asked.counts++, this.#stopCounting()) : undefined;
    const slip = this.#slip(question);
    if (slip !== undefined) return slip;
    if (count !== undefined) return ['Not at all', 'Once', 'Twice'][count] ?? `${count} times`;
    const known = this.#knowledge().find(([words]) => question.includes(words));
    return known ? String(known[1] ?? 'none') : this.#sighting(question);
  }

  #knowledge(): [words: string, answer: unknown][] {
    const partOfKind = <Key extends 'matrix' | 'oled' | 'tft' | 'pixels'>(key: Key): Rig[Key] =>
      Reflect.get(this.desk, this.#display.startsWith(key) ? this.#display : key);
    const [anyMatrix, oled] = [partOfKind('matrix'), partOfKind('oled')];
    const matrix = anyMatrix && 'driver' in anyMatrix ? undefined : anyMatrix;
    const { board, power, buzzer, ir, shiftRegister } = this.desk;
    const spi = oled?.bus === 'spi' ? oled : undefined;
    const [tft, pixels] = [partOfKind('tft'), partOfKind('pixels')];
    const screen = this.#display.startsWith('tft') ? tft : spi;
    const isToOutput = ({ part }: { part: string }): boolean => /^(matrix|pixels|oled|tft|buzzer)/.test(part);
    const next = partsOf(this.desk).find(
      ({ id, type }) => id === idFor(type.key, numberIn(this.#display) + 1) && this.#display.startsWith(type.key),
    );
    return Object.entries({
      'Which board': board === 'uno' ? 'Uno' : 'Nano',
      'Which parts': partsOf(this.desk).flatMap(({ id, type, config }) =>
        Object.keys(config as object).length > 0
          ? [type.setup.title.split(',')[0], ...(id === type.key ? [] : ['More than one'])]
          : [],
      ),
      [`another ${next?.type.setup.title}`]: 'yes',
      'Is there another': 'no',
      // There is no search for a 74HC165.
      '74HC165 wired?': 'type',
      ' wired?': this.knowsPins ? 'type' : "I don't know",
      'every one of them seen': this.#hasSeenEveryControl ? 'yes' : 'no',
      'there are none on its pins': this.#hasSeenEveryControl ? 'yes' : 'no',
      // They follow each wire with a finger.
      'go to a display': pinUses(this.desk).flatMap((use) => (isToOutput(use) ? pinName(board, use.pin) : [])),
      'Roughly where': '',
      'How many data wires': pixels?.pins.length,
      'its CS and RES': screen?.cs === undefined ? 'Only RES' : screen.reset === undefined ? 'Only CS' : 'Both',
      'Which TFT': tft && `${Math.max(tft.width, tft.height)}x${Math.min(tft.width, tft.height)}`,
      "TFT's SCK": tft?.clock,
      "TFT's SDA": tft?.data,
      "TFT's DC": tft?.dc,
      "TFT's CS": tft?.cs,
      "TFT's RES": tft?.reset,
      'second player have': Object.keys(this.desk.player2 ?? {}),
      'How many rows do they': matrix?.rows ?? 1,
      'What powers': power.maxMilliamps > 500 ? 'A 5 V' : 'The board',
      'How much current': `${power.maxMilliamps} mA`,
      "matrix's DIN": matrix?.data,
      "matrix's CS": matrix?.cs,
      "matrix's CLK": matrix?.clock,
      'How many 8x8': matrix?.modules,
      "grid's DIN": pixels?.pins,
      'OLED connected': oled?.bus.toUpperCase(),
      "OLED's SCL": spi?.clock,
      "OLED's SDA": spi?.data,
      "OLED's DC": spi?.dc,
      "OLED's CS": spi?.cs,
      "OLED's RES": oled?.reset,
      'What shape': `128x${oled?.height}`,
      "buzzer's +": buzzer?.pin,
      'beep or click': this.#hasHeardBeep || (buzzer && this.uno.pin(buzzer.pin).wasDrivenHigh) ? 'yes' : 'no',
      "receiver's OUT": ir?.pin,
      'receiver powered': ir?.power === undefined ? 'From 5V' : 'From two',
      "receiver's VCC": ir?.power,
      "receiver's GND": ir?.ground,
      'have a key for': Object.keys(ir?.keys ?? {}),
      'SH/LD': shiftRegister?.load,
      "74HC165's CLK": shiftRegister?.clock,
      "74HC165's QH": shiftRegister?.data,
      'Which buttons': this.#buttons,
      'plugged in again': 'Leave',
      'Use short latches': 'yes',
      'Did you try': 'yes',
      'Save it': 'yes',
    });
  }

  #sighting(question: string): string {
    const picture = this.uno.picture(this.#display);
    if (question.includes('middle of the TFT')) return squareOnTft(picture);
    if (question.includes('thin white line')) return hasThinEdge(picture) ? 'yes' : 'no';
    const rows = textPicture(picture, 1);
    const { left, right, top, bottom } = litBox(rows);
    const width = rows[0]?.length ?? 0;
    if (question.includes('How many dots')) return `${rows.join('').replaceAll('.', '').length} dots`;
    if (/across and down|Which panel|matrix that has lit up/.test(question)) return `${width}x${rows.length}`;
    // The F has eight LEDs, and the dot one.
    if (question.includes('nothing else') && rows.join('').replaceAll('.', '').length !== 9 + width) return 'no';
    if (question.includes('Does it show')) return isTestPicture(rows, this.#display) ? 'yes' : 'no';
    if (left === Infinity) return 'Nothing';
    if (question.includes('What colour')) return new Set(rows.join('')).size === 1 ? rows.join('').charAt(0) : 'None';
    if (question.includes('What does the OLED')) {
      const isClean = hasFrame(rows) && insideFrame(rows).every((row) => /^(#*\.*|\.*#*)$/.test(row));
      return isClean ? 'A whole frame' : 'Specks';
    }
    if (question.includes('in the frame')) return hasFrame(rows) ? lineIn(insideFrame(rows)) : 'None';
    const down = rows.length === 8 ? '' : bottom < 8 ? 'top' : top >= rows.length - 8 ? 'bottom' : '';
    const across = width === 8 ? '' : right < 8 ? 'left' : left >= width - 8 ? 'right' : '';
    if (/Which (module|side of the wall)/.test(question)) return `The ${`${down} ${across}`.trim() || 'middle'}`;
    if (question.includes('Where is the dot')) {
      const from = (before: number, after: number, near: string, far: string): string =>
        `${['at', '2nd from'][Math.min(before, after)]} the ${before < after ? near : far}`;
      const place = `${from(top, rows.length - 1 - top, 'top', 'bottom')}, ${from(left, width - 1 - left, 'left', 'right')}`;
      return place.replace(/^a/, 'A');
    }
    if (question.includes('on its module')) return lineIn(cropped(rows, left - (left % 8), top - (top % 8), 8, 8));
    if (question.includes('Where is the')) return lineIn(rows);
    throw new Error(`Nobody could answer: ${question}`);
  }
}
