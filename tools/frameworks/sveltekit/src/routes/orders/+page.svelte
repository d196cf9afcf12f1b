<script>
  import { fade } from 'svelte/transition';
  const { data } = $props();
  let late = $state(false);
</script>

<svelte:head><title>Orders</title></svelte:head>
<h1>{data.heading}</h1>
<button id="late" onclick={() => (late = true)}>Late</button>
<ul>
  {#each data.orders.filter((order) => order.late || !late) as order (order.id)}
    <li out:fade>Order {order.id}</li>
  {/each}
</ul>
