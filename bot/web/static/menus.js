// Queries on a board's menu rows.
export const MORE_COMMAND = "more";
export const BACK_COMMAND = "board";
const TOOLBAR_COMMANDS = [MORE_COMMAND, "rules"];

export const formatOrder = (verb, texts) => [verb, ...texts].join(" ").trim();

export const isSubpage = ({ rows }) => rows.some(({ choices }) => choices.some(({ text }) => text === BACK_COMMAND));

/** Returns the rows without the choices for which `isExcluded` is true, and without the rows that become empty. */
const filterRows = (rows, isExcluded) =>
  rows
    .map((row) => ({ ...row, choices: row.choices.filter((choice) => !isExcluded(choice)) }))
    .filter(({ choices }) => choices.length);

/** Omits the choices that the toolbar or, on the first page, the picture offers. */
export const listVisibleRows = (board) =>
  filterRows(board.rows, ({ text, target }) => TOOLBAR_COMMANDS.includes(text) || (target && !isSubpage(board)));

/** Omits Back, since a dialog has its own close button. */
export const listDialogRows = (rows) => filterRows(rows, ({ text }) => text === BACK_COMMAND);

/** Returns whether a board action, form, button or picker of `board` submits `text`. */
export const offersOrder = ({ actions, rows, form }, text) =>
  form?.verb === text ||
  actions.some(({ order }) => order === text) ||
  rows.some(({ verb, picks, choices }) =>
    picks > 1 ? text.startsWith(`${verb} `) : choices.some((choice) => formatOrder(verb, [choice.text]) === text),
  );

/**
 * Returns the order of a checked but unsent checklist that `nextText` would discard, or undefined.
 * Throws if that checklist must not be sent without confirmation.
 */
export function findUnsentOrder({ rows }, drafts, nextText) {
  for (const { title, picks, verb, revisable } of rows.filter(({ picks }) => picks > 1)) {
    const values = nextText.startsWith(`${verb} `) ? [] : (drafts.getValues(title) ?? []);
    if (values.length === picks && revisable) return formatOrder(verb, values);
    if (values.length) {
      const instruction = values.length === picks ? "Confirm" : "Finish";
      throw new Error(`${instruction} your picks under “${title}” first, or untick them.`);
    }
  }
}
