import { sleep } from "./api.js";
import { createElement } from "./dom.js";

const FIRST_RETRY_DELAY_MS = 500;
const MAX_RETRY_DELAY_MS = 8000;

/** Shows one picture at a time in `container`. The previous one stays until the next is decoded, to avoid a flash. */
export class PictureLoader {
  #container;
  #src;
  #requestCount = 0;

  constructor(container) {
    this.#container = container;
  }

  /** Retries a failed picture until another is requested or `container` leaves the document. */
  async loadPicture({ src, alt }) {
    if (src === this.#src) return;
    this.#src = src;
    const requestNumber = ++this.#requestCount;
    const isCurrent = () => requestNumber === this.#requestCount;
    this.#container.ariaBusy = true;
    for (let delayMs = FIRST_RETRY_DELAY_MS; ; delayMs = Math.min(2 * delayMs, MAX_RETRY_DELAY_MS)) {
      const image = createElement("img", { src, alt, draggable: false });
      try {
        await image.decode();
      } catch {
        await sleep(delayMs);
        if (isCurrent() && this.#container.isConnected) continue;
        return;
      }
      if (!isCurrent()) return;
      this.#container.replaceChildren(image);
      this.#container.ariaBusy = false;
      return;
    }
  }
}

export function renderPicture(picture) {
  const container = createElement("div", { className: "picture" });
  new PictureLoader(container).loadPicture(picture);
  return container;
}
