/** Clear of the red and amber that mean trouble. */
export const HUES = [215, 145, 285, 185, 325, 95, 250]

export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1c2128; --faint: #57606a; --rule: #d8dee4; --panel: #f6f8fa;
  --bad: #b3202c; --bad-ground: #fff1f0; --doubt: #8a5a00; --ground: 91%; --accent: 27% }
@media (prefers-color-scheme: dark) {
  :root { --page: #14181d; --ink: #e6edf3; --faint: #a0aab5; --rule: #353c45; --panel: #1e242b;
    --bad: #ff9492; --bad-ground: #33191c; --doubt: #e8bb55; --ground: 21%; --accent: 78% }
}
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 72rem; margin: auto; padding: 1rem 1.5rem }
h1 { font-size: 1.4rem; margin: .25rem 0 .75rem }
h2 { font-size: 1.1rem; display: inline }
h3 { font-size: .8rem; margin: 0; color: var(--faint) }
details { margin: 1rem 0 }
summary { cursor: pointer }
:focus-visible { outline: 2px solid var(--ink); outline-offset: -2px }
pre { white-space: pre-wrap; margin: .25rem 0; font-size: .85rem }
.expression { background: var(--panel); padding: .6rem .75rem; border-radius: 6px; margin: .5rem 0 }
.messages { font-size: .9rem }
.messages ul { margin: .25rem 0 }
ol { list-style: none; margin: 0; padding: 0 }
ol > li { display: grid; grid-template-columns: 3fr 2fr; gap: .25rem 2rem; align-items: start; padding: .75rem;
  border-bottom: 1px solid var(--rule) }
@media (max-width: 44rem) { ol > li { grid-template-columns: 1fr } }
.text { margin: 0; line-height: 2; white-space: pre-line }
.failed { background: var(--bad-ground); box-shadow: inset 4px 0 var(--bad) }
.failed h3, .reason { color: var(--bad) }
.reason { margin: 0; font-size: .9rem }
.stop { margin: 0 .25em; padding: .1em .4em; border-radius: 4px; background: var(--bad); color: var(--page); font-size: .8rem }
mark { padding: .1em .2em; border-radius: 4px; color: inherit; background: hsl(var(--hue) 65% var(--ground)) }
small { margin-inline-start: .45em; font-size: .7rem; font-weight: 600; white-space: nowrap }
small, dt { color: hsl(var(--hue) 75% var(--accent)) }
.unaccounted, .left-out { background: none; color: var(--faint); outline: 1px dotted }
.unaccounted { color: var(--doubt); outline: 2px dashed }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 .75rem; margin: 0; font-size: .9rem }
dt { font-weight: 600 }
dd { margin: 0 }
${HUES.map((hue, index) => `.hue-${index} { --hue: ${hue} }`).join('\n')}
`
