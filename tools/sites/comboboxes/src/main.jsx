import { useState } from "react";
import { createRoot } from "react-dom/client";
import { useCombobox } from "downshift";
import * as Select from "@radix-ui/react-select";
const names = ["apple", "apricot", "banana", "blueberry", "cherry", "grape", "mango", "papaya", "pear", "plum"];
function Search() {
  const [items, setItems] = useState(names);
  const box = useCombobox({
    items,
    inputId: "search",
    onInputValueChange: ({ inputValue }) => setItems(names.filter((name) => name.includes(inputValue))),
    onStateChange: (change) => console.log(JSON.stringify({ ...change, type: undefined })),
  });
  return <><label {...box.getLabelProps()}>Fruit</label><input {...box.getInputProps()} />
    <ul {...box.getMenuProps()} style={{ height: 60, overflow: "auto" }}>
      {box.isOpen && items.map((item, index) => <li key={item} {...box.getItemProps({ item, index })}>{item}</li>)}
    </ul></>;
}
function Menu() {
  return <Select.Root onValueChange={(name) => console.log("chose " + name)}>
    <Select.Trigger id="menu"><Select.Value placeholder="Choose" /></Select.Trigger>
    <Select.Portal><Select.Content position="popper"><Select.Viewport>
      {names.map((name) => <Select.Item key={name} value={name}><Select.ItemText>{name}</Select.ItemText></Select.Item>)}
    </Select.Viewport></Select.Content></Select.Portal>
  </Select.Root>;
}
createRoot(root).render(<><Search /><Menu /></>);
addEventListener("focusin", ({ target }) => console.log("focus " + (target.role ?? target.id)));
go.onclick = () => {
  console.log(root.innerHTML);
  console.log("done");
};
