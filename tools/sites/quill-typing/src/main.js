import Quill from "quill";
import "quill/dist/quill.snow.css";
const quill = new Quill("#editor", { theme: "snow" });
go.onclick = () => {
  console.log(JSON.stringify(quill.getContents().ops));
  console.log(quill.root.innerHTML);
  console.log("done");
};
