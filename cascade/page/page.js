// The page of stories, each with its events and what is behind them.
const stories = data.stories;
const rules = new Map(Object.entries(data.rules));
const HUES = [255, 150, 60, 330, 195, 25, 295, 110];
const VERDICTS = {
  gained: ["gained", GREEN], fixed: ["fixed", GREEN], lost: ["lost", RED],
  "new error": ["new error", RED], cor: ["correct", GREEN], par: ["partial", AMBER],
  inc: ["incorrect", RED], spu: ["spurious", VIOLET], mis: ["missing", BLUE],
  non: ["optional", BLUE],
};
const state = { shown: [], story: null, tab: null, rows: [], row: null };

const chance = (p) => `p = ${p.toFixed(2)}`;
const rowsOf = (cards) => cards.flatMap((card) => card.rows);
// A filter on a difference is about the later response.
const searched = (story) =>
  Object.entries(story.tabs).flatMap(([tab, cards]) =>
    (tab === "Before" || tab === "Overruled" ? [] : rowsOf(cards)));
const rulesOf = (story, row) => row.spans.map((number) => story.spans[number][2]);

// Filters

function fits(story, row) {
  const [slot, verdict, rule] = [filters.slot, filters.verdict, filters.rule];
  return (!slot || row.slot === slot) && (!verdict || row.verdict === verdict) &&
    (!rule || rulesOf(story, row).includes(rule));
}
const filters = { slot: "", verdict: "", rule: "" };

function filter() {
  for (const name in filters) filters[name] = $(name).value;
  const query = folded($("query").value).trim();
  const byRow = Object.values(filters).some(Boolean), eventful = $("eventful").checked;
  const words = (s) => s.words ??= folded(
    [s.id, s.title, s.text, ...searched(s).flatMap((row) => [row.value, row.key])].join(" "));
  state.shown = stories.filter((s) => (!eventful || s.events) &&
    (!byRow || searched(s).some((row) => fits(s, row))) && (!query || words(s).includes(query)));
  $("count").textContent = `${state.shown.length} of ${stories.length}`;
  $("stories").replaceChildren();
  $("stories").scrollTop = 0;
  list(BATCH);
  show(state.shown.includes(state.story) ? state.story : state.shown[0]);
}

function offerFilters() {
  const found = { slot: new Set(), verdict: new Set(), rule: new Set() };
  for (const story of stories) {
    for (const row of searched(story)) {
      found.slot.add(row.slot);
      found.verdict.add(row.verdict);
      for (const rule of rulesOf(story, row)) found.rule.add(rule);
    }
  }
  for (const name in found) {
    const values = [...found[name]].filter(Boolean).sort();
    const label = (value) => (name === "verdict" ? VERDICTS[value][0] : value);
    $(name).append(...values.map((value) => new Option(label(value), value)));
    $(name).hidden = !values.length;
  }
}

// The list of stories, which grows as it is scrolled

function badge(story) {
  if ("was" in story) {
    const change = (story.f ?? 0) - (story.was ?? 0);
    const text = (change > 0 ? "+" : "") + change.toFixed(1);
    return story.tabs.Changes.length && pill(text, change > 0 ? GREEN : change < 0 ? RED : AMBER);
  }
  if (story.f == null) return story.events && pill(String(story.events), BLUE);
  return pill(`F ${story.f.toFixed(0)}`, story.f >= 70 ? GREEN : story.f >= 40 ? AMBER : RED);
}

function list(count) {
  for (const story of state.shown.slice($("stories").children.length, count)) {
    story.node = button("", () => show(story), make("b", "", story.id || "story"), badge(story),
      quiet(story.title || story.text.slice(0, 80)));
    story.node.tabIndex = -1;
    $("stories").append(story.node);
  }
}

// One story

function show(story, tab) {
  Object.assign(state, { story, row: null, rows: [] });
  $("why").hidden = true;
  for (const id of ["story", "tabs", "cards"]) $(id).replaceChildren();
  if (!story) return $("story").append(make("p", "empty", "No story matches."));
  list(state.shown.indexOf(story) + BATCH / 2);
  makeCurrent(story.node, $("stories"));
  const names = Object.keys(story.tabs);
  const fitting = names.filter((name) => rowsOf(story.tabs[name]).some((row) => fits(story, row)));
  state.tab = tab ?? state.tab;
  tab ??= fitting.includes(state.tab) ? state.tab : fitting[0] ?? names[0];
  for (const name of names) {
    const node = button("", () => {
      show(story, name);
      $("tabs").children[names.indexOf(name)].focus();
    }, name);
    node.setAttribute("aria-pressed", name === tab);
    $("tabs").append(node);
  }
  drawCards(story, story.tabs[tab]);
  const text = Object.assign(make("div"), { id: "text", dir: "auto" });
  $("story").append(
    make("h2", "", story.title || story.id),
    make("p", "quiet", [story.title && story.id, story.date].filter(Boolean).join(" · ")),
    story.text ? text : make("p", "empty", "There is no text for this story. --texts gives it."));
  $("middle").classList.toggle("long", story.text.length > 400);
  drawText();
  $("story").scrollTop = $("cards").scrollTop = 0;
}

// Where a fill's own words are. With no evidence, its quoted strings are looked for.
function locate(story, row) {
  if (row.spans.length) {
    if (row.kind !== "text" && row.kind !== "period") return [];
    const spans = row.spans.map((number) => story.spans[number]).filter(([a, b]) => a < b);
    return spans.filter(([a, b]) => b - a <= row.value.length + 24 &&
      !spans.some(([c, d]) => a <= c && d <= b && d - c < b - a));
  }
  const written = row.verdict ? (row.value || row.key).split(/:\s+(?=")/)[0] : "";
  for (const [, string] of written.matchAll(/"((?:\\.|[^"\\])+)"/g)) {
    const whole = `(?<!\\w)${patternFor(string.replace(/\\(.)/g, "$1"))}(?!\\w)`;
    const match = string !== "-" && new RegExp(whole, "i").exec(story.text);
    if (match) return [[match.index, match.index + match[0].length]];
  }
  return [];
}

const slotHues = new Map();
function hueOf(row) {
  if (row.verdict) return VERDICTS[row.verdict][1];
  if (!slotHues.has(row.slot)) slotHues.set(row.slot, HUES[slotHues.size % HUES.length]);
  return slotHues.get(row.slot);
}

function drawCards(story, cards) {
  for (const card of cards) {
    const nodes = card.rows.map((row) => {
      row.card = card;
      row.places ??= locate(story, row);
      const dot = row.places.length ? styled(make("i", "dot lit"), "--hue", hueOf(row))
        : make("i", "dot");
      const owner = `${card.title}.`;
      const slot = row.slot.startsWith(owner) ? row.slot.slice(owner.length) : row.slot;
      const differs = row.key && row.key !== row.value;
      row.node = button(`row ${row.kind === "template" ? "template" : ""}`, () => select(row),
        styled(make("span", "slot", dot, slot), "--depth", row.depth ?? 0),
        make("span", "value", row.value, row.tag && quiet(` (${row.tag})`),
          row.learned && make("span", "chance quiet",
            chance(Math.max(...row.learned.map((found) => found.p)))),
          differs && make("span", "key quiet", `key: ${row.key}`)),
        row.verdict && pill(...VERDICTS[row.verdict]), row.overruled && pill(row.overruled, AMBER));
      row.node.classList.toggle("dim", !fits(story, row));
      row.node.tabIndex = state.rows.push(row) === 1 ? 0 : -1;
      return row.node;
    });
    $("cards").append(make("div", "card", make("h3", "", card.title, quiet(card.note)), ...nodes));
  }
  if (!cards.length) $("cards").append(make("p", "empty", "Nothing here for this story."));
}

// Spans overlap, so the text is cut at every edge, and a piece goes to its narrowest fill.
function drawText() {
  const { story, row: chosen } = state;
  if (!story.text) return;
  const marks = state.rows.filter((row) => row === chosen || fits(story, row))
    .flatMap((row) => row.places.map(([a, b]) => [a, b, row]))
    .sort((x, y) => x[1] - x[0] - (y[1] - y[0]));
  const evidence = chosen ? [...chosen.spans.map((n) => story.spans[n]), ...chosen.places] : [];
  const edges = [...marks, ...evidence].flatMap(([a, b]) => [a, b]);
  const cuts = [...new Set([0, story.text.length, ...edges])].sort((a, b) => a - b);
  const text = (story.flowed ??= flowed(story.text));
  const pieces = document.createDocumentFragment();
  cuts.slice(1).forEach((end, index) => {
    const start = cuts[index], covers = ([a, b]) => a <= start && end <= b;
    const rows = [...new Set(marks.filter(covers).map((mark) => mark[2]))];
    const node = make(rows.length ? "mark" : "span", "", text.slice(start, end));
    if (rows.length) {
      const first = rows.includes(chosen) ? chosen : rows[0];
      styled(node, "--hue", hueOf(first)).title = [...new Set(rows.map((r) => r.slot))].join(", ");
      node.classList.toggle("mis", first.verdict === "mis");
      node.classList.toggle("core", first === chosen);
      node.onclick = () => select(rows[(rows.indexOf(chosen) + 1) % rows.length]);
    }
    node.classList.toggle("evidence", evidence.some(covers));
    pieces.append(node);
  });
  $("text").replaceChildren(pieces);
}

// What is behind a fill

function select(row) {
  state.row = row;
  $("why").hidden = !row;
  if (row) {
    makeCurrent(row.node, $("cards"));
    row.node.focus({ preventScroll: true });
    $("why").replaceChildren(...explain(state.story, row).filter(Boolean));
    $("why").scrollTop = 0;
  } else $("cards").querySelector("[aria-current]")?.removeAttribute("aria-current");
  drawText();
  const first = $("story").querySelector(".core") ?? $("story").querySelector(".evidence");
  if (first) reveal(first, $("story"));
}

function quote(story, [start, end]) {
  const text = [...story.text.slice(start, end).replace(/\s+/g, " ")];
  return text.length && make("q", "", text.slice(0, 110).join("") + (text.length > 110 ? "…" : ""));
}

function drawRule(story, name, spans, index) {
  const rule = rules.get(name);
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

function explain(story, row) {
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
  const close = button("close", () => (select(null), row.node.focus()), "✕");
  close.setAttribute("aria-label", "Close");
  return [
    close,
    make("h2", "", quiet(`${row.slot} `), row.value || row.key, " ",
      row.verdict && pill(...VERDICTS[row.verdict])),
    !byRule.size && !row.learned && make("p", "quiet",
      row.value ? "The response names no rule for this fill." : "Only the key has this fill."),
    ...section("Learned phase", (row.learned ?? []).map(drawLearned)),
    ...section(row.overruled ? `The rule that ${row.overruled} it` : "Rules",
      [...byRule].map(([name, spans], i) => drawRule(story, name, spans, i))),
    ...section("Merges of its template", drawn(merges)),
    ...section("Rulings", drawn(own)),
    others.length && make("details", "",
      make("summary", "", `Rulings on the template's other fills (${others.length})`),
      ...drawn(others)),
  ];
}

// Keys and other input

document.onkeydown = (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("#query, select")) {
    if (key === "Enter" && target.id === "query") state.story?.node.focus();
    return;
  }
  const arrow = { ArrowDown: 1, ArrowUp: -1, End: Infinity, Home: -Infinity }[key];
  const byStory = { j: 1, k: -1 }[key] ?? (target.closest("#stories") && arrow);
  const byFill = { n: 1, p: -1 }[key] ?? (target.closest("#cards") && arrow);
  if (key === "/") $("query").focus();
  else if (key === "Escape" && state.row) return select(null);
  else if (byStory && state.story) {
    show(step(state.shown, state.story, byStory));
    state.story.node.focus({ preventScroll: true });
  } else if (byFill && state.rows.length) {
    select(step(state.rows, state.row ?? state.rows.find((row) => row.node === target), byFill));
  } else return;
  event.preventDefault();
};
$("filters").oninput = filter;
$("stories").onscroll = ({ target }) => {
  const left = target.scrollHeight - target.scrollTop - target.clientHeight;
  if (left < 600) list(target.children.length + BATCH);
};
offerFilters();
state.story = stories.find((story) => Object.values(story.tabs)[0].length);
filter();
