import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Tests import the source, and get its compiled module. Node.js runs that much faster than Vite runs the source.
  resolve: { alias: [{ find: /^(?:\.\.\/)+plugin\/(.*)\.ts$/, replacement: `${import.meta.dirname}/dist/$1.js` }] },
  test: {
    include: ['test/**/*.test.ts'],
    server: { deps: { external: [/\/dist\//] } },
    isolate: false,
    // One worker more than there are cores, because some tests wait for a watcher or a server.
    maxWorkers: availableParallelism() + 1,
    // Many tests start the real command or a real generator, which a busy machine slows down.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
