import { EditorView, basicSetup } from "codemirror";
import { javascript } from "@codemirror/lang-javascript";
const view = new EditorView({ doc: "function add(a, b) {\n  return a + b;\n}\n", extensions: [basicSetup, javascript()], parent: editor });
go.onclick = () => {
  const { anchor, head } = view.state.selection.main;
  console.log(JSON.stringify(view.state.doc.toString()), anchor, head);
  console.log(view.contentDOM.innerHTML);
  console.log("done");
};
