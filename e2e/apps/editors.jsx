// Each editor reports the text of its own model, which is what an application would save. With ?filled, a code
// editor starts with a long file, and a rich editor with formatted text.
import { createEmptyHistoryState, registerHistory } from "@lexical/history";
import { $createHeadingNode, HeadingNode, registerRichText } from "@lexical/rich-text";
import { basicSetup, EditorView as CodeMirror } from "codemirror";
import CodeMirror5 from "codemirror5";
import "codemirror5/lib/codemirror.css";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import * as monaco from "monaco-editor";
import { baseKeymap } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { DOMParser } from "prosemirror-model";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView as ProseMirror } from "prosemirror-view";
import Quill from "quill";

const isFilled = location.search === "?filled";
const TERMS = '<h2>Terms</h2><p>Pay in <strong>30</strong> days, see <a href="/terms">the terms</a></p>';
const lines = Array.from({ length: 10_000 }, (_, i) => `  line ${i + 1};`);
lines[8998] = `token = ghp_${"Q7dA4nH2tE9bM3fGx8".repeat(2)} # old`;
const file = isFilled ? lines.join("\n") : "";

function fillLexical() {
  const bold = $createTextNode("30").toggleFormat("bold");
  $getRoot().append(
    $createHeadingNode("h2").append($createTextNode("Terms")),
    $createParagraphNode().append($createTextNode("Pay in "), bold, $createTextNode(" days, see the terms")),
  );
}

const editors = {
  plain(place) {
    place.contentEditable = "true";
    place.innerHTML = TERMS;
    return () => place.innerText.replace(/\n+/g, "\n").replaceAll("\u00a0", " ");
  },
  textarea(place) {
    const field = place.appendChild(document.createElement("textarea"));
    field.value = file;
    return () => field.value;
  },
  lexical(place) {
    const editor = createEditor({ nodes: [HeadingNode] });
    place.contentEditable = "true";
    editor.setRootElement(place);
    registerRichText(editor);
    registerHistory(editor, createEmptyHistoryState(), 300);
    if (isFilled) editor.update(fillLexical);
    return () =>
      editor.getEditorState().read(() =>
        $getRoot()
          .getChildren()
          .map((line) => line.getTextContent())
          .join("\n"),
      );
  },
  prosemirror(place) {
    const source = Object.assign(document.createElement("div"), { innerHTML: isFilled ? TERMS : "" });
    const doc = DOMParser.fromSchema(schema).parse(source);
    const view = new ProseMirror(place, { state: EditorState.create({ doc, plugins: [keymap(baseKeymap)] }) });
    view.dom.style.whiteSpace = "pre-wrap";
    return () => view.state.doc.textBetween(0, view.state.doc.content.size, "\n");
  },
  quill(place) {
    if (isFilled) place.innerHTML = TERMS;
    const quill = new Quill(place);
    return () => quill.getText().trimEnd();
  },
  codemirror(place) {
    const view = new CodeMirror({ doc: file, parent: place, extensions: [basicSetup] });
    return () => view.state.doc.toString();
  },
  codemirror5(place) {
    const editor = CodeMirror5(place, { value: file, lineNumbers: true });
    return () => editor.getValue();
  },
  monaco(place) {
    place.style.height = "200px";
    const editor = monaco.editor.create(place, { value: file, minimap: { enabled: false } });
    return () => editor.getValue();
  },
};

window.modelText = editors[location.hash.slice(1)](document.getElementById("app"));
