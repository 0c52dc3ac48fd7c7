import { Ws2812Grid } from '../../../src/emulator/models/ws2812.js';
import { pixelsPart, workbench } from '../workbench.js';

function gridOf(changes) {
  const { breadboard, output, wait } = workbench();
  const frames = [];
  const part = { ...pixelsPart, width: 2, height: 2, ...changes };
  const pictureChanged = () => frames.push([...grid.picture().pixels]);
  const grid = new Ws2812Grid({ ...breadboard, pictureChanged }, part);
  const send = (words, pin = 6) => {
    for (const bit of words.map((word) => word.toString(2).padStart(24, '0')).join('')) {
      output(pin, 1);
      wait(bit === '1' ? 0.75 : 0.375);
      output(pin, 0);
      wait(bit === '1' ? 0.5 : 0.875);
    }
  };
  return { frames, send, wait, grid };
}

test('a gap of 5 us ends no frame, and LEDs that got no data keep their colour', () => {
  const { frames, send, wait } = gridOf({});
  send([1, 2]);
  wait(5);
  send([3, 4, 5]);
  expect(frames).toEqual([]);
  wait(280);
  send([9]);
  wait(50);
  expect(frames).toEqual([
    [1, 2, 3, 4],
    [9, 2, 3, 4],
  ]);
});

test('the LEDs latch once the line has been low for 6 us', () => {
  const { grid, send, wait } = gridOf({});
  send([1, 2]);
  wait(4.9);
  expect([...grid.picture().pixels]).toEqual([0, 0, 0, 0]);
  wait(0.5);
  expect([...grid.picture().pixels]).toEqual([1, 2, 0, 0]);
});

test.each([6, 270])('what follows a gap of %i us, on which LEDs differ, is lost', (gapUs) => {
  const { frames, send, wait } = gridOf({});
  send([1, 2]);
  wait(gapUs);
  send([3, 4]);
  wait(300);
  expect(frames).toEqual([[1, 2, 0, 0]]);
});

test.each([
  [{ layout: 'serpentine' }, [1, 2, 4, 3]],
  [{ start: 'top-right' }, [2, 1, 4, 3]],
  [{ start: 'bottom-left' }, [3, 4, 1, 2]],
  [{ start: 'bottom-right', layout: 'serpentine' }, [3, 4, 2, 1]],
  [{ layout: 'columns' }, [1, 3, 2, 4]],
  [{ layout: 'serpentine-columns' }, [1, 4, 2, 3]],
  [{ start: 'bottom-left', layout: 'columns' }, [2, 4, 1, 3]],
  [{ start: 'top-right', layout: 'serpentine-columns' }, [4, 1, 3, 2]],
])('a grid with %j puts its LEDs in the order %j', (changes, order) => {
  const { frames, send, wait } = gridOf(changes);
  send([1, 2, 3, 4]);
  wait(50);
  expect(frames).toEqual([order]);
});

test.each([
  ['GRB', 0x221133],
  ['RGB', 0x112233],
  ['BRG', 0x223311],
])('%s LEDs take their bytes in that order', (order, colour) => {
  const { frames, send, wait } = gridOf({ order });
  send([0x112233]);
  wait(50);
  expect(frames[0][0]).toBe(colour);
});

test('strips on several pins, sent one after another, make one frame', () => {
  const { frames, send, wait } = gridOf({ pins: [6, 7] });
  send([1, 2], 6);
  send([3, 4], 7);
  wait(1000);
  expect(frames).toEqual([[1, 2, 3, 4]]);
});
