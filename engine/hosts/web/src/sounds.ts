// Plays the sounds that a UI asks for.

import type { Ui } from "./ui.js";

export class Sounds {
  /** From 0 to 1. */
  volume = 1;
  readonly #ui: Ui;
  /** Made for the first sound. */
  #context: AudioContext | undefined;
  readonly #decoded = new Map<string, Promise<AudioBuffer>>();
  /** The UI's `bundleChanges` when those were decoded. */
  #bundleChanges = 0;

  constructor(ui: Ui) {
    this.#ui = ui;
    ui.on("sound", (event) => {
      this.#play(event.text).catch(reportError);
    });
  }

  async #play(name: string): Promise<void> {
    // A browser holds sounds back until the first click or key, and would then play them all at once.
    if (this.volume <= 0 || !navigator.userActivation.hasBeenActive) return;
    const context = (this.#context ??= new AudioContext());
    void context.resume();
    const buffer = await this.#decode(context, name);
    if (!buffer) return;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(new GainNode(context, { gain: this.volume })).connect(context.destination);
    source.start();
  }

  #decode(context: AudioContext, name: string): Promise<AudioBuffer> | undefined {
    if (this.#bundleChanges !== this.#ui.bundleChanges) this.#decoded.clear();
    this.#bundleChanges = this.#ui.bundleChanges;
    const file = this.#decoded.has(name) ? undefined : this.#ui.sound(name);
    if (file) this.#decoded.set(name, context.decodeAudioData(file));
    return this.#decoded.get(name);
  }

  dispose(): void {
    void this.#context?.close();
  }
}
