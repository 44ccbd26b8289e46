// Preloaded into a measured process, to tell on descriptor 3 what it used.
const { writeSync } = require('node:fs')

process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
  const { cpu = 0, wall = 0 } = globalThis.uncharged ?? {}
  const usage = {
    cpu: (userCPUTime + systemCPUTime) / 1e6 - cpu,
    wall: performance.now() / 1000 - wall,
    megabytes: maxRSS / 1024,
  }
  writeSync(3, JSON.stringify(usage))
})
