// The cards of templates, with a row for each fill. It needs dom.js.
const HUES = [255, 150, 60, 330, 195, 25, 295, 110];
const VERDICTS = {
  gained: ["gained", GREEN], fixed: ["fixed", GREEN], lost: ["lost", RED],
  "new error": ["new error", RED], cor: ["correct", GREEN], par: ["partial", AMBER],
  inc: ["incorrect", RED], spu: ["spurious", VIOLET], mis: ["missing", BLUE],
  non: ["optional", BLUE],
};
const chance = (p) => `p = ${p.toFixed(2)}`;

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

// Draws the cards of one of a story's tabs. Rows that `fits` rejects are dimmed, and matches of the
// pattern `hits` are marked. It returns the element and the rows in order, each of which now has
// its `node`, its `card` and its `places` in the text.
function drawCards(story, cards, { onSelect = () => {}, fits = () => true, hits = null } = {}) {
  const node = make("div", "cards"), rows = [];
  for (const card of cards) {
    const nodes = card.rows.map((row) => {
      row.card = card;
      row.places ??= locate(story, row);
      const dot = row.places.length ? styled(make("i", "dot lit"), "--hue", hueOf(row))
        : make("i", "dot");
      const owner = `${card.title}.`;
      const slot = row.slot.startsWith(owner) ? row.slot.slice(owner.length) : row.slot;
      const differs = row.key && row.key !== row.value;
      row.node = button(`row ${row.kind === "template" ? "template" : ""}`, () => onSelect(row),
        styled(make("span", "slot", dot, slot), "--depth", row.depth ?? 0),
        make("span", "value", ...withHits(row.value, hits), row.tag && quiet(` (${row.tag})`),
          row.learned && make("span", "chance quiet",
            chance(Math.max(...row.learned.map((found) => found.p)))),
          differs && make("span", "key quiet", "key: ", ...withHits(row.key, hits))),
        row.verdict && pill(...VERDICTS[row.verdict]), row.overruled && pill(row.overruled, AMBER));
      row.node.classList.toggle("dim", !fits(row));
      row.node.tabIndex = rows.push(row) === 1 ? 0 : -1;
      return row.node;
    });
    node.append(make("div", "card", make("h3", "", card.title, quiet(card.note)), ...nodes));
  }
  if (!cards.length) node.append(make("p", "empty", "Nothing here for this story."));
  return { node, rows };
}
