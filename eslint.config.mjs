import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

// What each folder of src/ may import, beside core. docs/architecture.md says why.
const belowApp = [
  'graphics',
  'pictures',
  'engine',
  'games',
  'own-games',
  'sandbox',
  'sprig',
  'confined',
  'boards',
  'link',
  'parts',
  'rig',
  'emulator',
  'store',
];
const mayImport = {
  core: [],
  graphics: [],
  pictures: ['graphics'],
  engine: ['graphics'],
  games: ['engine', 'graphics'],
  'own-games': ['engine', 'games', 'graphics'],
  sandbox: ['engine'],
  sprig: ['engine', 'graphics', 'sandbox'],
  confined: ['engine', 'graphics', 'own-games', 'pictures', 'sandbox', 'sprig'],
  boards: [],
  link: ['boards'],
  parts: ['boards', 'graphics', 'link'],
  rig: ['boards', 'graphics', 'link', 'parts'],
  emulator: ['boards', 'graphics', 'parts', 'rig'],
  store: ['engine'],
  app: belowApp,
  tools: [...belowApp, 'app'],
  peer: ['engine', 'store', 'app'],
  repl: [...belowApp, 'app'],
  ui: ['engine', 'graphics', 'app', 'repl'],
  hosts: [...belowApp, 'app', 'repl'],
  library: [...belowApp, 'app', 'hosts'],
  standalone: [...belowApp, 'app', 'repl', 'ui', 'hosts'],
  cli: [...belowApp, 'app', 'tools', 'peer', 'repl', 'ui', 'hosts', 'standalone'],
};
// These run in a browser too, and the pure ones give the same result every time.
const portable = ['core', ...belowApp, 'app', 'tools', 'repl', 'standalone'];
const pure = ['graphics', 'engine', 'games'];

const othersThan = (folder) =>
  Object.keys(mayImport).filter((other) => ![folder, 'core', ...mayImport[folder]].includes(other));
const forbidden = (names, message) => names.map((name) => ({ name, message }));

function rulesOf(folder, isPortable = portable.includes(folder)) {
  const allowed = mayImport[folder];
  const patterns = [
    {
      // The page reaches the games' own views through their one list.
      regex: `^(\\.\\./)+(${othersThan(folder).join('|')})/${folder === 'ui' ? '(?!page-views)' : ''}`,
      message: `src/${folder} may import ${['core', ...allowed].join(', ')}. See docs/architecture.md.`,
    },
    { regex: '/games/[^/]+/', message: 'Work from the list in src/games/index.ts, and name no game.' },
    {
      regex: '/boards/(?!(index|profile|bootloaders)\\.js)',
      message: 'Work from the list in src/boards/index.ts, and name no board.',
    },
  ];
  const globals = [];
  const rules = {};
  // The library has a function for each of some parts.
  if (folder !== 'library') {
    patterns.push({
      regex: '/parts/(?!common/|setup/)[^/]+/',
      message: 'Work from the list in src/parts/index.ts, and name no part.',
      // A chip model is wired from its part's settings, and shares nothing else with it.
      allowTypeImports: folder === 'emulator',
    });
  }
  if (isPortable) {
    const message = `src/${folder} runs in a browser too. What it needs of Node must come from the Host.`;
    patterns.push({ regex: '^node:', message });
    globals.push(...forbidden(['process', 'Buffer', 'setImmediate', '__dirname', 'require'], message));
  }
  if (pure.includes(folder)) {
    const message = `src/${folder} is pure: time is ticks, and chance is a seed.`;
    patterns.push(
      { regex: '^(?!\\.|color-string$)|/page(/|-views)', message },
      { regex: '/core/(?!(checks|controls|display|errors|note|text)\\.js)', message },
    );
    globals.push(...forbidden(['Date', 'performance', 'setTimeout', 'setInterval', 'console'], message));
    rules['no-restricted-properties'] = ['error', { object: 'Math', property: 'random', message }];
  }
  rules['no-restricted-imports'] = ['error', { patterns }];
  rules['no-restricted-globals'] = ['error', ...globals];
  return rules;
}

const importDirection = [
  ...Object.keys(mayImport).map((folder) => ({
    files: [`src/${folder}/**`],
    ignores: ['src/repl/node/**'],
    rules: rulesOf(folder),
  })),
  { files: ['src/repl/node/**'], rules: rulesOf('repl', false) },
];

// A game's page/ folder draws it in a browser, so it may use lit and timers. It reaches the page only through `Page`.
const pageViews = {
  files: ['src/games/*/page/**', 'src/games/page-views.ts'],
  rules: {
    'no-restricted-globals': ['error', 'process', 'Buffer'],
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^(?!\\.|lit(/|$))|^(\\.\\./)+(${othersThan('games').join('|')})/`,
            message: "A game's page view may import lit, and what its game may.",
          },
        ],
      },
    ],
  },
};

export default typescript.config(
  { ignores: ['dist', '**/._*'] },
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**'],
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/consistent-type-imports': ['error', { fixStyle: 'inline-type-imports' }],
    },
  },
  { files: ['test/**'], languageOptions: { globals: globals.jest } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  // A game in Sprig's style is given its functions as globals.
  { files: ['examples/boxes.js'], rules: { 'no-undef': 'off' } },
  ...importDirection,
  pageViews,
);
