import { capitalise, createElement, updateChildren } from "./dom.js";

export const switchSeat = (gameId, seat) => location.replace(`#${gameId}/${seat}`);

export function renderToolbar(toolbar, { game, seat, heading, replay }) {
  const [title, ...status] = heading.split(" · ");
  toolbar.querySelector("h1").textContent = title;
  toolbar.querySelector(".heading").textContent = status.join(" · ");
  toolbar.querySelector(".replay").hidden = !replay;
  toolbar.querySelector(".rules").hidden = Boolean(replay);
  const select = toolbar.querySelector("select");
  select.disabled = game.seats.length < 2;
  select.onchange = () => switchSeat(game.id, select.value);
  const renderSeat = ({ name, badge, awaited }) =>
    createElement(
      "option",
      { value: name, selected: name === seat },
      `${badge} ${capitalise(name)}${awaited && name !== seat ? " (to play)" : ""}`,
    );
  updateChildren(select, game.seats, () => game.seats.map(renderSeat));
  const isAwaited = game.seats.some(({ name, awaited }) => name === seat && awaited);
  document.title = `${isAwaited ? "● " : ""}#${game.id} ${game.title} · Flagpost`;
}
