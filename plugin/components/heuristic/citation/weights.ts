import type { Cue } from './cues.ts'
import type { Stop } from './punctuation.ts'

// All the evidence for and against a way to split an entry. A reading's score is the sum of what holds for it.

/** What sets the title apart. */
export const SET_OFF = {
  cite: 30,
  titleClass: 7,
  quotes: 5.5,
  element: 2.5,
  unnamedElement: 1,
  line: 1,
  asideClass: -4,
  /** It comes after `Title:`, or after `Journal:` or the like. */
  label: 14,
  otherLabel: -2,
}

/** The mark that the title ends at, unless it is in quotes or an element. */
export const ENDS_AT: Readonly<Record<Stop, number>> = {
  end: 1,
  line: 1.5,
  period: 1.5,
  question: 0.5,
  abbreviation: -1.5,
  semicolon: 0,
  comma: 0,
  pause: 0,
  colon: -2,
  bracket: -0.5,
  dash: -1.5,
  quote: -1,
  closing: -1,
  space: -1,
  edge: -1.5,
}

/** Each mark that the title runs across. */
export const CROSSES: Readonly<Record<Stop, number>> = {
  end: 0,
  line: -4,
  period: -2.5,
  question: -0.5,
  abbreviation: -0.25,
  semicolon: -0.75,
  comma: -0.6,
  pause: -0.5,
  colon: 0,
  bracket: -0.4,
  dash: 0,
  quote: -0.3,
  closing: 0,
  space: 0,
  edge: 0,
}

/** The title's first phrase, each of its later ones, the phrase after it, and each one passed over before it. */
export const BEGINS_WITH: Readonly<Record<Cue, number>> = {
  date: -5,
  number: -4,
  detail: -5,
  label: -3,
  journal: -6,
  venue: -2,
  hint: -0.25,
  words: 0,
}
export const HOLDS: Readonly<Record<Cue, number>> = {
  date: -3,
  number: -2,
  detail: -4.5,
  label: 0,
  journal: -4,
  venue: -3,
  hint: -0.75,
  words: 0,
}
export const FOLLOWED_BY: Readonly<Record<Cue, number>> = {
  date: 1.25,
  number: 0,
  detail: 1,
  label: 1,
  journal: 2,
  venue: 2,
  hint: 1.25,
  words: 0,
}
export const PASSES_OVER: Readonly<Record<Cue, number>> = {
  date: 0,
  number: -0.25,
  detail: -1,
  label: 0,
  journal: -0.5,
  venue: -1.5,
  hint: -3,
  words: -4,
}

export const TITLE = {
  /** It ends in a word such as "in" or "of". */
  breaksOff: -3,
  /** The quotation has words of the same sentence before or after it. */
  quotedWithinSentence: -6,
  /** What follows is plain words, with nothing to show that they name a venue. */
  leavesWords: -0.5,
  /** Each phrase of plain words between it and the venue, and one that has a sentence's lower-case words. */
  leavesPhrase: -0.6,
  leavesSentence: -1.5,
  /** A volume and pages follow it, as they would a journal. */
  beforeVolume: -1.5,
  /** It is short, and numbers and then longer words follow it. */
  beforeLongerWords: -3,
  /** Added for each long phrase that is passed over before it. */
  passesSentence: -1.5,
  /** The most that it costs to pass over what stands above a title in a heading, or in a class that says so. */
  belowOtherMatter: -3,
  /** It is in italics, and has a word that journals have. */
  likeJournal: -1,
  beginsInLowerCase: -2,
  beginsAside: -3,
  /** It is nothing but the last of the names that the entry begins with. */
  allNames: -1.5,
  oneWord: -1.5,
  twoWords: -0.5,
  /** The next phrase begins in lower case, as the rest of a sentence would. */
  sentenceGoesOn: -1.5,
  seriesGoesOn: -3,
  /** Its last word could as well begin the name of the venue. */
  takesWordOfVenue: 0.25,
  /** The next phrase is in an element of its own, or has a volume or a date straight after it. */
  nextIsSetOff: 1.25,
  nextIsNumbered: 1,
  holdsSetOffPhrase: -1,
  endsWithinElement: -2,
  /** The entry has given its year already. */
  holdsSecondYear: 2.5,
  /** It runs on from a sentence into words that are capitalised, as a venue's are. */
  changesCase: -2.25,
  /** It begins with what could be one more author, and a comma. */
  beginsAsName: -1,
  unclosedBracket: -3,
  /** The share of the evidence against what it holds that counts within quotes or an element. */
  withinQuotes: 0.15,
  withinElement: 0.3,
  withinBrackets: 0.4,
  onlyNamesInElement: 1.25,
}

export const AUTHORS = {
  /** Belief in a list of names counts up to this, so that a long list of editors cannot outweigh everything. */
  mostBelief: 4,
  /** Times the belief by which the list falls short of the likeliest one. */
  shortfall: -1.25,
  /** Times how little the first of several names looks like one. */
  oddFirstName: 1.5,
  first: 1,
  beforeDate: 2,
  /** The same mark follows the authors and the title. */
  sameMark: 0.75,
  /** The authors end at a period or a colon, and the title at a comma. */
  weakerMarkAfterPeriod: -0.5,
  /** The authors end at a comma, and the title at a period. */
  strongerMarkAfterComma: -0.25,
  /** The most that a venue and date cost which come before the authors and the title. */
  afterVenue: -2,
  /** The same for a first line that gives the venue. */
  belowVenue: -0.5,
  /** They are in an element whose class says so. */
  inNamedElement: 3,
  /** Introduced by "with", "by" or a label. */
  announced: 3,
  /** Against the worth of later co-authors to a reading that begins with authors. */
  alsoLater: -2,
  afterTitle: -0.5,
  /** They begin the line after the title's. */
  belowTitle: 0.25,
  ownLine: 2.25,
  /** One name without initials, where a venue would stand: last of the words, and before a volume or a date. */
  inPlaceOfVenue: -2,
  apartFromTitle: -3,
  editorsOfVenue: -6,
  /** The share of the belief in a list of names that counts against a title that holds it. */
  insideTitle: -0.6,
}

/** Times the share of the neighbouring entries that agree. */
export const STYLE = { sameOrder: 2.5, sameSetting: 1.5, sameMarks: 1.5 }

/** Someone whom a neighbouring entry has as an author is taken as an author here, or as part of the title. */
export const COLLEAGUE = { asAuthor: 1, inTitle: -3 }

/** A reading this far behind the best is dropped, as the style of the list would not save it. */
export const OUT_OF_REACH = 6
