import * as arcade from 'j5-arcade';
import lights from './lights.cjs';

await lights(arcade, arcade.five);
