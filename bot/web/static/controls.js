// Buttons, pickers and forms. Each calls `onOrder` with the text that a player could have typed.
import { createButton, createElement } from "./dom.js";
import { formatOrder } from "./menus.js";

const formatCaption = ({ emoji, label }) => (emoji ? `${emoji} ${label}` : label);

const renderChoiceContent = (choice) => [
  createElement("b", {}, formatCaption(choice)),
  choice.note && createElement("small", {}, choice.note),
];

export const renderButtons = ({ choices }, onOrder) =>
  choices.map((choice) =>
    Object.assign(
      createButton(formatCaption(choice), () => onOrder(choice.text), choice.tone),
      { title: choice.note ?? "" },
    ),
  );

export function renderPicker(picker, onOrder, drafts) {
  const { title, choices, picks, verb } = picker;
  const renderOption = (choice) =>
    createElement(
      "button",
      { className: "option", onclick: () => onOrder(formatOrder(verb, [choice.text])) },
      renderChoiceContent(choice),
    );
  return createElement(
    "div",
    { className: "picker", role: "group", ariaLabel: title },
    picks > 1 ? renderChecklist(picker, onOrder, drafts) : choices.map(renderOption),
  );
}

function renderChecklist({ title, choices, picks, verb }, onOrder, drafts) {
  const getValues = () => drafts.getValues(title) ?? [];
  const checkboxes = choices.map(({ text }) =>
    createElement("input", { type: "checkbox", value: text, checked: getValues().includes(text), onchange }),
  );
  const confirmButton = createButton("", () => onOrder(formatOrder(verb, getValues())), "lead confirm");
  function updateConfirmButton() {
    confirmButton.disabled = getValues().length !== picks;
    confirmButton.textContent = confirmButton.disabled ? `${getValues().length} of ${picks} picked` : "Confirm";
  }
  function onchange() {
    drafts.setValues(
      title,
      checkboxes.filter(({ checked }) => checked).map(({ value }) => value),
    );
    updateConfirmButton();
  }
  updateConfirmButton();
  const options = choices.map((choice, index) =>
    createElement("label", { className: "option" }, checkboxes[index], renderChoiceContent(choice)),
  );
  return [...options, confirmButton];
}

export function renderForm({ title, verb, fields }, onOrder, drafts) {
  const inputs = fields.map((field, index) =>
    createElement("input", { value: drafts.getValues(title)?.[index] ?? field.default, maxLength: field.max_length }),
  );
  const readValues = () => inputs.map(({ value }) => value);
  function onsubmit(event) {
    event.preventDefault();
    onOrder(verb, readValues());
  }
  return createElement(
    "form",
    { className: "form", ariaLabel: title, oninput: () => drafts.setValues(title, readValues()), onsubmit },
    fields.map(({ label }, index) => createElement("label", {}, label, inputs[index])),
    createElement("button", { className: "button lead" }, "Submit"),
  );
}
