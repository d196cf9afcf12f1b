<script>
  import { afterNavigate } from '$app/navigation';
  const { children } = $props();
  afterNavigate(({ type, to }) => console.log(`navigated by ${type} to ${to.url.pathname}`));
</script>

<nav><a href="/">Home</a> <a id="go" href="/orders">Orders</a></nav>
{@render children()}
