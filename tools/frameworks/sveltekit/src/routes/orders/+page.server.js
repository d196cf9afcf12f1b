export const load = () => ({ heading: 'Orders' });
