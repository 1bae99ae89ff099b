// Plays the sounds that a UI asks for.

import type { Ui } from "./ui.js";

export class Sounds {
  /** From 0 to 1. */
  volume = 1;
  readonly #ui: Ui;
  /** Made for the first sound. */
  #context: AudioContext | undefined;
  /** By name, with the length of the file, which tells when a reload has brought another. */
  readonly #decoded = new Map<string, { length: number; buffer: Promise<AudioBuffer> }>();

  constructor(ui: Ui) {
    this.#ui = ui;
    ui.on("sound", (event) => {
      this.#play(event.text).catch(reportError);
    });
  }

  async #play(name: string): Promise<void> {
    // A browser holds sounds back until the first click or key, and would then play them all at once.
    const file = this.volume > 0 && navigator.userActivation.hasBeenActive ? this.#ui.sound(name) : undefined;
    if (!file) return;
    const context = (this.#context ??= new AudioContext());
    void context.resume();
    let decoded = this.#decoded.get(name);
    if (decoded?.length !== file.byteLength) {
      decoded = { length: file.byteLength, buffer: context.decodeAudioData(file) };
      this.#decoded.set(name, decoded);
    }
    const source = new AudioBufferSourceNode(context, { buffer: await decoded.buffer });
    source.connect(new GainNode(context, { gain: this.volume })).connect(context.destination);
    source.start();
  }

  dispose(): void {
    void this.#context?.close();
  }
}
