// The console's advice names commands and options. The page has buttons instead, and says the same in their terms.

const flashSketch = 'press "Flash a board" and choose our sketch';
const flashCommand = '"j5-arcade flash[^"]*"';

/** In order: each sees what the ones before have left. */
const rewordings: readonly (readonly [terminal: RegExp, page: string])[] = [
  [/ With --virtual, add --firmware arcade\./g, ' For the virtual board, choose it at the top of the page.'],
  [/start with --firmware arcade/g, 'choose it at the top of the page'],
  [/ \(--firmware arcade\)/g, ''],
  [/Use "--firmware stock"/g, 'Choose the stock firmware'],
  [/run "j5-arcade flash --firmware arcade[^"]*"/g, flashSketch],
  [/Run "j5-arcade flash --firmware arcade[^"]*"/g, flashSketch.replace('p', 'P')],
  [new RegExp(`Run ${flashCommand}, then try again`, 'g'), 'Press "Flash a board" to put it right'],
  [new RegExp(`run ${flashCommand}`, 'g'), 'press "Flash a board"'],
  [new RegExp(`Run ${flashCommand}`, 'g'), 'Press "Flash a board"'],
  [new RegExp(`${flashCommand} prints`, 'g'), '"Flash a board" shows'],
  [/ For an ESP, add --rig .*? prints the steps\./g, ''],
  [/\bflash (cannot|writes)/g, 'the page $1'],
  [/^the page/gm, 'The page'],
  [/write ("board: .*?) in your rig file, and flash again with that rig/g, 'flash again, and choose that board'],
  [/ If it is (only )?slow to start, add --wait 30\./g, ''],
  [/or needs another --baud/g, 'or talks at another rate'],
  [/ For a quicker start, add --baud \d+\./g, ''],
  [/Plug the board in, or run "j5-arcade doctor" to list the ports/g, 'Plug the board in, and press "Connect a board"'],
  [
    /Run "j5-arcade doctor" to list the ports\./g,
    'Close any other tab or program that uses it, such as the Arduino IDE\'s serial monitor. On Linux, you must be in the group "dialout".',
  ],
  [/and run "j5-arcade doctor"/g, 'and press "Connect a board"'],
  [/^(For Wi-Fi: before you upload|Find the board's address|Firmata has no password).*$/gm, ''],
  // Except on Windows, the browser forgets a board with no serial number when it is unplugged.
  [/Plug it back in, and play goes on\./g, '$& If it does not, press "Connect a board".'],
  [/Run "j5-arcade setup" to describe your wiring, or give a file to --rig/g, 'Describe your wiring under "Rig"'],
  [/Name one with --rig.*?, or run "j5-arcade setup"/g, 'Choose one under "Rig"'],
  [/"j5-arcade setup" changes it/g, 'You can change it under "Rig"'],
  [/Run "j5-arcade setup" to save another/g, 'Save another under "Rig"'],
  [/run "j5-arcade wiring"/g, 'follow the diagram under "Rig"'],
  [/"j5-arcade wiring" shows/g, 'the diagram under "Rig" shows'],
  [/ "j5-arcade (setup" can learn it|doctor" lists them)\./g, ''],
  [/and --rig chooses another/g, 'and "Rig" chooses another'],
  [/To use that, start with --port/g, 'To use a real board, press "Connect a board"'],
  [/Start with --virtual, or pull the cable/g, 'Pull the cable'],
  [/Put it in a file for --load/g, 'Split it'],
  [/Check that folder, or choose another with --data-dir/g, 'Reload the page'],
  [/; --data-dir chooses another folder|\. Choose another folder with --data-dir/g, ''],
  [/Start with --resume to carry it on, or /g, 'To carry it on, '],
  [/ Start without --resume for a new one\./g, ' Choose it in the menu for a new one.'],
  [/add --cpu for an opponent/g, 'choose CPU for an opponent'],
  [/with --cpu/g, 'against the CPU'],
];

export const forPage = (message: string): string =>
  rewordings.reduce((text, [terminal, page]) => text.replace(terminal, page), message);
