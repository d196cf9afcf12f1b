// A Markdown editor whose preview is written anew on each key.
import { marked } from "marked";
root.innerHTML = '<textarea id="text" rows="30" style="flex: 1"></textarea><div id="preview" style="flex: 1"></div>';
root.style.display = "flex";
text.value = Array.from({ length: 30 }, (_, i) => `## Part ${i}\n\nSome *words* of part ${i}, with [a link](#${i}) and \`code\`. ` +
  "They go on for a line or two, so that the paragraph wraps.\n\n- one\n- two\n").join("\n");
text.oninput = () => (preview.innerHTML = marked.parse(text.value));
text.oninput();
