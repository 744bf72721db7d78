// The search, the filters and the order of the page of stories.
const filters = { query: "", slot: "", verdict: "", rule: "", eventful: "", order: "" };
const search = { terms: [], hits: null };
const scoredSlots = new Set();
const VERDICT_GROUPS = { worse: ["lost", "new error"], better: ["gained", "fixed"] };
const LEFT_OUT = ["discarded", "blocked", "outranked"];

const rowsOf = (cards = []) => cards.flatMap((card) => card.rows);
// A filter on a difference is about the later response.
const laterRows = (story) => story.rows ??=
  rowsOf(Object.values(story.tabs).flat()).filter((row) => row.tab !== "Before");
const rulesOf = (story, row) => [...row.spans, ...row.via ?? []].map((n) => story.spans[n][2]);
const verdictOf = (row) => row.verdict ?? row.overruled ?? (row.card.discarded && "discarded");
const hasTerms = (text) => search.terms.every((term) => text.includes(term));
const changeOf = (story) => (story.f ?? 0) - (story.was ?? 0);
const countOf = (story, verdicts) =>
  laterRows(story).filter((row) => verdicts.includes(row.verdict)).length;

// Each order has a label, and a measure by which the least comes first.
const DIFF_ORDERS = {
  fall: ["Largest fall in F first", changeOf],
  rise: ["Largest rise in F first", (story) => -changeOf(story)],
  worse: ["Most worse fills first", (story) => -countOf(story, VERDICT_GROUPS.worse)],
};
const SCORE_ORDERS = {
  f: ["Lowest F first", (story) => story.f ?? 101],
  misses: ["Most misses first", (story) => -countOf(story, ["mis"])],
};
const isDiff = stories.some((story) => "was" in story);
const isScored = stories.some((story) => "f" in story);
const orders = { ...isDiff && DIFF_ORDERS, ...isScored && SCORE_ORDERS };

// A scorer may put the type before a slot's name, which the templates' own rows do not.
const bareSlot = (slot) => slot.slice(slot.lastIndexOf(".") + 1).toLowerCase();
const isInSlot = (row, slot) =>
  row.slot === slot || (!row.verdict && row.slot.toLowerCase() === bareSlot(slot));

function fits(story, row) {
  const { slot, verdict, rule } = filters;
  return (!slot || (isInSlot(row, slot) && hasTerms(folded(`${row.value} ${row.key ?? ""}`)))) &&
    (!verdict || (VERDICT_GROUPS[verdict] ?? [verdict]).includes(verdictOf(row))) &&
    (!rule || rulesOf(story, row).includes(rule));
}

function hasFittingRow(story) {
  const { slot, verdict, rule } = filters;
  // What was left out of the output counts only where its verdict or its rule is asked for.
  const counts = (row) => verdict || rule ||
    (scoredSlots.has(slot) ? row.verdict : !LEFT_OUT.includes(verdictOf(row)));
  return laterRows(story).some((row) => counts(row) && fits(story, row));
}

// Reads the controls, and returns the stories that pass, in the chosen order.
function applyFilters() {
  for (const name in filters) filters[name] = $(name).value;
  filters.eventful = $("eventful").checked ? "1" : "";
  search.terms = termsOf(filters.query);
  search.hits = patternOfTerms(search.terms);
  const byRow = filters.slot || filters.verdict || filters.rule;
  const words = (story) => story.words ??= folded([story.id, story.title, story.text,
    ...laterRows(story).flatMap((row) => [row.value, row.key])].join(" "));
  const passing = stories.filter((story) => (!filters.eventful || story.events) &&
    (!byRow || hasFittingRow(story)) && (!search.hits || filters.slot || hasTerms(words(story))));
  const measure = orders[filters.order]?.[1];
  if (!measure) return passing;
  return passing.map((story) => [measure(story), story]).sort(([a], [b]) => a - b)
    .map(([, story]) => story);
}

// Sets the controls. A value that a list does not offer, as in an old link, is dropped.
function setFilters(values) {
  $("eventful").checked = Boolean(values.eventful);
  $("query").value = values.query ?? "";
  for (const name of ["slot", "verdict", "rule", "order"]) {
    $(name).value = values[name] ?? "";
    if ($(name).selectedIndex < 0) $(name).value = "";
  }
}

function offerFilters() {
  const slots = new Set(), verdicts = new Set(), ruleNames = new Set();
  for (const story of stories) {
    for (const row of laterRows(story)) {
      (row.verdict ? scoredSlots : slots).add(row.slot);
      verdicts.add(verdictOf(row));
      for (const rule of rulesOf(story, row)) ruleNames.add(rule);
    }
  }
  const covered = new Set([...scoredSlots].map(bareSlot));
  const unscored = [...slots].filter((slot) => !covered.has(slot.toLowerCase()));
  const offer = (name, values, label = (value) => value) => {
    $(name).append(...values.map((value) => new Option(label(value), value)));
    $(name).hidden = !values.length;
  };
  const sorted = (values) => [...values].filter(Boolean).sort();
  offer("slot", [...sorted(scoredSlots), ...sorted(unscored)]);
  offer("verdict", [...isDiff ? Object.keys(VERDICT_GROUPS) : [], ...sorted(verdicts)],
    (value) => VERDICTS[value]?.[0] ?? value);
  offer("rule", sorted(ruleNames));
  offer("order", Object.keys(orders), (value) => orders[value][0]);
}
