import { createButton, createElement } from "./dom.js";

/** Returns the children of the card that describes `selection` and has a button for each of its actions. */
export function renderSelectionCard(selection, { onAction, onPreview, onSelect }) {
  const { targets, completeActions, nextLocations, isDestination } = selection;
  const [firstAction] = completeActions;
  const sharedWarnings = (firstAction?.warnings ?? []).filter(
    (warning) => isDestination && completeActions.every(({ warnings }) => warnings.includes(warning)),
  );
  const renderAction = (action) => {
    const warnings = action.warnings.filter((warning) => !sharedWarnings.includes(warning));
    const details = [action.cost, ...warnings.map((warning) => `⚠️ ${warning}`)].filter(Boolean).join(" · ");
    const button = createButton(
      action.label,
      () => onAction(action),
      isDestination && action === firstAction ? "lead" : "",
    );
    if (details) button.append(createElement("small", {}, details));
    button.onpointerenter = button.onfocus = () => onPreview(action);
    button.onpointerleave = button.onblur = () => onPreview();
    return button;
  };
  // One's own piece can be a destination, as in a Shell Game, when the player meant to select it.
  const restarted = selection.withTargets(targets.slice(-1));
  const canRestart = targets.length > 1 && restarted.nextLocations.size > 0;
  const instruction = isDestination ? "Choose below, or tap a lit spot to go on." : "Tap a lit spot on the board.";
  return [
    createElement(
      "header",
      {},
      createElement(
        "p",
        {},
        createElement("b", {}, targets.join(" → ")),
        nextLocations.size > 0 && ` ${instruction}`,
        sharedWarnings.map((warning) => createElement("span", { className: "warning" }, `⚠️ ${warning}`)),
      ),
      createButton("Cancel", () => onSelect(selection.withTargets([]))),
    ),
    createElement(
      "div",
      { className: "buttons" },
      completeActions.map(renderAction),
      canRestart && createButton(`Select ${targets.at(-1)} instead`, () => onSelect(restarted)),
    ),
  ];
}
