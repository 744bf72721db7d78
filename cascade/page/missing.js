// Looks for a fill that the key wants among everything else that was found in its story.

const FATES = {
  template: "In another template", slot: "In another slot", discarded: "Discarded",
  overruled: "Overruled", working: "Only in a working template", declined: "Weighed, not added",
};
const plainWords = (text) => folded(text).replace(/[^\p{L}\p{N}]+/gu, " ").trim();

// The quoted strings of a fill as MUC writes it, or else its alternatives. A cross-reference after
// a colon is about another fill, and a pointer to an object has no words.
function wordingsOf(written) {
  const own = written.split(/:\s+(?=")/)[0];
  const quoted = [...own.matchAll(/"((?:\\.|[^"\\])+)"/g)].map(([, string]) => string);
  const wordings = quoted.length ? quoted : /^<.*>$/.test(own) ? [] : own.split(" / ");
  return { wordings: wordings.map(plainWords).filter(Boolean), isString: quoted.length > 0 };
}

function fateOf(other, row) {
  if (other.tab === "Discarded") return "discarded";
  if (other.tab === "Overruled") return "overruled";
  if (other.tab === "Working templates") return "working";
  if (other.tab !== "Key" && other.tab !== "After") return null;
  if (other.slot !== row.slot) return "slot";
  return other.card === row.card ? null : "template";
}

// Each find has a `fate`, and either the `row` that holds it or the `step` that declined it.
function whereabouts(story, row) {
  if (!["mis", "non", "inc", "lost"].includes(row.verdict) || row.tab === "Before") return [];
  const { wordings, isString } = wordingsOf(row.key || row.value);
  // A string is found in any slot, and inside a longer one. A set's member or a number is too
  // common for that: it must be the whole fill of the same slot, unless that fill is a text.
  const isWanted = (words, anywhere) => wordings.some((wanted) =>
    (isString ? ` ${words} `.includes(` ${wanted} `) : anywhere && words === wanted));
  const found = [];
  for (const other of laterRows(story)) {
    const fate = other !== row && other.value && other.kind !== "template" &&
      other.slot !== "(trigger)" && fateOf(other, row);
    if (!fate) continue;
    other.wordings ??= other.verdict ? wordingsOf(other.value).wordings : [plainWords(other.value)];
    const anywhere = (words) => bareSlot(other.slot) === bareSlot(row.slot) ||
      (other.kind === "text" && /\p{L}/u.test(words));
    if (other.wordings.some((words) => isWanted(words, anywhere(words)))) {
      found.push({ fate, row: other });
    }
  }
  for (const step of story.steps) {
    if (step.action === "add" && !step.made && isWanted(plainWords(step.about), true)) {
      found.push({ fate: "declined", step });
    }
  }
  // A working template says nothing new about a fill that reached the output.
  const isOutput = found.some(({ fate }) => fate === "template" || fate === "slot");
  const order = Object.keys(FATES);
  return found.filter(({ fate }) => !isOutput || fate !== "working")
    .sort((a, b) => order.indexOf(a.fate) - order.indexOf(b.fate));
}

function drawWhereabouts(story, row, rules, onJump) {
  return whereabouts(story, row).map(({ fate, row: other, step }) => {
    const label = pill(FATES[fate], AMBER);
    if (step) return make("div", "", label, drawStep(story, step, rules));
    const names = [...new Set(rulesOf(story, other))].filter(Boolean).join(", ");
    return button("step jump", () => onJump(other), label, " ", quiet(`${other.slot} `), other.value,
      make("p", "", quiet([other.card.title, other.card.note].filter(Boolean).join(", ")), " ",
        names && make("code", "", names)));
  });
}
