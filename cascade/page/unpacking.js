// Turns the page's data back into view models. See `_packed` in rendering.py.
const stories = data.stories;

function unpack(values) {
  const record = {};
  data.shapes[values[0]].forEach((key, at) => (record[key] = values[at + 1]));
  return record;
}

for (const story of stories) {
  story.steps = story.steps.map(unpack);
  for (const [tab, cards] of Object.entries(story.tabs)) {
    for (const card of cards) card.rows = card.rows.map((row) => Object.assign(unpack(row), { tab, card }));
  }
}
