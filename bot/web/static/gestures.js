import { getDistance } from "./geometry.js";

const MAX_SCALE = 4;
const PAN_THRESHOLD_PX = 10;
const WHEEL_PX_PER_DOUBLING = 200;

const getPoint = ({ clientX, clientY }) => [clientX, clientY];
const getCentroid = (points) =>
  [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const clamp = (value, minimum, maximum) => Math.min(maximum, Math.max(minimum, value));

/**
 * Zooms and pans `content`, which is centred in `viewport`. Any other pointer input goes to `onHover(point | null)`
 * and `onTap(point)`, in client coordinates.
 */
export class Gestures {
  #viewport;
  #content;
  #pointers = new Map();
  #pressPoint;
  #isTransforming = false;
  #scale = 1;
  #offset = [0, 0];

  constructor(viewport, content, { onHover, onTap }) {
    this.#viewport = viewport;
    this.#content = content;
    viewport.onpointerdown = (event) => {
      if (event.button !== 0) return;
      viewport.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, (this.#pressPoint = getPoint(event)));
      this.#isTransforming = this.#pointers.size > 1;
      onHover(this.#isTransforming ? null : this.#pressPoint);
    };
    viewport.onpointermove = (event) => {
      if (this.#pointers.has(event.pointerId)) this.#movePointer(event);
      onHover(this.#isTransforming ? null : getPoint(event));
    };
    viewport.onpointerup = viewport.onpointercancel = (event) => {
      const isTap = this.#pointers.delete(event.pointerId) && !this.#isTransforming && event.type === "pointerup";
      if (!this.#pointers.size) this.#isTransforming = false;
      onHover(null);
      if (isTap) onTap(getPoint(event));
    };
    viewport.onpointerleave = () => onHover(null);
    // A long press previews a path, so it must not open the context menu.
    viewport.oncontextmenu = () => !this.#pointers.size;
    viewport.onwheel = (event) => {
      event.preventDefault();
      this.#applyTransform(getPoint(event), getPoint(event), 2 ** (-event.deltaY / WHEEL_PX_PER_DOUBLING));
    };
  }

  resetZoom() {
    this.#applyTransform([0, 0], [0, 0], 0);
  }

  #movePointer(event) {
    const before = [...this.#pointers.values()];
    this.#pointers.set(event.pointerId, getPoint(event));
    const after = [...this.#pointers.values()];
    this.#isTransforming ||= this.#scale > 1 && getDistance(this.#pressPoint, getPoint(event)) > PAN_THRESHOLD_PX;
    if (!this.#isTransforming) return;
    const factor = after.length > 1 ? getDistance(...after) / getDistance(...before) || 1 : 1;
    this.#applyTransform(getCentroid(before), getCentroid(after), factor);
  }

  /** Scales by `factor`, moving the content under `fromPoint` to `toPoint` as far as the viewport stays covered. */
  #applyTransform(fromPoint, toPoint, factor) {
    const { x, y, width, height } = this.#viewport.getBoundingClientRect();
    const centre = [x + width / 2, y + height / 2];
    const scale = clamp(this.#scale * factor, 1, MAX_SCALE);
    const overflow = [this.#content.offsetWidth * scale - width, this.#content.offsetHeight * scale - height];
    this.#offset = this.#offset.map((offset, axis) => {
      const limit = Math.max(0, overflow[axis] / 2);
      const anchor = (fromPoint[axis] - centre[axis] - offset) / this.#scale;
      return clamp(toPoint[axis] - centre[axis] - anchor * scale, -limit, limit);
    });
    this.#scale = scale;
    this.#content.style.transform = `translate(${this.#offset[0]}px, ${this.#offset[1]}px) scale(${scale})`;
    this.#viewport.classList.toggle("zoomed", scale > 1);
  }
}
