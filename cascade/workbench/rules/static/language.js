"use strict";
// What the editor knows of the grammar language: its colours, and where a rule starts.

const RULE_HEADING = /^(?:(?:supporting\s+)?(?:candidate\s+)?rule|role|guard)\s+([\p{L}\p{N}_]+)/u;

// The name of the rule, role or guard that a line of a CodeMirror document is in, or "".
function ruleAtLine(doc, number) {
  for (; number > 0; number--) {
    const { text } = doc.line(number);
    if (/^[^\s#})\]]/.test(text)) return RULE_HEADING.exec(text)?.[1] ?? "";
  }
  return "";
}

// The lists of words come from the server. `statements` are keywords only at the start of a line.
function grammarLanguage({ statements, keywords }) {
  const { HighlightStyle, StreamLanguage, syntaxHighlighting, tags } = CodeMirror;
  const NAME = /^[\p{L}_][\p{L}\p{N}_]*/u;

  function nameToken(word, stream, state) {
    const before = stream.string.slice(0, stream.start);
    if (/^((supporting|candidate)\s+)*$/.test(before) && statements.includes(word)) {
      state.statement = word;
      return "keyword";
    }
    if (/^((supporting|candidate)\s+)*(rule|role|let|define|guards?)\s+$/.test(before)) return "heading";
    if (stream.peek() === "(") return "macroName";
    if (/^\p{Lu}/u.test(word)) return "typeName";
    // A listed word is no keyword, whatever its spelling.
    if (["words", "table"].includes(state.statement)) return null;
    if (stream.peek() === ":") return "labelName";
    const isKeyword = keywords.includes(word) || word === "even" || word === "only";
    return isKeyword && !stream.match(/^ *=[^=>]/, false) ? "keyword" : null;
  }

  function token(stream, state) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.string.startsWith("import") && stream.pos && stream.match(/^[\w./-]+/)) return "string";
    if (stream.match(/^("([^"\\]|\\.)*"?|“[^”]*”?|\/([^/\\]|\\.)+\/)/)) return "string";
    if (stream.match(/^@\w+/)) return "labelName";
    if (stream.match(/^(=>|->)/)) return "keyword";
    if (stream.match(/^-?\d+/)) return "number";
    if (stream.match(NAME)) return nameToken(stream.current(), stream, state);
    stream.next();
    return null;
  }

  const colour = (hue) => `light-dark(oklch(.48 .15 ${hue}), oklch(.8 .11 ${hue}))`;
  return [
    StreamLanguage.define({
      token, startState: () => ({ statement: "" }), languageData: { commentTokens: { line: "#" } },
    }),
    syntaxHighlighting(HighlightStyle.define([
      { tag: tags.keyword, color: colour(VIOLET) },
      { tag: tags.heading, fontWeight: "700" },
      { tag: tags.macroName, color: colour(BLUE) },
      { tag: tags.typeName, color: colour(200) },
      { tag: [tags.labelName, tags.number], color: colour(45) },
      { tag: tags.string, color: colour(GREEN) },
      { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
    ])),
  ];
}
