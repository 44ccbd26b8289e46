// A part of what XML 1.0 allowed before its fifth edition, which is what Jing follows.
const LETTERS = 'A-Za-z_À-ÖØ-öø-ÿА-яぁ-ゔァ-ヺ一-龥가-힣'
const XML_NAME = new RegExp(`^[${LETTERS}][${LETTERS}ー\\d.-]*$`)
const NOT_IN_NAME = new RegExp(`[^${LETTERS}ー\\d.-]`, 'gu')

export const isXmlName = (name: string): boolean => XML_NAME.test(name)

/** HTML allows tags and classes that XML does not, such as Word's `o:p`. The name must begin with a letter. */
export const toXmlName = (name: string): string => (isXmlName(name) ? name : name.replace(NOT_IN_NAME, '_'))
