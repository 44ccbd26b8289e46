import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Many tests start the real command or a real Eleventy, which a busy machine slows down.
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
})
