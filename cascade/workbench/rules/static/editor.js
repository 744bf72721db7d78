"use strict";
// The text editor. Each file has a state of its own, with its own cursor and history.

class Editor {
  static THEME = {
    "&": { height: "100%", fontSize: "13px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6", scrollbarWidth: "thin" },
    ".cm-content": { caretColor: "var(--ink)", padding: "10px 0 80px" },
    ".cm-line": { paddingLeft: "calc(8ch + 4px)", textIndent: "-8ch" },
    ".cm-gutters": { background: "var(--paper)", color: "var(--quiet)", border: "none" },
    ".cm-activeLineGutter": { background: "var(--wash)", color: "var(--accent)" },
    ".cm-selectionMatch": { background: "var(--wash)" },
    ".cm-tooltip, .cm-panels": { background: "var(--page)", color: "var(--ink)", borderColor: "var(--line)" },
    ".cm-tooltip": { maxWidth: "60ch" },
    ".cm-button, .cm-textfield": { background: "var(--paper)", color: "var(--ink)" },
  };

  constructor(host, words, onUpdate) {
    const cm = CodeMirror;
    this.extensions = [
      grammarLanguage(words), cm.lineNumbers(), cm.lintGutter(), cm.highlightActiveLineGutter(),
      cm.history(), cm.bracketMatching(), cm.highlightSelectionMatches(), cm.indentUnit.of("    "),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap, ...cm.searchKeymap, cm.indentWithTab]),
      cm.EditorView.lineWrapping, cm.EditorView.theme(Editor.THEME),
      cm.EditorView.contentAttributes.of({ "aria-label": "Grammar file" }),
      // The list of errors may open below, and must not cover the line that is being typed.
      cm.EditorView.scrollMargins.of(() => ({ bottom: 70 })),
      cm.EditorView.updateListener.of(onUpdate),
    ];
    // In a shadow root CodeMirror needs no <style> element, which the page's policy forbids.
    const root = host.attachShadow({ mode: "open" });
    this.view = new cm.EditorView({ parent: root, root });
  }

  // The cursor starts in the first rule, so that there are matches to see.
  newState(text, isReadOnly) {
    const { EditorState } = CodeMirror;
    const anchor = Math.max(0, text.search(/^(supporting |candidate )*rule /m));
    const extensions = [this.extensions, EditorState.readOnly.of(isReadOnly)];
    return EditorState.create({ doc: text, selection: { anchor }, extensions });
  }

  get ruleAtCursor() {
    const { doc, selection } = this.view.state;
    return ruleAtLine(doc, doc.lineAt(selection.main.head).number);
  }

  #offset({ line, column }) {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.max(1, Math.min(line || 1, doc.lines)));
    return from + [...text].slice(0, Math.max(0, (column ?? 1) - 1)).join("").length;
  }

  goTo(place) {
    const anchor = this.#offset(place);
    this.view.dispatch({ selection: { anchor }, effects: CodeMirror.EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  // Underlines the word or string at each problem's place.
  mark(problems) {
    const { state } = this.view;
    const diagnostics = problems.map(({ message, severity, ...place }) => {
      const from = this.#offset(place);
      const word = /^("[^"]*"?|[\p{L}\p{N}_]+|.?)/u.exec(state.sliceDoc(from, state.doc.lineAt(from).to));
      return { from, to: from + word[0].length, message, severity };
    });
    this.view.dispatch(CodeMirror.setDiagnostics(state, diagnostics));
  }

  append(text) {
    const end = this.view.state.doc.length;
    this.view.dispatch({ changes: { from: end, insert: text }, selection: { anchor: end + text.length }, scrollIntoView: true });
    this.view.focus();
  }
}

// The one change that turns a text into another. What they share is left, so the cursor stays put.
function changeBetween(old, text) {
  const most = Math.min(old.length, text.length);
  let from = 0, tail = 0;
  while (from < most && old[from] === text[from]) from++;
  while (tail < most - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}
