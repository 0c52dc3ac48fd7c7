// The page as --web serves it.
import { startPage } from './page.js';
import { connectBySocket } from './socket.js';

startPage(document.body, connectBySocket);
