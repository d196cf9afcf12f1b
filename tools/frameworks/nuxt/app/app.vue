<script setup>
onNuxtReady(() => console.log('ready'));
</script>

<template>
  <NuxtRouteAnnouncer />
  <NuxtLoadingIndicator />
  <nav><NuxtLink to="/">Home</NuxtLink> <NuxtLink id="go" to="/orders">Orders</NuxtLink></nav>
  <NuxtPage />
</template>

<style>
.page-enter-active, .page-leave-active { transition: opacity 0.1s }
.page-enter-from, .page-leave-to { opacity: 0 }
</style>
