import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import { DOMParser, Schema } from "prosemirror-model";
import { schema as basic } from "prosemirror-schema-basic";
import { addListNodes } from "prosemirror-schema-list";
import { exampleSetup } from "prosemirror-example-setup";
import "prosemirror-view/style/prosemirror.css";
const schema = new Schema({ nodes: addListNodes(basic.spec.nodes, "paragraph block*", "block"), marks: basic.spec.marks });
const state = EditorState.create({ doc: DOMParser.fromSchema(schema).parse(source), plugins: exampleSetup({ schema, menuBar: false }) });
const view = new EditorView(editor, { state });
go.onclick = () => {
  console.log(view.state.doc.toString(), view.state.selection.anchor, view.state.selection.head);
  console.log(view.dom.innerHTML);
  console.log("done");
};
