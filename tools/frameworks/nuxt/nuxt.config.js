export default defineNuxtConfig({
  compatibilityDate: '2026-01-01',
  telemetry: false,
  app: { head: { script: [{ src: '/probe.js' }] }, pageTransition: { name: 'page', mode: 'out-in' } },
});
