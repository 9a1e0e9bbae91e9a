/** One seat's unsent input. It survives a redraw, a change of seat and a reload. */
export class Drafts {
  #storageKey;
  #state;

  constructor({ game, seat }) {
    this.#storageKey = `drafts ${game.id} ${game.began} ${seat}`;
    this.#state = JSON.parse(sessionStorage.getItem(this.#storageKey)) ?? { typedText: "", values: {} };
  }

  get typedText() {
    return this.#state.typedText;
  }

  set typedText(typedText) {
    this.#updateState({ typedText });
  }

  /** Discards the values of an earlier prompt. `prompt` changes when an order is accepted or the question changes. */
  setPrompt(prompt) {
    if (prompt !== this.#state.prompt) this.#updateState({ prompt, values: {} });
  }

  /** Returns the values of the form or checklist named `title`, or undefined. */
  getValues(title) {
    return this.#state.values[title];
  }

  setValues(title, values) {
    this.#updateState({ values: { ...this.#state.values, [title]: values } });
  }

  #updateState(changes) {
    sessionStorage.setItem(this.#storageKey, JSON.stringify(Object.assign(this.#state, changes)));
  }
}
