// Views of all the stories at once: the scores by slot, the misses, and what got worse.
// Each takes `go`, which shows the page in a state such as { slot, verdict } or { story, row }.
const MOST_TALLIED = 15;

const allRows = (verdicts) => stories.flatMap((story) =>
  laterRows(story).filter((row) => verdicts.includes(row.verdict)).map((row) => ({ story, row })));
const tallied = (items, keyOf) =>
  [...Map.groupBy(items, keyOf)].sort(([, a], [, b]) => b.length - a.length);
const linkCell = (tag, text, action) => make(tag, "", button("link", action, String(text)));
function tableOf(headings, rows) {
  const heading = make("tr", "", ...headings.map((name) => make("th", "", name)));
  return make("table", "", heading, ...rows);
}

// A slot's name filters by that slot, and a count by its verdict too.
function linkScores(go) {
  for (const line of document.querySelectorAll("#scores tr[data-slot]")) {
    const slot = line.dataset.slot.replaceAll("-", "_");
    if (!scoredSlots.has(slot)) continue;
    line.cells[0].replaceChildren(button("link", () => go({ slot }), slot));
    for (const cell of line.querySelectorAll("[data-verdict]")) {
      const { verdict } = cell.dataset, count = cell.textContent;
      if (count !== "0") cell.replaceChildren(button("link", () => go({ slot, verdict }), count));
    }
  }
}

function drawMisses(go) {
  const misses = allRows(["mis"]);
  if (!misses.length) return [make("h2", "", "Nothing is missing")];
  for (const miss of misses) miss.fate = whereabouts(miss.story, miss.row)[0]?.fate ?? "";
  const fates = [...Object.keys(FATES), ""].filter((fate) => misses.some((m) => m.fate === fate));
  const bySlot = tallied(misses, ({ row }) => row.slot).map(([slot, its]) => make("tr", "",
    linkCell("th", slot, () => go({ slot, verdict: "mis" })), make("td", "", String(its.length)),
    ...fates.map((fate) => make("td", "", String(its.filter((m) => m.fate === fate).length)))));
  const wording = ({ row }) => wordingsOf(row.key).wordings[0];
  const strings = misses.filter(({ row }) => wordingsOf(row.key).isString && wording({ row }));
  const commonest = tallied(strings.length ? strings : misses.filter(wording),
    (miss) => `${miss.row.slot} ${wording(miss)}`).slice(0, MOST_TALLIED).map(([, its]) => {
    const { slot } = its[0].row, words = wording(its[0]);
    return make("tr", "", linkCell("th", words, () => go({ slot, verdict: "mis", query: words })),
      make("td", "", slot), make("td", "", String(its.length)));
  });
  return [
    make("h2", "", `Missing fills (${misses.length})`),
    tableOf(["", "Missing", ...fates.map((fate) => FATES[fate] ?? "Not found")], bySlot),
    ...commonest.length
      ? [make("h2", "", "Missed most often"), tableOf(["", "Slot", "Times"], commonest)] : [],
  ];
}

function drawWorse(go) {
  const worse = allRows(VERDICT_GROUPS.worse);
  if (!worse.length) return [make("h2", "", "Nothing got worse")];
  const counts = (name, groups) => make("p", "tally", quiet(`By ${name}`),
    ...groups.slice(0, MOST_TALLIED).map(([value, its]) =>
      button("link", () => go({ [name]: value, verdict: "worse" }), `${value} ${its.length}`)));
  const ruleNames = worse.flatMap(({ story, row }) => [...new Set(rulesOf(story, row))]);
  const byStory = [...Map.groupBy(worse, ({ story }) => story)]
    .sort(([a], [b]) => changeOf(a) - changeOf(b));
  const cards = byStory.map(([story, its]) => make("div", "card",
    make("h3", "", story.id, badge(story)),
    ...its.map(({ row }) => button("row", () => go({ verdict: "worse", order: "fall", story, row }),
      make("span", "slot", row.slot), make("span", "value", row.value),
      pill(...VERDICTS[row.verdict])))));
  return [
    make("h2", "", `Fills that got worse (${worse.length})`),
    counts("slot", tallied(worse, ({ row }) => row.slot)),
    ...ruleNames.some(Boolean) ? [counts("rule", tallied(ruleNames.filter(Boolean), String))] : [],
    ...cards,
  ];
}

// The overviews are drawn when they are first opened, so that they cost the page's start nothing.
function offerOverviews(go) {
  linkScores(go);
  for (const [id, draw, isOffered] of [["misses", drawMisses, isScored], ["worse", drawWorse, isDiff]]) {
    document.querySelector(`[popovertarget=${id}]`).hidden = !isOffered;
    $(id).addEventListener("beforetoggle", () => $(id).append(...draw(go)), { once: true });
  }
}
