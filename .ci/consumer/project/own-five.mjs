import * as arcade from 'j5-arcade';
import five from 'johnny-five';
import lights from './lights.cjs';

await lights(arcade, five);

// Type-checked too: this board must be what the program's own copy of the types expects.
const board = await arcade.connect({ virtual: true, five });
new five.Led({ board, pin: 13 }).on();
await arcade.disconnect(board);
