"use strict";
// A list in a dialog, from which one key picks: a type, a value, or an event to merge.

// The keys of slots and of options. The letters that are missing are commands.
const LABEL_KEYS = "1234567890acghijklnopqvwyz";
const labelKey = (key) => make("kbd", key ? "" : "blank", key);

// Each option has a `text`, an `action`, and perhaps `isChosen`.
function chooseOption(within, title, options) {
  const pick = (option) => {
    dialog.close();
    option.action();
  };
  const rows = options.map((option, at) =>
    button("", () => pick(option), labelKey(LABEL_KEYS[at]), option.text, option.isChosen && " ✓"));
  const dialog = make("dialog", "label-chooser", make("h2", "", title), ...rows, quiet("Esc closes this list."));
  dialog.onclose = () => dialog.remove();
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  dialog.onkeydown = (event) => {
    event.stopPropagation();
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const option = !event.ctrlKey && !event.metaKey && options[[...LABEL_KEYS].indexOf(event.key)];
    if (by) step(rows, document.activeElement, by).focus();
    else if (option) pick(option);
    if (by || option) event.preventDefault();
  };
  within.append(dialog);
  dialog.showModal();
}
