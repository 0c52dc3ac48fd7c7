const shared = {
  transform: {
    '\\.(guest\\.ts|wasm)$': '<rootDir>/scripts/embedding.mjs',
    '\\.[jt]s$': ['@swc/jest', { jsc: { target: 'es2022' } }],
  },
  // These packages are ES modules only, which jest cannot load as they are.
  transformIgnorePatterns: [
    '/node_modules/(?!@exodus/bytes/|@noble/hashes/|fast-png/|iobuffer/|sprig/|@jitl/.*\\.wasm$)',
    '<rootDir>/dist/',
  ],
  // Imports name the .js file that a .ts file would become.
  moduleNameMapper: {
    '^(\\.{1,2}/.*)\\.js$': '$1',
    '^(.*)\\?text$': '$1',
    '^sucrase/dist/esm/(.*)$': 'sucrase/dist/$1',
    '^sprig$': '<rootDir>/node_modules/sprig/dist/api.js',
    '^sprig/base$': '<rootDir>/node_modules/sprig/dist/base/index.js',
  },
  // The second is macOS's ._NAME, which it writes beside NAME on a USB stick and in a zip.
  modulePathIgnorePatterns: ['<rootDir>/dist', '/\\._'],
  // Every look-up of a global crosses jest's sandbox, which makes drawing several times slower.
  sandboxInjectedGlobals: ['Math'],
};

export default {
  // Tests wait on the board's own clock, so this only ends one that has hung.
  testTimeout: 120_000,
  maxWorkers: 2,
  projects: [
    {
      ...shared,
      displayName: 'node',
      testMatch: ['<rootDir>/test/**/*.test.ts'],
      testPathIgnorePatterns: ['<rootDir>/test/(browser|e2e)/'],
    },
    { ...shared, displayName: 'e2e', testMatch: ['<rootDir>/test/e2e/**/*.test.ts'] },
    { ...shared, displayName: 'web', testMatch: ['<rootDir>/test/browser/**/*.test.ts'] },
  ],
};
