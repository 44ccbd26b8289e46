// Preloaded into a measured process, to tell on descriptor 3 what it used.
const { writeSync } = require('node:fs')

process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
  const usage = { cpu: (userCPUTime + systemCPUTime) / 1e6, wall: performance.now() / 1000, megabytes: maxRSS / 1024 }
  writeSync(3, JSON.stringify(usage))
})
