import { jank } from 'loopsim';
import { expect, test } from 'vitest';

test('sorting stays quick on a phone, and makes each row once', async () => {
  const report = await jank('dist', {
    device: 'mid-range-phone',
    mocks: ['GET /api/catalogue=journeys/catalogue.json'],
    input: ['0ms wait li', '+500ms mark', '+0ms tap #sort'],
    budgets: ['inp=200ms'],
  });
  expect(report.failures).toEqual([]);
  expect(report.causes.find(({ at }) => at?.function === 'row').count).toBe(200);
});
