import type { Note } from '../../../core/note.js';

const volume = { sound: 0.06, tune: 0.03 };
/** Between notes, so that two of one pitch are heard as two. */
const gapSeconds = 0.008;
/** A game that starts one on every tick would otherwise grow louder without end. */
const mostSounds = 8;

/** Plays notes as a piezo would, in square waves. */
export class AudioPlayer {
  readonly #onChange: () => void;
  #audio: AudioContext | undefined;
  #isOn = true;
  #tune: readonly Note[] = [];
  #tuneVoice: OscillatorNode | undefined;
  #voices = 0;
  /** The latest sounds, which may have ended. */
  readonly #sounds: (OscillatorNode | undefined)[] = [];

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    // Browsers allow sound only after the player has touched the page.
    const wake = (): void => {
      if (this.#audio || navigator.userActivation?.hasBeenActive === false) return;
      this.#audio = new AudioContext();
      this.loop(this.#tune);
    };
    for (const type of ['keydown', 'pointerdown', 'pointerup']) addEventListener(type, wake);
    document.addEventListener('visibilitychange', () => this.loop(this.#tune));
  }

  get isSounding(): boolean {
    return this.#voices > 0;
  }

  set isOn(isOn: boolean) {
    if (isOn === this.#isOn) return;
    this.#isOn = isOn;
    this.loop(this.#tune);
  }

  play(notes: readonly Note[]): void {
    if (this.#sounds.push(this.#start(notes, volume.sound)) > mostSounds) this.#sounds.shift()?.stop();
  }

  loop(tune: readonly Note[]): void {
    this.#tune = tune;
    this.#tuneVoice?.stop();
    const voice = this.#start(tune, volume.tune);
    this.#tuneVoice = voice;
    voice?.addEventListener('ended', () => this.#tuneVoice === voice && this.loop(tune));
  }

  #start(notes: readonly Note[], level: number): OscillatorNode | undefined {
    const audio = this.#audio;
    // Tabs in the background keep quiet, or every sound would be heard once for each.
    if (!audio || !this.#isOn || document.hidden || notes.length === 0) return undefined;
    const voice = new OscillatorNode(audio, { type: 'square' });
    const envelope = new GainNode(audio, { gain: 0 });
    let atSeconds = audio.currentTime;
    for (const { hertz, ms } of notes) {
      voice.frequency.setValueAtTime(hertz, atSeconds);
      envelope.gain.setValueAtTime(hertz > 0 ? level : 0, atSeconds);
      envelope.gain.setValueAtTime(0, atSeconds + Math.max(0, ms / 1000 - gapSeconds));
      atSeconds += ms / 1000;
    }
    voice.connect(envelope).connect(audio.destination);
    voice.addEventListener('ended', () => this.#count(-1));
    voice.start();
    voice.stop(atSeconds);
    this.#count(1);
    return voice;
  }

  #count(change: number): void {
    this.#voices += change;
    this.#onChange();
  }
}
