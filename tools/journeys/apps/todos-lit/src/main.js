// A to-do list of custom elements, each with a shadow tree.
import { LitElement, css, html } from "lit";
customElements.define("todo-item", class extends LitElement {
  static properties = { todo: {} };
  static styles = css`:host { display: flex; gap: 8px; border-bottom: 1px solid #ddd } span { flex: 1 } .done { color: gray }`;
  render() {
    const toggle = () => (this.todo = { ...this.todo, done: !this.todo.done });
    return html`<input type="checkbox" @change=${toggle}><span class=${this.todo.done ? "done" : ""}>${this.todo.text}</span>`;
  }
});
customElements.define("todo-app", class extends LitElement {
  static properties = { todos: {} };
  constructor() {
    super();
    this.todos = Array.from({ length: 100 }, (_, i) => ({ text: `Something to do ${i}` }));
  }
  render() {
    const add = ({ target }) => { this.todos = [{ text: target.value }, ...this.todos]; target.value = ""; };
    return html`<input id="new" @change=${add}>${this.todos.map((todo) => html`<todo-item .todo=${todo}></todo-item>`)}`;
  }
});
root.innerHTML = "<todo-app></todo-app>";
