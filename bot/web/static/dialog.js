// The one modal dialog. It has a history entry while it is open, so that Back closes it.
const dialog = document.getElementById("dialog");
let contentController = new AbortController();
/** Resolves when the dialog's history entry has been removed. */
let historyPopped = null;

/** Opens the dialog or replaces its content. Returns a signal that aborts when that content is removed. */
export async function openDialog(title, content, className = "") {
  await historyPopped?.promise;
  contentController.abort();
  contentController = new AbortController();
  dialog.className = className;
  dialog.querySelector("h2").textContent = title;
  const body = dialog.querySelector(".dialog-body");
  body.replaceChildren(...[content].flat().filter(Boolean));
  if (!dialog.open) {
    history.pushState(null, "");
    dialog.showModal();
  }
  body.scrollTop = 0;
  if (!dialog.contains(document.activeElement)) body.focus();
  return contentController.signal;
}

export function closeDialog() {
  if (dialog.open) {
    removeDialog();
    historyPopped = Promise.withResolvers();
    history.back();
  }
  return historyPopped?.promise;
}

function removeDialog() {
  contentController.abort();
  dialog.close();
  dialog.querySelector(".dialog-body").replaceChildren();
}

addEventListener("popstate", () => {
  removeDialog();
  historyPopped?.resolve();
});
dialog.addEventListener("cancel", closeDialog);
dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest(".close")) && closeDialog());
