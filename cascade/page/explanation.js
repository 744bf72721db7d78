// What is behind a fill: its rules, merges and rulings. It needs dom.js and cards.js.
const WEIGHT = / ([+-]\d+\.\d+)$/;

function quote(story, [start, end]) {
  const text = [...story.text.slice(start, end).replace(/\s+/g, " ")];
  return text.length && make("q", "", text.slice(0, 110).join("") + (text.length > 110 ? "…" : ""));
}

function drawRule(story, name, rule, spans, index) {
  const head = [make("code", "", name), " ", quiet(rule?.place),
    ...[...new Set(spans)].slice(0, 3).flatMap((span) => [" ", quote(story, span)])];
  if (!rule) return make("div", "step", ...head);
  const node = make("details", "step", make("summary", "", ...head), make("pre", "", rule.source));
  return Object.assign(node, { open: !index });
}

// What each side of a merge had in the slots that mattered. Values that agree are written once.
function drawValues(story, values) {
  const rows = values.map((numbers) => {
    const [path, earlier, later] = numbers.map((number) => story.strings[number]);
    const cells = earlier === later
      ? [Object.assign(make("td", "", earlier, quiet(" (both)")), { colSpan: 2 })]
      : [earlier, later].map((value) => make("td", "", value || quiet("–")));
    return make("tr", "", make("th", "", path), ...cells);
  });
  const headings = ["", "Earlier", "Later"].map((name) => make("th", "", name));
  return make("table", "values", make("tr", "", ...headings), ...rows);
}

function judgement({ p, threshold }) {
  if (threshold == null) return chance(p);
  // Two decimals could make the two numbers look the same.
  const digits = p.toFixed(2) === threshold.toFixed(2) ? 3 : 2;
  const side = p > threshold ? "above" : "not above";
  return `p = ${p.toFixed(digits)}, ${side} the threshold of ${threshold.toFixed(digits)}`;
}

// A model's reasons are features with weights, or else the answers on a path through a tree.
function drawReasons(reasons) {
  const groups = Map.groupBy(reasons, (reason) => {
    const weight = WEIGHT.exec(reason);
    return !weight ? "Because" : Number(weight[1]) > 0 ? "For" : "Against";
  });
  return [...groups].map(([label, its]) => make("p", "reasons quiet", make("b", "", label),
    ...its.map((reason) =>
      Object.assign(make("span", "", reason.replace(WEIGHT, "")), { title: reason }))));
}

function drawStep(story, step, rules) {
  const isRuling = "question" in step, words = (number) => story.strings[number];
  const verdict = isRuling ? ["no", "yes"] : ["refused", "merged"];
  const side = (numbers, at) => numbers.length && make("p", "",
    !isRuling && quiet(at ? "Later " : "Earlier "),
    make("code", "", [...new Set(numbers.map((n) => story.spans[n][2]))].join(", ")), " ",
    quote(story, story.spans[numbers[0]]));
  const constraint = rules.get(step.constraint);
  const unopposed = step.made && step.p == null && "No slot clashes, and no constraint forbids it.";
  return make("div", "step",
    pill(verdict[+step.made], step.made ? GREEN : AMBER), " ",
    words(step.question ?? step.clash) ?? unopposed,
    step.about && step.action !== "fill" && `: ${step.about}`, " ",
    quiet([words(step.stage), step.p != null && judgement(step)].filter(Boolean).join(", ")),
    step.constraint && make("p", "constraint", quiet("Constraint "),
      make("code", "", constraint?.source ?? step.constraint), " ", quiet(constraint?.place)),
    ...step.sides.slice(isRuling ? 1 : 0).map(side),
    step.values?.length && drawValues(story, step.values),
    ...drawReasons((step.reasons ?? []).map(words)));
}

function drawLearned({ words, p, reasons }) {
  return make("div", "step", pill(chance(p), BLUE), " ", words && make("q", "", words),
    ...reasons.map((reason) => make("p", "quiet", reason)));
}

const titled = (title, nodes) => (nodes.length ? [make("h3", "", title), ...nodes] : []);

// A fill's own rules come first, and then those that put its entity in a template.
function drawRules(story, row, rules) {
  const spans = [...row.spans, ...row.via ?? []].map((number) => story.spans[number]);
  const byRule = Map.groupBy(spans, (span) => span[2]);
  byRule.delete("");
  if (row.learned) byRule.delete("learned phase");
  return [...byRule].map(([name, its], i) => drawRule(story, name, rules.get(name), its, i));
}

function drawSteps(story, row, rules) {
  const sources = new Set(row.sources ?? row.card.sources);
  const steps = story.steps.filter((step) => step.sides.flat().some((n) => sources.has(n)));
  // Merges that were made come first, then the near misses, and last the plain clashes of values.
  const rank = (step) => (step.made ? 0 : step.p != null || step.constraint ? 1 : 2);
  const isOwn = (step) => !step.about || step.sides.length > 1 ||
    step.about === row.value || step.spans.some((n) => row.spans.includes(n));
  const { merges = [], types = [], own = [], others = [] } = Object.groupBy(steps, (step) => {
    if ("question" in step) return isOwn(step) ? "own" : "others";
    return step.category ? "types" : "merges";
  });
  const drawn = (some) => some.map((step) => drawStep(story, step, rules));
  const folder = (title, some) => (some.length
    ? [make("details", "", make("summary", "", `${title} (${some.length})`), ...drawn(some))] : []);
  const merging = titled("Merges of its template", [
    ...drawn(merges.sort((a, b) => rank(a) - rank(b))),
    ...[...Map.groupBy(types, (step) => step.category)]
      .flatMap(([category, some]) => folder(`Refused for a different ${category}`, some))]);
  const ruling = titled("Rulings", [
    ...drawn(own.sort((a, b) => b.made - a.made)),
    ...folder("Rulings on the template's other fills", others)]);
  return { merging, ruling };
}

// `row` comes from drawCards. `rules` maps the name of a rule, a definition or a constraint to its
// place and source. `elsewhere` has elements that say where a fill that the key wants was found.
function drawExplanation(story, row, { rules = new Map(), onClose = null, elsewhere = [] } = {}) {
  const ruleNodes = drawRules(story, row, rules);
  const { merging, ruling } = drawSteps(story, row, rules);
  const close = button("close", onClose, "✕");
  close.setAttribute("aria-label", "Close");
  const isUntraced = !ruleNodes.length && !row.learned && !elsewhere.length;
  return make("div", "explanation",
    onClose && close,
    make("h2", "", quiet(`${row.slot} `), row.value || row.key, " ",
      row.verdict && pill(...VERDICTS[row.verdict]), row.card.discarded && pill("discarded", AMBER)),
    isUntraced && make("p", "quiet",
      row.value ? "The response names no rule for this fill." : "Only the key has this fill."),
    ...titled("Where it was found", elsewhere),
    ...(row.card.discarded ? ruling : []),
    ...titled("Learned phase", (row.learned ?? []).map(drawLearned)),
    ...titled(row.overruled ? `The rule that ${row.overruled} it` : "Rules", ruleNodes),
    ...merging,
    ...(row.card.discarded ? [] : ruling));
}
