"use strict";
// The list of files, and the editor with its buttons, its notices and its errors.

class FilePane {
  #list = Object.assign(make("nav", "file-list"), { ariaLabel: "Files" });
  #chooser = Object.assign(make("select"), { ariaLabel: "File" });
  #status = make("span", "quiet file-status");
  #discard = button("action", () => this.discard(), "Discard");
  #save = button("action primary", () => this.save(), "Save");
  #banner = make("p", "banner");
  #errors = make("div", "errors");
  #problems = [];

  // `onChange` is called after each edit, and each move of the cursor.
  constructor(listing, onChange) {
    const host = make("div", "editor");
    this.onChange = onChange;
    this.editor = new Editor(host, listing, (update) => this.#updated(update));
    this.buffers = new Buffers(this.editor, listing);
    this.#chooser.onchange = () => workbench.go({ file: this.#chooser.value });
    const create = !listing.built_in && button("action", () => askFileName((name) => this.#create(name)), "New file");
    this.nodes = [this.#list, make("section", "editing",
      make("div", "bar", this.#chooser, this.#status, create, this.#discard, this.#save), this.#banner, host, this.#errors)];
    addEventListener("beforeunload", (event) => {
      if (!this.buffers.all.every((buffer) => buffer.isKept)) event.preventDefault();
    });
  }

  #updated(update) {
    this.current.state = update.state;
    if (update.docChanged) {
      this.current.keep();
      this.draw();
    }
    if (update.docChanged || update.selectionSet) this.onChange();
  }

  async open(name) {
    const buffer = await this.buffers.open(name);
    if (buffer === this.current) return;
    this.current = buffer;
    this.editor.view.setState(buffer.state);
    this.editor.view.dispatch({ scrollIntoView: true });
    this.#markProblems();
    this.draw();
    this.onChange();
  }

  async #create(name) {
    await (await this.buffers.open(name)).keep();
    await this.goTo({ file: name, line: 1 });
  }

  async goTo(place) {
    await workbench.go({ file: place.file });
    this.editor.goTo(place);
  }

  async refresh() {
    await this.buffers.refresh();
    this.draw();
  }

  async save() {
    const buffer = this.current;
    if (buffer.saved.read_only) return workbench.notify(buffer.saved.read_only);
    if (buffer.isEdited && !await buffer.save()) await this.#settleWithDisk(buffer);
    this.draw();
    this.onChange();
  }

  async discard() {
    const buffer = this.current, isNew = buffer.saved.version === null;
    if (isNew && buffer.text && !confirm(`${buffer.name} is not on disk. Discard its text for good?`)) return;
    await this.buffers.discard(buffer);
    if (isNew) await workbench.go({ file: this.buffers.ownNames[0] });
    else workbench.notify("Your edits are discarded. Undo brings them back.");
    this.draw();
    this.onChange();
  }

  async #settleWithDisk(buffer) {
    const { text: theirs, version } = buffer.saved;
    const text = await settle(buffer.name, buffer.text, theirs, version === null ? "On disk (deleted)" : "On disk");
    if (text === null) return;
    buffer.version = version;
    buffer.replaceText(text);
    await buffer.keep();
    await this.save();
  }

  async #settleWithDraft(buffer, draft) {
    const text = await settle(buffer.name, buffer.text, draft.text, "The other draft");
    if (text === null) return;
    if (text === draft.text) buffer.version = draft.version;
    buffer.replaceText(text);
    await buffer.keep();
    if (buffer.draft?.id !== draft.id) await this.buffers.dropDraft(draft);
    this.draw();
  }

  showProblems(errors, failingExamples) {
    this.#problems = [
      ...errors.map((problem) => ({ ...problem, severity: "error" })),
      ...failingExamples.map((problem) => ({ ...problem, severity: "warning" })),
    ];
    this.#errors.replaceChildren(...errors.map((problem) => drawProblem(problem, (place) => this.goTo(place))));
    this.#markProblems();
  }

  #markProblems() {
    if (this.current) this.editor.mark(this.#problems.filter((problem) => problem.file === this.current.name));
  }

  draw() {
    const buffer = this.current;
    if (!buffer) return;
    const other = this.buffers.otherDraft(buffer), compare = (action) => button("action", action, "Compare");
    this.#status.textContent = buffer.saved.read_only ? "Read-only" : buffer.isEdited ? "Not saved" : "Saved";
    this.#save.disabled = this.#discard.hidden = !buffer.isEdited;
    this.#banner.replaceChildren(...(
      buffer.saved.read_only ? [buffer.saved.read_only]
        : buffer.isBehind ? ["This file has changed on disk since your edits began.", compare(() => this.#settleWithDisk(buffer))]
          : other ? ["There is another unsaved draft of this file.", compare(() => this.#settleWithDraft(buffer, other))] : []));
    this.#drawFiles();
  }

  // A narrow window has only the menu.
  #drawFiles() {
    const edited = this.buffers.unsavedTexts, own = this.buffers.ownNames, { general } = this.buffers.listing;
    const drawn = JSON.stringify([own, Object.keys(edited), this.current.name]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const label = (name) => name.replace(/^.*:|\.grammar$/g, "") + (name in edited ? " •" : "");
    const entry = (name) => Object.assign(button("", () => workbench.go({ file: name }), label(name)),
      { title: name, ariaCurrent: String(name === this.current.name) });
    const english = make("details", "", make("summary", "", "General English"), ...general.map(entry));
    english.open = general.includes(this.current.name);
    this.#list.replaceChildren(make("h3", "", "Files"), ...own.map(entry), english);
    const group = (title, names) => Object.assign(
      make("optgroup", "", ...names.map((name) => new Option(label(name), name))), { label: title });
    this.#chooser.replaceChildren(group("Files", own), group("General English", general));
    this.#chooser.value = this.current.name;
  }
}
