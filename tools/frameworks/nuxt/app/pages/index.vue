<script setup>
useHead({ title: 'Home' });
</script>

<template><h1>Home</h1></template>
