import { findRegionAt, findRegionTowards, getDistance } from "./geometry.js";
import { Gestures } from "./gestures.js";
import { describeAction, Overlay } from "./overlay.js";
import { PictureLoader } from "./picture.js";

/** Extends every legal location by this much on each side, so that even a point is a 44 px target. */
const SNAP_DISTANCE_PX = 22;
const MAX_CROPPED_FRACTION = 0.72;
const CROP_MARGIN = 4;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_DISTANCE_PX = 12;
const ARROW_DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The picture and its overlay. Converts pointer and keyboard input to `onTap(location | undefined)`. */
export class Stage {
  /** While true, a tap is for the next board, so it is not snapped to this board's options. */
  isStale = false;
  #root;
  #svg;
  #overlay;
  #pictureLoader;
  #onTap;
  #options = new Map();
  #selection;
  #lastSendingTap;

  constructor(root, onTap) {
    this.#root = root;
    this.#onTap = onTap;
    this.#svg = root.querySelector(".overlay");
    this.#overlay = new Overlay(this.#svg);
    this.#pictureLoader = new PictureLoader(root.querySelector(".picture"));
    const gestures = new Gestures(root.querySelector(".viewport"), root.querySelector(".canvas"), {
      onHover: (point) => this.#previewLocation(point && this.#findLocationAt(point)),
      onTap: (point) => this.#handlePointerTap(point),
    });
    root.querySelector(".reset-zoom").onclick = () => gestures.resetZoom();
    this.#svg.onkeydown = (event) => this.#handleKey(event);
    // A screen reader may send a click with no pointer events. The viewport captures every other click.
    this.#svg.onclick = ({ detail, target }) => detail || onTap(target.dataset.location);
    root.addEventListener("focusin", ({ target }) => this.#previewLocation(target.dataset.location));
    root.addEventListener("focusout", () => this.#previewLocation());
    // Pointer input must not move the focus to a polygon other than the one that it snaps to.
    root.querySelector(".viewport").onmousedown = () => false;
  }

  showBoard({ picture, regions }, selection) {
    const hadFocus = this.#svg.contains(document.activeElement);
    this.#cropPicture(picture, regions);
    this.#pictureLoader.loadPicture(picture);
    const focusedLocation = document.activeElement.dataset.location;
    this.#overlay.setRegions(regions);
    this.#selection = selection;
    this.#options = selection.listOptions();
    this.#overlay.showOptions(this.#options);
    const legalRegions = this.#listLegalRegions();
    const tabStop = legalRegions.findLast(({ target }) => target === focusedLocation) ?? legalRegions[0];
    if (tabStop) tabStop.element.tabIndex = 0;
    this.#previewLocation();
    if (hadFocus) tabStop?.element.focus({ preventScroll: true });
  }

  /** Draws the path of `action` or, by default, of the selection's first action. */
  previewAction(action) {
    this.#overlay.showPath(action ?? (this.#selection.isDestination ? this.#selection.completeActions[0] : undefined));
  }

  /** Hides a large footer, such as Mission's close-up, until the player asks for it: the hexes need the space. */
  #cropPicture({ width, height }, regions) {
    const boardHeight = Math.max(...regions.flatMap(({ polygon }) => polygon.map(([, y]) => y))) + CROP_MARGIN;
    const toggle = this.#root.querySelector(".toggle-crop");
    toggle.hidden = !(regions.length && boardHeight < MAX_CROPPED_FRACTION * height);
    toggle.onclick = () => {
      toggle.ariaPressed = toggle.ariaPressed !== "true";
      this.#cropPicture({ width, height }, regions);
    };
    const visibleHeight = toggle.hidden || toggle.ariaPressed === "true" ? height : boardHeight;
    this.#root.style.setProperty("--aspect-ratio", width / visibleHeight);
    this.#svg.setAttribute("viewBox", `0 0 ${width} ${visibleHeight}`);
  }

  #previewLocation(location) {
    if (!this.#selection) return;
    const option = this.#options.get(location);
    const action = option?.state === "destination" ? option.selection.completeActions[0] : undefined;
    this.previewAction(action);
    this.#root.querySelector(".tooltip").textContent = action ? describeAction(action) : "";
    this.#root.classList.toggle("over-option", Boolean(option));
  }

  #listLegalRegions() {
    return this.#overlay.regions.filter(({ target }) => this.#options.has(target));
  }

  #findLocationAt([clientX, clientY]) {
    const { x, y, width } = this.#svg.getBoundingClientRect();
    const scale = this.#svg.viewBox.baseVal.width / width;
    const regions = this.isStale ? this.#overlay.regions : this.#listLegalRegions();
    return findRegionAt(regions, [(clientX - x) * scale, (clientY - y) * scale], SNAP_DISTANCE_PX * scale)?.target;
  }

  #handlePointerTap(point) {
    const previous = this.#lastSendingTap;
    const time = performance.now();
    if (previous && time - previous.time < DOUBLE_TAP_MS && getDistance(point, previous.point) < DOUBLE_TAP_DISTANCE_PX)
      return;
    const location = this.#findLocationAt(point);
    this.#lastSendingTap = this.#options.get(location)?.action ? { time, point } : undefined;
    this.#onTap(location);
  }

  #handleKey(event) {
    const regions = this.#listLegalRegions();
    const origin = regions.find(({ element }) => element === event.target);
    if (!origin) return;
    if (event.key in ARROW_DIRECTIONS) {
      const next = findRegionTowards(regions, origin, ARROW_DIRECTIONS[event.key]) ?? origin;
      origin.element.tabIndex = -1;
      next.element.tabIndex = 0;
      next.element.focus({ preventScroll: true });
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) this.#onTap(origin.target);
    } else return;
    event.preventDefault();
  }
}
