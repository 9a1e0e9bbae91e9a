import { showError } from "./dom.js";

/** Runs a player's inputs one at a time. An input that throws shows its error and cancels those queued after it. */
export class InputQueue {
  #inputs = [];
  #onBusyChange;

  constructor(onBusyChange) {
    this.#onBusyChange = onBusyChange;
  }

  /** `runInput(wasQueued)` may return a promise. It is ignored if the previous unfinished input has the same `key`. */
  async enqueue(key, runInput) {
    if (this.#inputs.at(-1)?.key === key) return;
    if (this.#inputs.push({ key, runInput }) > 1) return;
    this.#onBusyChange(true);
    try {
      for (let wasQueued = false; this.#inputs.length; wasQueued = true) {
        await this.#inputs[0].runInput(wasQueued);
        this.#inputs.shift();
      }
    } catch (error) {
      this.#inputs = [];
      if (error.name !== "AbortError") showError(error.message);
    }
    this.#onBusyChange(false);
  }
}
