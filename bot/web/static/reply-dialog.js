import { renderButtons, renderPicker } from "./controls.js";
import { openDialog } from "./dialog.js";
import { capitalise, createElement, renderHtml } from "./dom.js";
import { listDialogRows } from "./menus.js";
import { renderPicture } from "./picture.js";

/** Shows the server's reply to `command`, such as the log or a page of the rules. */
export function openReplyDialog(command, { html, picture, rows, documents = [] }, onOrder, drafts) {
  const renderRow = (row) =>
    row.type === "Buttons"
      ? renderButtons(row, onOrder)
      : [createElement("h3", {}, row.title), renderPicker(row, onOrder, drafts)];
  return openDialog(capitalise(command.split(" ")[0]), [
    picture && renderPicture(picture),
    html && renderHtml(html, "prose"),
    createElement(
      "div",
      { className: html ? "buttons" : "buttons menu" },
      documents.map(renderDocument),
      listDialogRows(rows).flatMap(renderRow),
    ),
  ]);
}

function renderDocument({ name, src, alt }) {
  if (alt) return renderPicture({ src, alt });
  return createElement("a", { className: "button", href: src, download: name }, `📄 ${name}`);
}
