"use strict";
// One story being corrected: its text, a card for each event, and the commands that change them.

class LabelEditor {
  // The type of a new event, until another is picked.
  static lastType = null;

  constructor(story, overview, onChange) {
    this.story = story;
    this.types = overview.types;
    this.onChange = onChange;
    this.edits = new LabelEdits(overview.file, story);
    this.cards = make("div", "label-cards");
    this.selected = make("span", "label-selected");
    this.text = new LabelText(story, (words) => {
      this.selected.textContent = words ? `“${words.text}”` : "Select words, then pick their slot.";
    });
  }

  get form() { return this.#formOf(this.edits.event?.type ?? this.#newType); }
  get #newType() { return (this.types.find((form) => form.name === LabelEditor.lastType) ?? this.types.at(-1)).name; }

  draw() {
    const { events, current } = this.edits;
    const cards = events.map((event, at) => this.#card(event, at));
    const blank = { type: this.#newType, triggers: [], slots: {} };
    this.cards.replaceChildren(...(cards.length ? cards : [this.#card(blank, 0)]));
    this.text.draw(this.#marks().sort((a, b) => a.isCurrent - b.isCurrent || b.text.length - a.text.length));
    if (cards.length && current !== this.drawn) reveal(cards[current].firstChild, this.cards);
    this.drawn = current;
    this.onChange();
  }

  // Gives the selection to a slot of the current event, or opens the list of the slot's values.
  fill(slot) {
    if (!slot.values) return this.#give(slot.name, slot.many);
    const held = (this.edits.event?.slots[slot.name] ?? []).map((fill) => fill[0].text);
    const action = (text) => () => this.#toggle(slot.name, { text }, slot.many);
    this.#choose(slot.name, slot.values.map((text) => ({ text, action: action(text), isChosen: held.includes(text) })));
  }

  trigger() { this.#give(LabelEdits.TRIGGER, true); }

  // Removes the marks under the selection. If there are none, it asks which fill to remove.
  removeFill() {
    const words = this.text.words, under = this.#marks().filter((mark) => words && LabelEdits.overlap(mark, words));
    if (under.length) {
      const { at } = under.find((mark) => mark.isCurrent) ?? under[0];
      return this.#remove(at, under.filter((mark) => mark.at === at));
    }
    const parts = this.edits.event ? LabelEdits.parts(this.edits.event) : [];
    const option = (part) => ({
      text: `${this.#nameOf(part.slot)}: ${part.fill[0].text}`,
      action: () => this.#remove(this.edits.current, [part]),
    });
    if (parts.length) this.#choose("Remove", parts.map(option));
  }

  // The selection, if no event has it yet, becomes the new event's trigger.
  addEvent() {
    const words = this.text.words, isFree = words && !this.#marks().some((mark) => LabelEdits.same(mark, words));
    this.#chooseType("New event", (type) => {
      this.edits.add(type);
      if (isFree) this.edits.toggle(LabelEdits.TRIGGER, words, true);
    });
  }

  retype() {
    if (this.types.length === 1 && this.form === this.types[0]) return workbench.notify("The domain has only one type.");
    this.#chooseType("Type", (type) => this.edits.event && (this.edits.event.type = type));
  }

  deleteEvent() { this.change(() => this.edits.events.splice(this.edits.current, 1)); }

  merge() {
    const options = this.edits.events
      .map((event, at) => ({ text: `${at + 1}. ${LabelEditor.summary(event)}`, action: () => this.change(() => this.edits.absorb(at)) }))
      .filter((_, at) => at !== this.edits.current);
    if (options.length > 1) this.#choose("Merge with", options);
    else if (options.length) options[0].action();
    else workbench.notify("There is no other event to merge with.");
  }

  turnTo(at) {
    const count = this.edits.events.length;
    this.edits.current = count && (at + count) % count;
    this.draw();
    const first = this.#marks().find((mark) => mark.isCurrent);
    if (first) this.text.reveal(first);
  }

  // Selects the next marked words, and turns to their event.
  nextMark() {
    const marks = this.#marks().sort((a, b) => a.start - b.start), words = this.text.words;
    const mark = marks.find((each) => each.start >= (words?.end ?? 0)) ?? marks[0];
    if (!mark) return;
    this.turnTo(mark.at);
    this.text.select(mark);
  }

  change(edit) {
    this.edits.change(edit);
    this.draw();
  }

  static summary(event) {
    return `${event.type}: ${LabelEdits.parts(event).map((part) => part.fill[0].text).join(", ") || "empty"}`;
  }

  #give(slot, many) {
    if (this.text.words) this.#toggle(slot, this.text.words, many);
    else workbench.notify("Select some words first, with the mouse or the arrow keys.");
  }

  #toggle(slot, words, many) {
    this.change(() => {
      if (!this.edits.event) this.edits.add(this.#newType);
      this.edits.toggle(slot, words, many);
    });
  }

  #remove(at, parts) {
    this.change(() => {
      this.edits.current = at;
      for (const part of parts) this.edits.remove(part);
    });
  }

  #choose(title, options) { chooseOption(this.cards.parentNode, title, options); }

  #chooseType(title, edit) {
    const options = this.types.map(({ name }) => ({
      text: name,
      action: () => this.change(() => edit((LabelEditor.lastType = name))),
    }));
    if (options.length > 1) this.#choose(title, options);
    else options[0].action();
  }

  #formOf(type) { return this.types.find((form) => form.name === type) ?? { name: type, slots: [] }; }
  #nameOf(slot) { return slot === LabelEdits.TRIGGER ? "trigger" : slot; }

  // Steps of the golden angle keep the colours of neighbouring slots far apart.
  #hueOf(event, slot) {
    const at = this.#formOf(event.type).slots.findIndex((each) => each.name === slot);
    return slot === LabelEdits.TRIGGER ? AMBER : at < 0 ? RED : (AMBER + 137.5 * (at + 1)) % 360;
  }

  #marks() {
    return this.edits.events.flatMap((event, at) =>
      LabelEdits.parts(event).filter((part) => part.fill[0].end).map((part) => ({
        ...part, ...part.fill[0], at,
        hue: this.#hueOf(event, part.slot), label: this.#nameOf(part.slot), isCurrent: at === this.edits.current,
      })));
  }

  #card(event, at) {
    const isCurrent = at === this.edits.current, isReal = at < this.edits.events.length;
    const parts = LabelEdits.parts(event), { slots } = this.#formOf(event.type);
    const row = (slot, key, action, note) => {
      const chips = parts.filter((part) => part.slot === slot).map((part) => this.#chip(event, at, part));
      if (!isCurrent && !chips.length) return null;
      const name = button("label-slot", () => (isCurrent ? action?.() : this.turnTo(at)), labelKey(isCurrent && key), this.#nameOf(slot));
      return make("div", "label-row", name, make("div", "label-chips", ...chips, note));
    };
    // A fill whose slot the type lacks stays in view, so that changing a type loses nothing.
    const strays = Object.keys(event.slots).filter((name) => !slots.some((slot) => slot.name === name));
    const title = isReal ? `${at + 1}. ${event.type}` : `No events yet. A fill starts a new ${event.type}.`;
    return make("div", `card label-card${isCurrent && isReal ? " current" : ""}`,
      button("label-card-title", () => this.turnTo(at), title),
      row(LabelEdits.TRIGGER, "t", () => this.trigger()),
      ...slots.map((slot, n) => row(slot.name, LABEL_KEYS[n], () => this.fill(slot), slot.values && !event.slots[slot.name] && quiet("from a list"))),
      ...strays.map((name) => row(name, "", null, quiet(`${event.type} has no such slot.`))));
  }

  #chip(event, at, part) {
    const text = part.fill.map((words) => words.text).join(" / ");
    const show = () => {
      this.turnTo(at);
      if (part.fill[0].end) this.text.select(part.fill[0]);
    };
    const remove = Object.assign(button("label-remove", () => this.#remove(at, [part]), "×"), { ariaLabel: `Remove ${text}` });
    return styled(make("span", "pill", button("", show, text), remove), "--hue", this.#hueOf(event, part.slot));
  }
}
