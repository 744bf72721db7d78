// The page of linked events: a table to sort and filter, whose rows open on their stories.
const { columns, rows, stories } = data;
const state = { shown: [], ordered: rows, sorted: -1, descending: false, row: null };
const isNumeric = columns.map((_, at) => rows.some((row) => typeof row.cells[at] === "number"));
const numbers = new Intl.NumberFormat("en", { maximumSignificantDigits: 17 });
const alphabet = new Intl.Collator("en", { numeric: true });
const PERIOD = /^(\d{4}-\d\d-\d\d|\.\.)\/(\d{4}-\d\d-\d\d|\.\.)$/;

const limitInputs = () => [...$("limits").querySelectorAll("input")];

function written(value) {
  if (Array.isArray(value)) return value.join(", ");
  // Four digits may be a year, which takes no comma.
  const isLarge = typeof value === "number" && Math.abs(value) >= 10000;
  return isLarge ? numbers.format(value) : String(value ?? "");
}
const searchable = (value) =>
  folded(typeof value === "number" ? `${value} ${written(value)}` : written(value));

// What a value is sorted and limited by. A period goes by its first known day.
function rank(value) {
  if (typeof value === "number") return value;
  const text = written(value);
  return PERIOD.test(text) ? text.replace("../", "").slice(0, 10) : text;
}
const compare = (a, b) =>
  (typeof a === "number" && typeof b === "number" ? a - b : alphabet.compare(a, b));

// Sorting and filters

// Empty cells come last in both directions. With no column, the rows have their first order.
function sortBy(at, descending) {
  Object.assign(state, { sorted: at, descending, ordered: rows });
  for (const heading of $("names").children) heading.removeAttribute("aria-sort");
  if (at < 0) return;
  const sign = descending ? -1 : 1;
  state.ordered = rows.map((row) => [rank(row.cells[at]), row])
    .sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b))
    .map(([, row]) => row);
  $("names").children[at].setAttribute("aria-sort", descending ? "descending" : "ascending");
}

function sortOrReverse(at) {
  sortBy(at, state.sorted === at ? !state.descending : isNumeric[at]);
  filter();
  remember();
}

// A filter is words to look for, or limits, such as ">=5 <10".
function testOf(typed, at) {
  if (!/^[<>=]/.test(typed)) return (row) => searchable(row.cells[at]).includes(typed);
  const limits = [...typed.matchAll(/([<>]=?|=)\s*([^<>=]+)/g)].map(([, signs, text]) =>
    [signs, isNumeric[at] ? Number(text.replaceAll(",", "")) : text.trim()]);
  return (row) => limits.every(([signs, limit]) => {
    let value = rank(row.cells[at]);
    if (value === "") return false;
    if (typeof value === "string") value = folded(value);
    // A date is compared as far as the limit goes, so "<=2013" takes in all of that year.
    if (/^\d{4}-\d\d-\d\d$/.test(value)) value = value.slice(0, limit.length);
    return signs.includes({ "-1": "<", 0: "=", 1: ">" }[Math.sign(compare(value, limit))]);
  });
}

function filter() {
  const terms = termsOf($("query").value);
  state.hits = patternOfTerms(terms);
  const tests = limitInputs()
    .map((input, at) => input.value.trim() && testOf(folded(input.value).trim(), at))
    .filter(Boolean);
  const words = (row) => row.words ??= row.cells.map(searchable).join("\n");
  state.shown = state.ordered.filter((row) =>
    tests.every((test) => test(row)) && terms.every((term) => words(row).includes(term)));
  $("count").textContent = `${numbers.format(state.shown.length)} of ${numbers.format(rows.length)}`;
  $("none").hidden = state.shown.length > 0;
  $("rows").replaceChildren();
  $("grid").scrollTop = 0;
  list(BATCH);
  if (!state.shown.includes(state.row)) select(null);
}

// The table, which grows as it is scrolled

function drawHeadings() {
  columns.forEach((name, at) => {
    const heading = make("th", isNumeric[at] && "number", button("", () => sortOrReverse(at), name));
    $("names").append(Object.assign(heading, { scope: "col" }));
    const input = Object.assign(make("input"), { size: 1, autocomplete: "off" });
    input.oninput = () => (filter(), remember(`column ${at}`));
    input.setAttribute("aria-label", `Filter by ${name}`);
    $("limits").append(make("td", "", input));
  });
}

function list(count) {
  for (const row of state.shown.slice($("rows").children.length, count)) {
    const cells = row.cells.map((value, at) => {
      const kind = isNumeric[at] ? "number" : columns[at] === "sentence" && "sentence";
      return Object.assign(make("td", kind, ...withHits(written(value), state.hits)),
        { title: written(value) });
    });
    row.node = Object.assign(make("tr", "", ...cells), { onclick: () => choose(row) });
    row.node.tabIndex = $("rows").firstChild ? -1 : 0;
    if (row === state.row) row.node.setAttribute("aria-current", "true");
    $("rows").append(row.node);
  }
}

// One row's stories

function select(row) {
  state.row = row;
  $("why").hidden = !row;
  if (!row) return $("rows").querySelector("[aria-current]")?.removeAttribute("aria-current");
  list(state.shown.indexOf(row) + BATCH / 2);
  makeCurrent(row.node, $("grid"));
  // The headings stay in place, and must not cover the row.
  const covered = $("limits").getBoundingClientRect().bottom - row.node.getBoundingClientRect().top;
  if (covered > 0) $("grid").scrollTop -= covered;
  row.node.focus({ preventScroll: true });
  const close = button("close", () => (choose(null), row.node.focus({ preventScroll: true })), "✕");
  close.setAttribute("aria-label", "Close");
  const count = new Set(row.members.map((member) => member.story)).size;
  $("why").replaceChildren(close, make("h2", "", count === 1 ? "1 story" : `${count} stories`));
  drawMembers(row.members);
  $("why").scrollTop = 0;
}

function drawMembers(members) {
  $("why").append(...members.slice(0, BATCH).map(drawMember));
  const rest = members.slice(BATCH);
  if (!rest.length) return;
  const more = button("more", () => (more.remove(), drawMembers(rest)), `${rest.length} more`);
  $("why").append(more);
}

function prose(...children) {
  return Object.assign(make("p", "prose", ...children), { dir: "auto" });
}

function drawMember({ story: number, sentence, values }) {
  const story = stories[number];
  const about = [story.title && story.id, story.date].filter(Boolean).join(" · ");
  const slots = values.map(([name, value]) =>
    make("div", "row", make("span", "slot", name), make("span", "value", written(value))));
  return make("div", "card", make("h3", "", story.title || story.id || "story", quiet(about)),
    sentence && prose(sentence), ...slots, story.text && drawStory(story.text, sentence));
}

// The text is drawn only when it is opened. The sentence has single spaces, and the text may not.
function drawStory(original, sentence) {
  const node = make("details", "", make("summary", "", "The whole story"));
  node.addEventListener("toggle", () => {
    const text = flowed(original);
    const match = sentence && new RegExp(patternFor(sentence)).exec(text);
    if (!match) return node.append(prose(text));
    const mark = styled(make("mark", "", match[0]), "--hue", BLUE);
    node.append(prose(text.slice(0, match.index), mark, text.slice(match.index + match[0].length)));
  }, { once: true });
  return node;
}

function choose(row) {
  select(row);
  remember("row");
}

// The address

function readState() {
  const limits = limitInputs().map((input, at) => [`where.${columns[at]}`, input.value]);
  return {
    row: rows.indexOf(state.row) + 1, query: $("query").value, ...Object.fromEntries(limits),
    sort: columns[state.sorted], descending: state.descending && "1",
  };
}

function restoreState(values) {
  $("query").value = values.query ?? "";
  limitInputs().forEach((input, at) => (input.value = values[`where.${columns[at]}`] ?? ""));
  sortBy(columns.indexOf(values.sort), Boolean(values.descending));
  filter();
  const row = rows[values.row - 1];
  select(state.shown.includes(row) ? row : null);
}

// Keys and other input

document.onkeydown = (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input")) return;
  if (key === "?") return $("keys").togglePopover();
  if ($("keys").matches(":popover-open")) return;
  const focused = target.matches("#rows tr") && state.shown[target.sectionRowIndex];
  const by = { j: 1, k: -1 }[key] ?? (focused && { ArrowDown: 1, ArrowUp: -1 }[key]);
  if (key === "/") $("query").focus();
  else if (key === "Escape") choose(null);
  else if (key === "Enter" && focused) choose(focused);
  else if (by && state.shown.length) choose(step(state.shown, focused || state.row, by));
  else return;
  event.preventDefault();
};
$("query").oninput = () => (filter(), remember("query"));
$("grid").onscroll = ({ target }) => {
  const left = target.scrollHeight - target.scrollTop - target.clientHeight;
  if (left < 600) list($("rows").children.length + BATCH);
};
drawHeadings();
const remember = keepInAddress(readState, restoreState);
