// The page of stories, each with its events and what is behind them.
const rules = new Map(Object.entries(data.rules));
// `tab` is the one that is shown, and `chosenTab` the one that the user last picked.
const state = { shown: [], story: null, tab: null, chosenTab: null, rows: [], row: null };

function filter(story = state.story, tab = null) {
  state.shown = applyFilters();
  $("count").textContent = `${state.shown.length} of ${stories.length}`;
  $("stories").replaceChildren();
  $("stories").scrollTop = 0;
  list(BATCH);
  show(state.shown.includes(story) ? story : state.shown[0], tab);
}

// The list of stories, which grows as it is scrolled

function badge(story) {
  if ("was" in story) {
    const change = changeOf(story);
    const text = (change > 0 ? "+" : "") + change.toFixed(1);
    return story.tabs.Changes.length && pill(text, change > 0 ? GREEN : change < 0 ? RED : AMBER);
  }
  if (story.f == null) return story.events && pill(String(story.events), BLUE);
  return pill(`F ${story.f.toFixed(0)}`, story.f >= 70 ? GREEN : story.f >= 40 ? AMBER : RED);
}

function list(count) {
  for (const story of state.shown.slice($("stories").children.length, count)) {
    story.node = button("", () => (show(story), remember()),
      make("b", "", story.id || "story"), badge(story), quiet(story.title || story.text.slice(0, 80)));
    story.node.tabIndex = -1;
    $("stories").append(story.node);
  }
}

// One story

function show(story, tab) {
  Object.assign(state, { story, tab: null, row: null, rows: [] });
  $("why").hidden = true;
  for (const id of ["story", "tabs", "cards"]) $(id).replaceChildren();
  if (!story) return $("story").append(make("p", "empty", "No story matches."));
  list(state.shown.indexOf(story) + BATCH / 2);
  makeCurrent(story.node, $("stories"));
  const names = Object.keys(story.tabs);
  const fitting = names.filter((name) => rowsOf(story.tabs[name]).some((row) => fits(story, row)));
  if (names.includes(tab)) state.chosenTab = tab;
  else tab = fitting.includes(state.chosenTab) ? state.chosenTab : fitting[0] ?? names[0];
  state.tab = tab;
  for (const name of names) {
    const node = button("", () => {
      show(story, name);
      $("tabs").children[names.indexOf(name)].focus();
      remember();
    }, name);
    node.setAttribute("aria-pressed", name === tab);
    $("tabs").append(node);
  }
  const cards = drawCards(story, story.tabs[tab],
    { onSelect: choose, fits: (row) => fits(story, row), hits: search.hits });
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
  const hit = $("story").querySelector(".hit");
  if (hit) reveal(hit, $("story"));
}

function highlight() {
  const { story, row: chosen } = state;
  const rows = state.rows.filter((row) => row === chosen || fits(story, row));
  if (!story.text) return;
  const onSelect = (row) => choose(row, true);
  $("text").replaceChildren(drawText(story, rows, { chosen, onSelect, hits: search.hits }));
}

// What is behind a fill

// `inText` says that the user picked the fill by its words, and not by its row.
function select(row, inText = false) {
  state.row = row;
  $("why").hidden = !row;
  if (row) {
    makeCurrent(row.node, $("cards"));
    row.node.focus({ preventScroll: true });
    const elsewhere = drawWhereabouts(state.story, row, rules, jumpTo);
    $("why").replaceChildren(drawExplanation(state.story, row,
      { rules, elsewhere, onClose: () => (choose(null), row.node.focus()) }));
    $("why").scrollTop = 0;
  } else $("cards").querySelector("[aria-current]")?.removeAttribute("aria-current");
  highlight();
  const first = $("story").querySelector(".core") ?? $("story").querySelector(".evidence");
  if (first) reveal(first, $("story"));
  if (row && getComputedStyle($("why")).position === "fixed") {
    // In a narrow window the explanation lies over the foot of the page, and must not hide the fill.
    const { top, bottom } = (inText && first || row.node).getBoundingClientRect();
    const limit = $("why").getBoundingClientRect().top - 12;
    if (top < 0 || bottom > limit) scrollBy(0, bottom - limit);
  }
}

function choose(row, inText) {
  select(row, inText);
  remember("fill");
}

function jumpTo(row) {
  show(state.story, row.tab);
  select(row);
  remember();
}

// Moves to the next or previous fill that the filters keep.
function stepFill(from, by) {
  const reachable = state.rows.filter((row) => row === from || fits(state.story, row));
  if (reachable.length) choose(step(reachable, from, by));
}

// The address

function readState() {
  const { story, tab, row } = state;
  // Two stories may have one id.
  const copy = story ? stories.filter(({ id }) => id === story.id).indexOf(story) : 0;
  const fill = row && state.rows.indexOf(row) + 1;
  return { story: story?.id, copy: copy && copy + 1, tab, fill, ...filters };
}

function restoreState(values) {
  setFilters(values);
  state.chosenTab = null;
  const named = stories.filter(({ id }) => id === (values.story ?? ""))[(values.copy ?? 1) - 1];
  const first = values.order ? null : stories.find((story) => Object.values(story.tabs)[0]?.length);
  filter(named ?? first ?? null, values.tab);
  const row = state.story === named && state.tab === values.tab && state.rows[values.fill - 1];
  if (row) select(row);
}

// What a click in an overview leads to.
function go({ story = null, row, ...values }) {
  document.querySelector(":popover-open")?.hidePopover();
  setFilters(values);
  filter(story, row?.tab);
  if (row) select(row);
  remember();
}

// Keys and other input

document.onkeydown = (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("#query, select")) {
    if (key === "Enter" && target.id === "query") state.story?.node.focus();
    return;
  }
  if (key === "?") return $("keys").togglePopover();
  if (document.querySelector(":popover-open")) return;
  const arrow = { ArrowDown: 1, ArrowUp: -1, End: Infinity, Home: -Infinity }[key];
  const byStory = { j: 1, k: -1 }[key] ?? (target.closest("#stories") && arrow);
  const byFill = { n: 1, p: -1 }[key] ?? (target.closest("#cards") && arrow);
  if (key === "/") $("query").focus();
  else if (key === "Escape" && state.row) return choose(null);
  else if (byStory && state.story) {
    show(step(state.shown, state.story, byStory));
    state.story.node.focus({ preventScroll: true });
    remember();
  } else if (byFill && state.rows.length) {
    stepFill(state.row ?? state.rows.find((row) => row.node === target), byFill);
  } else return;
  event.preventDefault();
};
$("filters").oninput = ({ target }) => {
  filter(target.id === "order" ? null : state.story);
  remember(target.id === "query" ? "query" : null);
};
$("stories").onscroll = ({ target }) => {
  const left = target.scrollHeight - target.scrollTop - target.clientHeight;
  if (left < 600) list(target.children.length + BATCH);
};
offerFilters();
offerOverviews(go);
const remember = keepInAddress(readState, restoreState);
