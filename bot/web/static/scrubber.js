import { cloneTemplate } from "./dom.js";

/** A slider with step and play buttons. `onStep(index)` shows a step and returns its label. */
export class Scrubber {
  element = cloneTemplate("scrubber");
  #slider = this.element.querySelector("input");
  #playButton = this.element.querySelector(".play");
  #timer;
  #stepDurationsMs;
  #onStep;

  constructor(stepDurationsMs, onStep) {
    this.#stepDurationsMs = stepDurationsMs;
    this.#onStep = onStep;
    this.#slider.max = stepDurationsMs.length - 1;
    const seek = (index) => {
      this.pausePlayback();
      this.showStep(index);
    };
    this.#slider.oninput = () => seek(this.index);
    this.element.querySelector(".previous").onclick = () => seek(this.index - 1);
    this.element.querySelector(".next").onclick = () => seek(this.index + 1);
    this.#playButton.onclick = () => (this.#timer ? this.pausePlayback() : this.startPlayback());
  }

  get index() {
    return this.#slider.valueAsNumber;
  }

  get #isAtEnd() {
    return this.#slider.value === this.#slider.max;
  }

  /** The slider clamps `index` to its range. */
  showStep(index) {
    this.#slider.value = index;
    this.#slider.ariaValueText = this.#onStep(this.index);
  }

  startPlayback() {
    this.showStep(this.#isAtEnd ? 0 : this.index);
    this.#playButton.ariaLabel = "Pause";
    this.#scheduleNextStep();
  }

  #scheduleNextStep() {
    if (this.#isAtEnd || !this.element.isConnected) return this.pausePlayback();
    this.#timer = setTimeout(() => {
      this.showStep(this.index + 1);
      this.#scheduleNextStep();
    }, this.#stepDurationsMs[this.index]);
  }

  pausePlayback() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#playButton.ariaLabel = "Play";
  }
}
