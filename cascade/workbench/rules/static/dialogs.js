"use strict";
// The dialogs: one that shows two texts of a file side by side, and one that asks for a name.

function openDialog(className, ...children) {
  const dialog = make("dialog", `rules-dialog ${className}`, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

// Resolves to the text that the user settles on, or to null if they put it off.
function settle(name, mine, theirs, theirTitle) {
  function marked(text, other) {
    const shared = new Set(other.split("\n"));
    return text.split("\n").map((line) => make("div", shared.has(line) ? "" : "differs", line || " "));
  }
  return new Promise((resolve) => {
    const left = Object.assign(make("textarea"), { value: mine, spellcheck: false, ariaLabel: "Your text" });
    const right = make("div", "their-text", ...marked(theirs, mine));
    const choose = (text) => { resolve(text); dialog.close(); };
    const dialog = openDialog("settling",
      make("h2", "", `There are two texts of ${name}`),
      make("p", "quiet", "The marked lines are not in yours. Copy across what you want to keep."),
      make("div", "sides",
        make("section", "", make("h3", "", "Yours"), left),
        make("section", "", make("h3", "", theirTitle), right)),
      make("p", "actions",
        button("action", () => choose(null), "Later"),
        button("action", () => choose(theirs), "Take the other"),
        button("action primary", () => choose(left.value), "Keep yours")));
    dialog.addEventListener("close", () => resolve(null));
    const first = right.querySelector(".differs");
    if (first) reveal(first, right);
    left.setSelectionRange(0, 0);
    left.scrollTop = right.scrollTop;
  });
}

// `accept` is given the name. If it throws, the dialog shows why and stays open.
function askFileName(accept) {
  const input = Object.assign(make("input"), { placeholder: "events/recalls", ariaLabel: "File name" });
  const problem = make("p", "problem");
  async function submit() {
    try {
      await accept(`${input.value.trim().replace(/\.grammar$/, "")}.grammar`);
      dialog.close();
    } catch (error) {
      problem.textContent = error.message;
    }
  }
  input.onkeydown = (event) => { if (event.key === "Enter") { event.preventDefault(); submit(); } };
  const dialog = openDialog("", make("h2", "", "New grammar file"), input, problem,
    make("p", "actions", button("action", () => dialog.close(), "Cancel"), button("action primary", submit, "Create")));
}
