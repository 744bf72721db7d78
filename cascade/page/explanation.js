// What is behind a fill: its rules, merges and rulings. It needs dom.js and cards.js.

function quote(story, [start, end]) {
  const text = [...story.text.slice(start, end).replace(/\s+/g, " ")];
  return text.length && make("q", "", text.slice(0, 110).join("") + (text.length > 110 ? "…" : ""));
}

function drawRule(story, name, rule, spans, index) {
  const head = [make("code", "", name), " ", quiet(rule?.place),
    ...spans.slice(0, 3).flatMap((span) => [" ", quote(story, span)])];
  if (!rule) return make("div", "step", ...head);
  const node = make("details", "step", make("summary", "", ...head), make("pre", "", rule.source));
  return Object.assign(node, { open: !index });
}

function drawStep(story, step) {
  const verdict = step.question ? ["no", "yes"] : ["refused", "merged"];
  const side = (numbers) => numbers.length && make("p", "",
    make("code", "", [...new Set(numbers.map((n) => story.spans[n][2]))].join(", ")), " ",
    quote(story, story.spans[numbers[0]]));
  return make("div", "step",
    pill(verdict[+step.made], step.made ? GREEN : AMBER), " ",
    step.question ?? step.clash,
    step.about && !step.fills_slot && `: ${step.about}`, " ",
    quiet([step.stage, step.p != null && chance(step.p)].filter(Boolean).join(", ")),
    ...step.sides.slice(step.question ? 1 : 0).map(side),
    step.reasons.length && make("p", "quiet", step.reasons.join(" · ")));
}

function drawLearned({ words, p, reasons }) {
  return make("div", "step", pill(chance(p), BLUE), " ", words && make("q", "", words),
    ...reasons.map((reason) => make("p", "quiet", reason)));
}

// `row` comes from drawCards. `rules` maps a rule's name to its place and source.
function drawExplanation(story, row, { rules = new Map(), onClose = null } = {}) {
  const byRule = Map.groupBy(row.spans.map((n) => story.spans[n]), (span) => span[2]);
  byRule.delete("");
  if (row.learned) byRule.delete("learned phase");
  const sources = new Set(row.sources ?? row.card.sources);
  const steps = story.steps.filter((step) => step.sides.flat().some((n) => sources.has(n)));
  const merges = steps.filter((step) => !step.question).sort((a, b) => b.made - a.made);
  const rulings = steps.filter((step) => step.question);
  const own = rulings.filter((step) => !step.about || step.sides.length > 1 ||
    step.about === row.value || step.spans.some((n) => row.spans.includes(n)));
  const others = rulings.filter((step) => !own.includes(step));
  const drawn = (some) => some.map((step) => drawStep(story, step));
  const section = (title, nodes) => (nodes.length ? [make("h3", "", title), ...nodes] : []);
  const close = button("close", onClose, "✕");
  close.setAttribute("aria-label", "Close");
  return make("div", "explanation",
    onClose && close,
    make("h2", "", quiet(`${row.slot} `), row.value || row.key, " ",
      row.verdict && pill(...VERDICTS[row.verdict])),
    !byRule.size && !row.learned && make("p", "quiet",
      row.value ? "The response names no rule for this fill." : "Only the key has this fill."),
    ...section("Learned phase", (row.learned ?? []).map(drawLearned)),
    ...section(row.overruled ? `The rule that ${row.overruled} it` : "Rules",
      [...byRule].map(([name, spans], i) => drawRule(story, name, rules.get(name), spans, i))),
    ...section("Merges of its template", drawn(merges)),
    ...section("Rulings", drawn(own)),
    others.length && make("details", "",
      make("summary", "", `Rulings on the template's other fills (${others.length})`),
      ...drawn(others)),
  );
}
