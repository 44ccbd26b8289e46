// The style sheet and the script that go with a listing. Neither holds `{{` or `{%`, which a generator would read.

/** It sets no font and no colour but the page's own, and `:where` lets any rule of the site win. */
export const STYLE = `<style>
:where(.parselet-list) { overflow-wrap: anywhere }
:where(.parselet-entries) { list-style: none; margin-inline: 0; padding: 0 }
:where(.parselet-entry) { margin-block: 0 1em }
:where(.parselet-entry img) { max-width: 100%; max-height: 6em; width: auto; height: auto; vertical-align: middle }
:where(.parselet-date) { margin-inline-end: .5em; font-weight: bold }
:where(.parselet-links) { display: flex; flex-wrap: wrap; align-items: baseline; gap: .25em 1em; margin-top: .2em; font-size: .875em }
:where(.parselet-links > a, .parselet-bibtex summary) { min-height: 24px }
:where(.parselet-bibtex summary) { cursor: pointer }
:where(.parselet-bibtex[open]) { flex-basis: 100% }
:where(.parselet-bibtex pre) { margin: .25em 0; padding: .5em; white-space: pre-wrap; background: #8882; color: inherit }
:where(.parselet-downloads a) { margin-inline-start: .5em }
:where(.parselet-filter) { display: flex; flex-wrap: wrap; align-items: end; gap: .5em 1em; margin-block: 1em }
:where(.parselet-filter label) { display: grid; flex: 1 1 7em; min-width: 0; font-size: .875em }
:where(.parselet-filter label:first-child) { flex: 3 1 14em }
:where(.parselet-filter input, .parselet-filter select) { box-sizing: border-box; width: 100%; height: 2.25em; padding: 0 .4em; border: 1px solid #888; border-radius: .25em; background: none; color: inherit; font: inherit; font-size: max(1em, 16px) }
:where(.parselet-filter option) { background: Canvas; color: CanvasText }
:where(.parselet-filter output) { font-size: .875em; line-height: 2.5; white-space: nowrap }
.parselet-list [hidden] { display: none !important }
@media print { .parselet-filter, .parselet-downloads, .parselet-bibtex { display: none } }
</style>`

/** Shows the filter, which is hidden where no script runs. A search ignores case, accents and the order of its words. */
export const FILTER_SCRIPT = `<script>
for (const filter of document.querySelectorAll('.parselet-filter[hidden]')) {
  const plain = (text) => text.normalize('NFKD').replace(/\\p{M}/gu, '').toLowerCase();
  const all = (selector) => [...filter.parentNode.querySelectorAll(selector)];
  const entries = all('.parselet-entry');
  const apply = () => {
    const words = plain(filter.querySelector('input').value).split(/\\s+/);
    const choices = all('.parselet-filter select').filter((select) => select.value);
    for (const entry of entries) {
      entry.plainText ??= plain(entry.querySelector('.parselet-text').textContent).replace(/\\s/g, '');
      entry.hidden = !words.every((word) => entry.plainText.includes(word)) ||
        !choices.every(({ name, value }) => entry.dataset[name]?.split('|').includes(value));
    }
    for (const group of all('.parselet-group')) group.hidden = !group.querySelector('.parselet-entry:not([hidden])');
    filter.querySelector('output').value = entries.filter((entry) => !entry.hidden).length + ' / ' + entries.length;
  };
  filter.addEventListener('input', apply);
  addEventListener('pageshow', apply);
  filter.hidden = false;
}
</script>`
