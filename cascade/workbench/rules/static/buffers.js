"use strict";
// The open files. Each edit is sent to the server as a draft at once, so that nothing can lose it.

class FileBuffer {
  #queue = Promise.resolve();

  // `saved` is the file on disk, and `draft` is an unsaved edit of it to go on with, if there is one.
  constructor(editor, name, saved, draft) {
    Object.assign(this, { editor, name, saved, draft });
    // The version of the file that the edits started from.
    this.version = draft ? draft.version : saved.version;
    this.state = editor.newState(draft?.text ?? saved.text, Boolean(saved.read_only));
  }

  get text() { return this.state.doc.toString(); }
  get isEdited() { return this.text !== this.saved.text || this.saved.version === null; }
  get isBehind() { return this.isEdited && this.version !== this.saved.version; }
  get isKept() { return !this.isEdited || this.draft?.text === this.text; }

  // A file's calls to the server are made one at a time, in order.
  #inTurn(action) {
    const done = this.#queue.then(action);
    this.#queue = done.catch(() => {});
    return done;
  }

  // This is an edit like any other, so it can be undone.
  replaceText(text) {
    const spec = { changes: changeBetween(this.text, text) }, { view } = this.editor;
    if (view.state === this.state) view.dispatch(spec);
    else this.state = this.state.update(spec).state;
  }

  keep() {
    return this.#inTurn(async () => {
      const { name, text, version, draft } = this;
      if (!this.isEdited) {
        this.version = this.saved.version;
        if (draft) await api("rules/drop_draft", { id: draft.id });
        this.draft = null;
      } else if (draft?.text !== text || draft.version !== version) {
        const id = await api("rules/keep_draft", { name, text, version, replaces: draft?.id ?? null });
        this.draft = { id, text, version };
      }
    });
  }

  // Whether the file was written. It is not if it has changed since the edits started.
  async save() {
    const isWritten = await this.#inTurn(async () => {
      const { name, text, version } = this;
      this.saved = await api("rules/save", { name, text, version });
      if (this.saved.written) this.version = this.saved.version;
      return this.saved.written;
    });
    await this.keep();
    return isWritten || !this.isEdited;
  }

  // Takes in what another editor has saved, unless there are edits here that it would undo.
  refresh() {
    return this.#inTurn(async () => {
      const saved = await api("rules/read", { name: this.name });
      const follows = !this.isEdited && saved.version !== null;
      this.saved = saved;
      if (follows) this.replaceText(saved.text);
      if (!this.isEdited) this.version = saved.version;
    });
  }
}

class Buffers {
  #open = new Map();

  // `listing` is the server's list of files and drafts.
  constructor(editor, listing) {
    Object.assign(this, { editor, listing });
  }

  get all() { return [...this.#open.values()]; }
  get ownNames() {
    const edited = this.all.filter((buffer) => buffer.isEdited).map((buffer) => buffer.name);
    return [...new Set([...this.listing.own, ...edited])].sort();
  }
  get unsavedTexts() {
    return Object.fromEntries(this.all.filter((each) => each.isEdited).map((each) => [each.name, each.text]));
  }

  async open(name) {
    if (!this.#open.has(name)) {
      const saved = await api("rules/read", { name });
      const draft = this.listing.drafts.find((each) => each.name === name);
      // The draft is this page's from now on, and no longer one of the others.
      this.listing.drafts = this.listing.drafts.filter((each) => each !== draft);
      if (!this.#open.has(name)) this.#open.set(name, new FileBuffer(this.editor, name, saved, draft));
    }
    return this.#open.get(name);
  }

  openDrafts() {
    const names = new Set(this.listing.drafts.map((draft) => draft.name));
    return Promise.allSettled([...names].map((name) => this.open(name)));
  }

  // A draft of the same file from another page, or from an earlier run.
  otherDraft(buffer) {
    return this.listing.drafts.find(({ name, text }) =>
      name === buffer.name && text !== buffer.text && text !== buffer.saved.text);
  }

  async dropDraft(draft) {
    await api("rules/drop_draft", { id: draft.id });
    this.listing.drafts = this.listing.drafts.filter((each) => each.id !== draft.id);
  }

  async discard(buffer) {
    buffer.replaceText(buffer.saved.text);
    await buffer.keep();
    if (buffer.saved.version === null) {
      if (buffer.draft) await this.dropDraft(buffer.draft);
      this.#open.delete(buffer.name);
    }
  }

  async refresh() {
    await Promise.allSettled(this.all.map((buffer) => buffer.refresh()));
    // Only the list of files is taken: a draft that has appeared since is in use in another page.
    this.listing.own = (await api("rules/files")).own;
  }
}
