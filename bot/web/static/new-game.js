import * as api from "./api.js";
import { capitalise, createElement, renderHtml, showError } from "./dom.js";

const OPPONENTS = [
  { value: "easy", label: "Easy", note: "computer" },
  { value: "hard", label: "Hard", note: "computer" },
  { value: "", label: "Yourself", note: "take every seat" },
];

/** Posts `readBody()` to `path` and opens the new game. `button` stays disabled unless that fails. */
export async function startGame(button, path, readBody = () => ({})) {
  button.disabled = true;
  try {
    location.hash = (await api.sendJson("POST", path, await readBody())).id;
  } catch (error) {
    showError(error.message);
    button.disabled = false;
  }
}

export function bindNewGameForm(form, preview, rulesets) {
  const findElement = (selector) => form.querySelector(selector);
  const fileInput = findElement("[type=file]");
  const readSetup = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value));

  function showOptions() {
    const { blurb, maps, teamSizes, uploads } = rulesets.find(({ name }) => name === readSetup().rules);
    const renderChoices = (legend, name, values) =>
      values.length > 1
        ? renderRadioGroup(
            legend,
            name,
            values.map((value) => ({ value, label: capitalise(String(value)) })),
          )
        : "";
    findElement(".blurb").replaceChildren(renderHtml(blurb));
    findElement(".options").replaceChildren(
      renderChoices("Map", "map", maps),
      renderChoices("Players a side", "team_size", teamSizes),
    );
    findElement(".upload").hidden = !uploads.length;
    findElement(".upload small").textContent = `optional: ${uploads.join(" ")}`;
    Object.assign(fileInput, { accept: uploads.join(), value: "" });
  }

  function showPreview() {
    preview.src = `/preview?${new URLSearchParams(readSetup())}`;
  }

  async function readBody() {
    const setup = readSetup();
    const files = await Promise.all([...fileInput.files].map(encodeFile));
    return { ...setup, team_size: Number(setup.team_size) || null, files };
  }

  preview.onload = preview.onerror = ({ type }) => (preview.hidden = type === "error");
  form.onchange = ({ target }) => {
    if (target.name === "rules") showOptions();
    if (target.name !== "computer") showPreview();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    startGame(findElement(".start"), "games", readBody);
  };
  const games = rulesets.map(({ name, title }) => ({ value: name, label: title }));
  findElement(".rules").append(renderRadioGroup("New game", "rules", games));
  findElement(".opponent").append(renderRadioGroup("Opponent", "computer", OPPONENTS));
  showOptions();
  showPreview();
}

const encodeFile = async (file) => ({ name: file.name, base64: new Uint8Array(await file.arrayBuffer()).toBase64() });

function renderRadioGroup(legend, name, options) {
  const renderRadio = ({ value, label, note }, index) =>
    createElement(
      "label",
      { className: "option" },
      createElement("input", { type: "radio", name, value, checked: !index }),
      createElement("b", {}, label),
      note && createElement("small", {}, note),
    );
  return createElement("fieldset", {}, createElement("legend", {}, legend), options.map(renderRadio));
}
