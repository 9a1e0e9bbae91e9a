const startsWith = (targets, prefix) => prefix.every((target, index) => targets[index] === target);

/** An immutable sequence of tapped locations, and what the board's `actions` allow after it. */
export class Selection {
  #actions;

  constructor(actions, targets = []) {
    this.#actions = actions.filter((action) => startsWith(action.targets, targets));
    this.allActions = actions;
    this.targets = targets;
  }

  /** The actions whose targets are exactly this sequence. */
  get completeActions() {
    return this.#actions.filter(({ targets }) => targets.length === this.targets.length);
  }

  get nextLocations() {
    return new Set(this.#actions.flatMap(({ targets }) => targets[this.targets.length] ?? []));
  }

  /** False for a piece that has somewhere to go, even if it may also act where it stands. */
  get isDestination() {
    return this.completeActions.length > 0 && (this.targets.length > 1 || !this.nextLocations.size);
  }

  /** Whether the tap that makes this selection also sends its order. */
  get isImmediate() {
    return this.#actions.length === 1 && this.isDestination && !this.#actions[0].warnings.length;
  }

  withTargets(targets) {
    return new Selection(this.allActions, targets);
  }

  /** Maps each location that accepts a tap to its `state`, its `selection`, and the `action` that the tap sends. */
  listOptions() {
    const options = new Map();
    const addNextLocations = (base) => {
      for (const location of base.nextLocations) {
        const selection = base.withTargets([...base.targets, location]);
        const state = selection.isDestination ? "destination" : "selectable";
        options.set(location, { state, selection, action: selection.isImmediate && selection.completeActions[0] });
      }
    };
    // A later entry replaces an earlier one for the same location.
    addNextLocations(this.withTargets([]));
    // At the end of a sequence, the alternatives to its last target stay available.
    if (this.targets.length > 1 && !this.nextLocations.size)
      addNextLocations(this.withTargets(this.targets.slice(0, -1)));
    for (const [index, location] of this.targets.entries()) {
      const isLast = index === this.targets.length - 1;
      const action = isLast && this.isDestination && this.completeActions[0];
      const selection = action ? this : this.withTargets(this.targets.slice(0, isLast ? index : index + 1));
      options.set(location, { state: "selected", selection, action });
    }
    if (this.targets.length) addNextLocations(this);
    return options;
  }
}
