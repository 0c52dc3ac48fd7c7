import texts from 'embedded:editor-texts';

export interface Starter {
  readonly label: string;
  readonly description: string;
  readonly text: string;
}

/** With no name or title of its own, a game goes by its file's name. */
const unnamed = (text: string): string => text.replace(/\b(name|title): '\w+',\s+/g, '');

const { firstStep, examples } = texts;

export const firstStarter: Starter = {
  label: 'Move a dot',
  description: 'The smallest game. Start here.',
  text: firstStep,
};

export const starters: readonly Starter[] = [
  firstStarter,
  { label: 'Catch', description: 'A falling coin, with a score and a sound.', text: unnamed(examples.catch) },
  { label: 'Flappy', description: 'Sprites and gravity, for a screen.', text: unnamed(examples.flappy) },
  { label: 'Breakout', description: 'A bat, a ball and lives, for a screen.', text: unnamed(examples.breakout) },
  { label: 'Push the boxes', description: "A puzzle of tiles and levels, in Sprig's style.", text: examples.boxes },
];
