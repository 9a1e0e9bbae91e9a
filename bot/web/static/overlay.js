// The SVG over the picture: one polygon for each region, the marks of destinations, and the previewed path.
import { createSvgElement, updateChildren } from "./dom.js";
import { measureRegion } from "./geometry.js";

const MAX_MARK_RADIUS = 44;

export const describeAction = ({ label, cost, warnings }) => [label, cost, ...warnings].filter(Boolean).join(" · ");

export class Overlay {
  regions = [];
  #layers = Object.fromEntries(
    ["regions", "marks", "path"].map((name) => [name, createSvgElement("g", { class: name })]),
  );

  constructor(svg) {
    this.#layers.marks.ariaHidden = this.#layers.path.ariaHidden = true;
    svg.append(this.#layers.regions, this.#layers.marks, this.#layers.path);
  }

  setRegions(regions) {
    updateChildren(this.#layers.regions, regions, () => {
      this.regions = regions.map((region) => ({
        ...measureRegion(region),
        element: createSvgElement("polygon", { points: region.polygon.join(" "), "data-location": region.target }),
      }));
      return this.regions.map(({ element }) => element);
    });
  }

  /** `options` is the result of `Selection.listOptions`. */
  showOptions(options) {
    const marks = [];
    const getFirstAction = ({ selection }) => selection.completeActions[0];
    const destinations = [...options.values()].filter(({ state }) => state === "destination");
    // A warning that every destination has would only hide the others, and it still shows before the order is sent.
    const isDistinctive = (warning) =>
      destinations.some((option) => !getFirstAction(option).warnings.includes(warning));
    for (const region of this.regions) {
      const { element, target } = region;
      const option = options.get(target);
      element.role = option ? "button" : null;
      element.ariaLabel = option ? describeOption(target, option) : null;
      element.ariaPressed = option ? option.state === "selected" : null;
      // A first target stays unfilled, because it is lit all the time and may be a whole zone.
      element.classList.toggle("filled", option?.state === "destination" && option.selection.targets.length > 1);
      if (option) {
        element.dataset.state = option.state;
        element.tabIndex = -1;
      } else {
        element.removeAttribute("data-state");
        element.removeAttribute("tabindex");
      }
      if (option?.state !== "destination") continue;
      const { cost, warnings } = getFirstAction(option);
      marks.push(renderMarks(region, cost, warnings.some(isDistinctive)));
    }
    this.#layers.marks.replaceChildren(...marks);
  }

  /** Draws the path of `action`, or none if it is undefined. */
  showPath(action) {
    const getCentre = (location) => this.regions.find(({ target }) => target === location).centre;
    const locations = action?.path.length ? action.path : (action?.targets ?? []);
    this.#layers.path.replaceChildren(...(locations.length > 1 ? renderLine(locations.map(getCentre)) : []));
  }
}

function describeOption(location, { state, selection, action }) {
  if (state === "selectable") return `Select ${location}`;
  if (state === "selected") return action ? `Confirm ${location}: ${describeAction(action)}` : `${location}, selected`;
  return `${location}: ${selection.completeActions.map(describeAction).join(", or ")}`;
}

function renderMarks({ centre, radius }, cost, hasWarning) {
  const scale = Math.min(radius, MAX_MARK_RADIUS) / 10;
  // A hex on a phone has room for a number, but not for its unit.
  const text = cost.match(/^(\d+) /)?.[1] ?? cost;
  const fontSize = Math.min(12, 27 / text.length);
  return createSvgElement(
    "g",
    { transform: `translate(${centre}) scale(${scale})` },
    cost && createSvgElement("text", { class: "cost", x: hasWarning ? -2 : 0, y: -1.5, "font-size": fontSize }, text),
    hasWarning &&
      createSvgElement("use", { class: "warning-mark", href: "#warning-mark", x: cost ? 5.5 : 0, y: cost ? -4.5 : -2 }),
  );
}

function renderLine(points) {
  const [cx, cy] = points.at(-1);
  return [
    createSvgElement("polyline", { class: "outline", points: points.join(" ") }),
    createSvgElement("circle", { cx, cy, r: 13 }),
    createSvgElement("polyline", { points: points.join(" ") }),
  ];
}
