import * as api from "./api.js";
import { closeDialog } from "./dialog.js";
import { showError, showScreen } from "./dom.js";
import { showGame } from "./game.js";
import { showHome } from "./home.js";

let navigationController = new AbortController();

/** "#3/red" selects game 3 and seat red, "#token=…" signs in, and any other fragment shows the home screen. */
async function renderRoute() {
  navigationController.abort();
  const { signal } = (navigationController = new AbortController());
  document.getElementById("screen").replaceChildren();
  const linkError = await redeemToken();
  const isLinkRefused = linkError?.status === 401;
  if (linkError && !isLinkRefused) showError(linkError.message);
  const [, gameId, seat] = location.hash.match(/^#(\d{1,9})(?:\/(\w+))?$/) ?? [];
  try {
    await (gameId ? showGame(gameId, seat, signal) : showHome(signal));
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof api.HttpError)) throw error;
    await closeDialog();
    if (error.status === 401) return showSignIn(isLinkRefused);
    showError(error.message);
    if (!gameId) return;
    history.replaceState(null, "", "/");
    await renderRoute();
  }
}

/** Exchanges the fragment's token, if any, for the session cookie. Returns the error, if that fails. */
async function redeemToken() {
  const { token, game } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (token === undefined) return;
  history.replaceState(null, "", "/");
  try {
    await api.sendJson("POST", "session", { token });
  } catch (error) {
    return error;
  }
  if (game) history.replaceState(null, "", `#${game}`);
}

function showSignIn(isLinkRefused) {
  document.title = "Flagpost";
  showScreen("sign-in").querySelector(".refused-link").hidden = !isLinkRefused;
}

// The second click of a double click would repeat the first, or activate the button that has replaced its target.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("a, button:not(.repeatable)")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
addEventListener("pointerdown", () => showError(""));
addEventListener("hashchange", () => {
  showError("");
  renderRoute();
});
renderRoute();
