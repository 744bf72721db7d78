// A story's text with its fills highlighted. It needs dom.js and cards.js.

// Spans overlap, so the text is cut at every edge, and a piece goes to its narrowest fill.
// `rows` come from drawCards, and `chosen` is the one whose evidence is shown. Matches of the
// pattern `hits` are marked.
function drawText(story, rows, { chosen = null, onSelect = () => {}, hits = null } = {}) {
  const marks = rows.flatMap((row) => row.places.map(([a, b]) => [a, b, row]))
    .sort((x, y) => x[1] - x[0] - (y[1] - y[0]));
  const evidence = chosen ? [...chosen.spans.map((n) => story.spans[n]), ...chosen.places] : [];
  const found = hitsIn(story.text, hits);
  const edges = [...marks, ...evidence, ...found].flatMap(([a, b]) => [a, b]);
  const cuts = [...new Set([0, story.text.length, ...edges])].sort((a, b) => a - b);
  const text = (story.flowed ??= flowed(story.text));
  const pieces = Object.assign(make("div", "story-text"), { dir: "auto" });
  cuts.slice(1).forEach((end, index) => {
    const start = cuts[index], covers = ([a, b]) => a <= start && end <= b;
    const rows = [...new Set(marks.filter(covers).map((mark) => mark[2]))];
    const node = make(rows.length ? "mark" : "span", "", text.slice(start, end));
    if (rows.length) {
      const first = rows.includes(chosen) ? chosen : rows[0];
      styled(node, "--hue", hueOf(first)).title = [...new Set(rows.map((r) => r.slot))].join(", ");
      node.classList.toggle("mis", first.verdict === "mis");
      node.classList.toggle("core", first === chosen);
      node.onclick = () => onSelect(rows[(rows.indexOf(chosen) + 1) % rows.length]);
    }
    node.classList.toggle("evidence", evidence.some(covers));
    node.classList.toggle("hit", found.some(covers));
    pieces.append(node);
  });
  return pieces;
}
