import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import { $createHeadingNode, HeadingNode, QuoteNode, registerRichText } from "@lexical/rich-text";
import { createEmptyHistoryState, registerHistory } from "@lexical/history";
const lexical = createEditor({ namespace: "notes", nodes: [HeadingNode, QuoteNode], onError: console.log });
lexical.setRootElement(editor);
registerRichText(lexical);
registerHistory(lexical, createEmptyHistoryState(), 300);
lexical.update(() => {
  $getRoot().append($createHeadingNode("h2").append($createTextNode("Notes")));
  $getRoot().append($createParagraphNode().append($createTextNode("Some plain words")));
});
go.onclick = () => {
  console.log(JSON.stringify(lexical.read(() => $getRoot().getTextContent())));
  console.log(editor.innerHTML);
  console.log("done");
};
