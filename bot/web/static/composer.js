/** Binds the field for typed orders. `onSubmit(text, onSent)` calls `onSent` once the server has the text. */
export function bindComposer(root, drafts, onSubmit) {
  const form = root.querySelector(".composer");
  const input = form.querySelector("input");
  const toggle = root.querySelector(".toolbar .type");
  function setExpanded(isExpanded) {
    toggle.ariaExpanded = isExpanded;
    form.classList.toggle("expanded", isExpanded);
  }
  input.value = drafts.typedText;
  setExpanded(Boolean(input.value));
  toggle.onclick = () => {
    setExpanded(toggle.ariaExpanded === "false");
    input.focus();
  };
  input.oninput = () => (drafts.typedText = input.value);
  form.onsubmit = (event) => {
    event.preventDefault();
    const text = input.value;
    if (!text.trim()) return;
    onSubmit(text.trim(), () => {
      // The player may have typed more since.
      if (input.value.startsWith(text)) drafts.typedText = input.value = input.value.slice(text.length);
    });
  };
}
