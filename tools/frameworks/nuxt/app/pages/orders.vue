<script setup>
useHead({ title: 'Orders' });
const { data: heading } = await useAsyncData('heading', async () => 'Orders');
const { data: orders } = await useFetch('/api/orders.json', { server: false, default: () => [] });
const late = ref(false);
const shown = computed(() => orders.value.filter((order) => order.late || !late.value));
</script>

<template>
  <main>
    <h1>{{ heading }}</h1>
    <button id="late" @click="late = true">Late</button>
    <ul><li v-for="order in shown" :key="order.id">Order {{ order.id }}</li></ul>
  </main>
</template>
