<script>
  import { flip } from "svelte/animate";
  import { fade } from "svelte/transition";
  let rows = $state(Array.from({ length: 80 }, (_, id) => ({ id })));
</script>
<button id="go" onclick={() => (rows = rows.filter((row) => row.id % 5).reverse())}>Go</button>
<ul>{#each rows as row (row.id)}<li animate:flip={{ duration: 300 }} out:fade>Row {row.id}</li>{/each}</ul>
<style>li { height: 24px; padding: 4px; border-bottom: 1px solid #ccc }</style>
