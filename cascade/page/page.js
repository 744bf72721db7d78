// The page of stories, each with its events and what is behind them.
const stories = data.stories;
const rules = new Map(Object.entries(data.rules));
const state = { shown: [], story: null, tab: null, rows: [], row: null };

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
  const cards = drawCards(story, story.tabs[tab],
    { onSelect: select, fits: (row) => fits(story, row) });
  state.rows = cards.rows;
  $("cards").append(cards.node);
  const text = Object.assign(make("div"), { id: "text" });
  $("story").append(
    make("h2", "", story.title || story.id),
    make("p", "quiet", [story.title && story.id, story.date].filter(Boolean).join(" · ")),
    story.text ? text : make("p", "empty", "There is no text for this story. --texts gives it."));
  $("middle").classList.toggle("long", story.text.length > 400);
  highlight();
  $("story").scrollTop = $("cards").scrollTop = 0;
}

function highlight() {
  const { story, row: chosen } = state;
  const rows = state.rows.filter((row) => row === chosen || fits(story, row));
  if (story.text) $("text").replaceChildren(drawText(story, rows, { chosen, onSelect: select }));
}

// What is behind a fill

function select(row) {
  state.row = row;
  $("why").hidden = !row;
  if (row) {
    makeCurrent(row.node, $("cards"));
    row.node.focus({ preventScroll: true });
    $("why").replaceChildren(drawExplanation(state.story, row,
      { rules, onClose: () => (select(null), row.node.focus()) }));
    $("why").scrollTop = 0;
  } else $("cards").querySelector("[aria-current]")?.removeAttribute("aria-current");
  highlight();
  const first = $("story").querySelector(".core") ?? $("story").querySelector(".evidence");
  if (first) reveal(first, $("story"));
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
