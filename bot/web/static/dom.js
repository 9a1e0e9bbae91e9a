import { formatTime } from "./times.js";

/** Children that are strings become text, never markup. */
export function createElement(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function createSvgElement(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const createButton = (label, onclick, className = "") =>
  createElement("button", { type: "button", className: `button ${className}`, onclick }, label);

/** `html` must come from the server, which escapes everything except the tags that it generates. */
export function renderHtml(html, className = "") {
  const element = createElement("div", { className: `text ${className}`, innerHTML: html });
  for (const time of element.querySelectorAll("time"))
    time.textContent = formatTime(time.dataset.at, time.dataset.style);
  return element;
}

const renderedInputs = new WeakMap();

/** Replaces the children only if `input` has changed, which preserves focus, the caret and the scroll position. */
export function updateChildren(element, input, renderChildren) {
  const serializedInput = JSON.stringify(input);
  if (renderedInputs.get(element) === serializedInput) return;
  renderedInputs.set(element, serializedInput);
  element.replaceChildren(...renderChildren().flat().filter(Boolean));
  element.scrollTop = 0;
}

export const cloneTemplate = (templateId) =>
  document.getElementById(templateId).content.firstElementChild.cloneNode(true);

/** Replaces the screen with a clone of the template `templateId`, and returns its root. */
export function showScreen(templateId) {
  const root = cloneTemplate(templateId);
  document.getElementById("screen").replaceChildren(root);
  return root;
}

export function showError(text) {
  const toast = document.getElementById("error");
  toast.textContent = text;
  // Reopening the popover puts it above a modal dialog.
  toast.togglePopover(false);
  toast.togglePopover(Boolean(text));
}

export const capitalise = (word) => word.charAt(0).toUpperCase() + word.slice(1);
