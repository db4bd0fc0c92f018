// Each editor reports the text of its own model, which is what an application would save.
import { createEmptyHistoryState, registerHistory } from "@lexical/history";
import { registerRichText } from "@lexical/rich-text";
import { basicSetup, EditorView as CodeMirror } from "codemirror";
import { $getRoot, createEditor } from "lexical";
import * as monaco from "monaco-editor";
import { baseKeymap } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView as ProseMirror } from "prosemirror-view";
import Quill from "quill";

const editors = {
  lexical(place) {
    const editor = createEditor();
    place.contentEditable = "true";
    editor.setRootElement(place);
    registerRichText(editor);
    registerHistory(editor, createEmptyHistoryState(), 300);
    return () =>
      editor.getEditorState().read(() =>
        $getRoot()
          .getChildren()
          .map((line) => line.getTextContent())
          .join("\n"),
      );
  },
  prosemirror(place) {
    const view = new ProseMirror(place, { state: EditorState.create({ schema, plugins: [keymap(baseKeymap)] }) });
    view.dom.style.whiteSpace = "pre-wrap";
    return () => view.state.doc.textBetween(0, view.state.doc.content.size, "\n");
  },
  quill(place) {
    const quill = new Quill(place);
    return () => quill.getText().trimEnd();
  },
  codemirror(place) {
    const view = new CodeMirror({ parent: place, extensions: [basicSetup] });
    return () => view.state.doc.toString();
  },
  monaco(place) {
    place.style.height = "200px";
    const editor = monaco.editor.create(place, { minimap: { enabled: false } });
    return () => editor.getValue();
  },
};

window.modelText = editors[location.hash.slice(1)](document.getElementById("app"));
