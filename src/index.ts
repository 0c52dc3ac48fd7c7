// The package's public surface. Every name here is a promise, and test/library/surface.test.ts holds the list.
export * from './library/games.js';
