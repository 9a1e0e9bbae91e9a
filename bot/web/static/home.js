import * as api from "./api.js";
import { closeDialog, openDialog } from "./dialog.js";
import { capitalise, createButton, createElement, showError, showScreen } from "./dom.js";
import { bindNewGameForm, startGame } from "./new-game.js";
import { formatTime } from "./times.js";

export async function showHome(signal) {
  const { mode, rulesets, games } = await api.getJson("home", signal);
  const isPractice = mode === "practice";
  const root = showScreen("home");
  const findElement = (selector) => root.querySelector(selector);
  document.title = "Flagpost";
  for (const element of root.querySelectorAll(`[data-mode]:not([data-mode=${mode}])`)) element.remove();
  findElement(".games ul").append(...games.map((game) => renderGame(game, isPractice)));
  if (isPractice) bindNewGameForm(findElement(".setup"), findElement(".preview"), rulesets);
  else findElement(".sign-out").onclick = () => deleteResource("session", () => location.reload());
}

function renderGame({ id, title, map, began, open, computer, players, seats }, isPractice) {
  const opponent = isPractice ? (computer ? `${computer} computer` : "every seat") : players;
  const details = [map && capitalise(map), opponent, formatTime(began, "R")];
  const isAwaited = open && seats.some(({ awaited }) => awaited);
  const status = isAwaited ? "Your move" : open ? "Waiting" : "Over";
  const item = createElement(
    "li",
    {},
    createElement(
      "a",
      { className: "option", href: seats.length === 1 ? `#${id}/${seats[0].name}` : `#${id}` },
      createElement(
        "b",
        {},
        `#${id} ${title} `,
        createElement("span", { className: isAwaited ? "status awaited" : "status" }, status),
      ),
      createElement("small", {}, details.filter(Boolean).join(" · ")),
    ),
  );
  if (!isPractice) return item;
  if (!open) item.append(createButton("Rematch", ({ target }) => startGame(target, `games/${id}/rematch`)));
  const deleteButton = createButton("", () => confirmDeletion(id, () => item.remove()), "delete");
  item.append(Object.assign(deleteButton, { ariaLabel: `Delete game #${id}` }));
  return item;
}

function confirmDeletion(gameId, onDeleted) {
  async function deleteGame() {
    await closeDialog();
    await deleteResource(`games/${gameId}`, onDeleted);
  }
  openDialog(`Delete game #${gameId}?`, [
    createElement("p", {}, "Its board and its history go for good."),
    createElement(
      "div",
      { className: "buttons" },
      createButton("Keep it", closeDialog),
      createButton("Delete", deleteGame, "danger"),
    ),
  ]);
}

const deleteResource = (path, onDeleted) =>
  api.sendJson("DELETE", path).then(onDeleted, (error) => showError(error.message));
