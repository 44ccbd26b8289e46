import { tags } from '../html/elements.ts'

export const VOID = tags('area base br col embed hr img input link meta source track wbr')
export const HEADINGS = tags('h1 h2 h3 h4 h5 h6')

/** Elements whose number says nothing about a page's structure. */
export const ITEMS = tags('li tr dt dd option article')
export const CELLS = tags('td th')
/** Elements that hold only items or cells. */
export const LISTS = tags('ul ol thead tbody tfoot tr select')

/** What an author adds freely to running text. */
export const PROSE = tags('p h2 h3 h4 h5 h6 ul ol dl table pre blockquote figure section')
export const isProseLabel = ({ tag, key }: { tag: string; key?: object }): boolean => !key && PROSE.has(tag)

/** Parts that need no class to stand out. */
export const LANDMARKS = tags('h1 header nav main aside footer')
