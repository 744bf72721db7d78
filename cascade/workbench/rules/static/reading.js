"use strict";
// One story as the edited grammar reads it: its events, and the sentence of any selected words.

// The server counts code points, where the DOM counts UTF-16 units.
function selectedSpan(container) {
  const selection = getSelection();
  if (!selection.rangeCount || !container.contains(selection.anchorNode)) return null;
  const range = selection.getRangeAt(0), before = new Range();
  const offset = (node, at) => {
    before.setStart(container, 0);
    before.setEnd(node, at);
    return [...before.toString()].length;
  };
  return [offset(range.startContainer, range.startOffset), offset(range.endContainer, range.endOffset)];
}

function rangeOfSpan(container, span) {
  const characters = [...container.textContent], range = new Range();
  const [start, end] = span.map((edge) => characters.slice(0, edge).join("").length);
  const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
  for (let passed = 0, node; (node = walker.nextNode()); passed += node.length) {
    if (passed <= start && start <= passed + node.length) range.setStart(node, start - passed);
    if (passed <= end) range.setEnd(node, Math.min(end - passed, node.length));
  }
  return range;
}

class ReadingPane {
  #chooser = Object.assign(make("select"), { ariaLabel: "Story" });
  #text = make("div", "story-scroller");
  #details = make("div", "story-details");
  #span = null;
  #asksWhy = false;
  #turn = 0;

  // `view` gives the unsaved texts and the rule at the cursor, and takes drafts and places.
  constructor(view) {
    this.view = view;
    for (const { id, title } of workbench.stories) this.#chooser.add(new Option(`${id} · ${title}`, id));
    this.#chooser.onchange = () => workbench.go({ story: this.#chooser.value });
    const arrow = (text, ariaLabel, by) => Object.assign(button("action", () => this.move(by), text), { ariaLabel });
    this.node = make("section", "reading",
      make("div", "bar", arrow("‹", "Previous story", -1), this.#chooser, arrow("›", "Next story", 1)),
      make("div", "story-and-details", this.#text, this.#details));
    this.#text.addEventListener("pointerup", () => setTimeout(() => this.#takeSelection()));
    // A long press on a touch screen selects words without a pointerup.
    this.#text.addEventListener("contextmenu", () => this.#takeSelection());
    if (!workbench.stories.length) this.#text.append(make("p", "empty", "There are no stories. Start the workbench with --texts."));
  }

  move(by) {
    workbench.go({ story: step(workbench.stories.map((story) => story.id), this.id, by) });
  }

  async open(id, span = null) {
    if (id === this.id && !span) return;
    if (id !== this.id) this.#text.scrollTop = 0;
    [this.id, this.#chooser.value, this.#span, this.#asksWhy] = [id, id, span, false];
    await this.refresh();
    if (!span || !this.words) return;
    const top = (thing) => thing.getBoundingClientRect().top;
    this.#text.scrollTop += top(rangeOfSpan(this.words, span)) - top(this.#text) - this.#text.clientHeight / 3;
  }

  // An answer is dropped if a later request has been made meanwhile.
  async refresh() {
    if (this.id === undefined) return;
    const turn = ++this.#turn;
    const about = { texts: this.view.texts(), story: this.id };
    try {
      const { story, places } = await api("rules/story", about);
      if (turn !== this.#turn) return;
      const { node, rows } = drawCards(story, story.tabs.Events, { onSelect: (row) => this.#showRules(story, row, places) });
      // Redrawing the same text would undo a selection that is being made.
      const drawn = JSON.stringify([this.id, story.spans, rows.map((row) => [row.slot, row.places])]);
      if (drawn !== this.drawn) this.#text.replaceChildren(this.words = drawText(story, rows));
      this.drawn = drawn;
      CSS.highlights?.set("selected-words", new Highlight(...(this.#span ? [rangeOfSpan(this.words, this.#span)] : [])));
      const details = this.#span ? await this.#drawSelection(about)
        : [make("p", "quiet", "Select words to see their sentence after each phase, to draft a rule, or to ask why one does not fire."), node];
      if (turn === this.#turn) this.#details.replaceChildren(...details.filter(Boolean));
    } catch (error) {
      if (turn === this.#turn) this.#details.replaceChildren(make("p", "problem", error.message));
    }
  }

  #takeSelection() {
    const span = this.words && selectedSpan(this.words);
    this.select(span && span[0] < span[1] ? span : null);
  }

  select(span) {
    if (!span && !this.#span) return;
    [this.#span, this.#asksWhy] = [span, false];
    this.refresh();
  }

  askWhy() {
    if (!this.#span || !this.view.rule()) return workbench.notify("Put the cursor in a rule, and select words in the story.");
    this.#asksWhy = true;
    this.refresh();
  }

  async draftRule() {
    if (!this.#span) return workbench.notify("Select words in the story first.");
    await this.view.draftRule({ story: this.id, start: this.#span[0], end: this.#span[1] });
  }

  #showRules(story, row, places) {
    row.node.parentNode.querySelector(".made-by")?.remove();
    const rules = [...new Set(row.spans.map((number) => story.spans[number][2]))].filter((rule) => places[rule]);
    row.node.after(make("p", "made-by quiet", rules.length ? "Made by " : "No rule made this.",
      ...rules.map((rule) => button("", () => this.view.goTo(places[rule]), make("code", "", rule)))));
  }

  async #drawSelection(story) {
    const about = { ...story, start: this.#span[0], end: this.#span[1] }, rule = this.view.rule();
    const { phases, places } = await api("rules/phases", about);
    const why = this.#asksWhy && rule && await api("rules/why", { ...about, rule }).catch((error) => [error.message]);
    const drawItem = ({ words, rule, tags, selected }) => Object.assign(
      button(`item ${rule ? "phrase" : ""} ${selected ? "selected" : ""}`,
        () => (places[rule] ? this.view.goTo(places[rule]) : workbench.notify(`${words}: ${tags.join(" ")}`)),
        words, rule && make("small", "", rule)),
      { title: tags.join(" ") });
    return [
      make("p", "actions",
        button("action primary", () => this.draftRule(), "Draft a rule"),
        rule && Object.assign(button("action", () => this.askWhy(), "Why not?"), { title: `Why does ${rule} not fire here?` }),
        Object.assign(button("action", () => this.select(null), "✕"), { ariaLabel: "Back to the events" })),
      why && make("pre", "why", why.join("\n")),
      ...phases.toReversed().flatMap(({ name, items }) => [
        make("h3", "", name),
        make("div", "items", ...(items.length ? items.map(drawItem) : [quiet("No rule acts in this sentence.")])),
      ]),
    ];
  }
}
