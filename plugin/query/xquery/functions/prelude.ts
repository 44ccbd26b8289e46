// Functions written in XQuery, because a value that passes through JavaScript loses its type.
import { END_OF_CELL } from './tables.ts'

/** The declarations of each function, without the opening `declare function parselet:name`. */
export type Prelude = Readonly<Record<string, readonly string[]>>

const formatted = [
  '($date, $picture as xs:string) { $date ! parselet:date-text(string(.), $picture, ()) }',
  `($date, $picture as xs:string, $language as xs:string?, $calendar, $place) {
    if (exists(($calendar, $place))) then parselet:refuse('A calendar or a place for a date is not supported')
    else $date ! parselet:date-text(string(.), $picture, $language) }`,
]

export const ADDED_IN_XQUERY: Prelude = {
  sort: [
    '($items) { parselet:sort($items, ()) }',
    `($items, $collation) {
      if (exists($items[. instance of array(*)])) then parselet:sort($items, $collation, data#1)
      else
        let $list := array { $items }, $rows := parselet:numbered-rows($list)
        return parselet:cell(parselet:sort-order($rows, $collation), 1) ! $list(xs:integer(.)) }`,
    `($items, $collation, $key) {
      let $list := array { $items }
      let $rows := for $item at $at in $items return parselet:row((array { $key($item) }, '${END_OF_CELL}', string($at)))
      return parselet:cell(parselet:sort-order($rows, $collation), 1) ! $list(xs:integer(.)) }`,
  ],
  'distinct-values': [
    `($items) {
      let $values := data($items), $list := array { $values } return parselet:first-of-each($values) ! $list(.) }`,
    `($items, $collation as xs:string) {
      let $values := data($items), $list := array { $values }
      for $value in parselet:first-of-each($values, $collation) ! $list(.)
      return if ($collation = 'keys') then parselet:spelt($value) else $value }`,
  ],
  same: ['($a, $b) { parselet:share-key(array { $a }, array { $b }) }'],
  'format-integer': [
    `($value as xs:integer?, $picture as xs:string) {
      if (empty($value) or $picture = ('a', 'A', 'i', 'I')) then format-integer($value, $picture)
      else if (parselet:matches($picture, '^[#,0-9]+$')) then parselet:format-number($value, $picture)
      else parselet:refuse('The picture “' || $picture || '” of \`format-integer()\` is not supported') }`,
  ],
  'format-date': formatted,
  'format-dateTime': formatted,
  'format-time': formatted,
  serialize: [
    '($items) { parselet:serialize($items, ()) }',
    '($items, $options as map(*)?) { parselet:serialized($items ! parselet:item([], .), $options) }',
  ],
}

export const INTERNAL_IN_XQUERY: Prelude = {
  'sort-array': [
    '($array) { parselet:sort-array($array, ()) }',
    '($array, $collation) { parselet:sort-array($array, $collation, function ($member) { $member }) }',
    `($array as array(*), $collation, $key) {
      array:join(parselet:sort(1 to array:size($array), $collation, function ($at) { $key($array($at)) }) ! [$array(.)]) }`,
  ],
  'real-date': [
    `($date) {
      if (parselet:is-real-date(string($date))) then $date
      else parselet:refuse('Expected a day that its month has, not “' || $date || '” (FORG0001)') }`,
  ],
  // Adding months never makes the day later.
  'keep-day': [
    `($result, $operands) {
      let $dates := ($result, $operands)[. instance of xs:date or . instance of xs:dateTime]
      let $days := $dates ! day-from-date(xs:date(.))
      return if (count($days) = 2 and exists($operands[. instance of xs:yearMonthDuration]) and $days[1] > $days[2])
        then $result - xs:dayTimeDuration('P' || $days[1] - $days[2] || 'D') else $result }`,
  ],
  members: [
    `($holder) {
      if ($holder instance of array(*)) then (1 to array:size($holder)) ! $holder(.)
      else map:for-each($holder, function ($key, $value) { $value }) }`,
  ],
  'untyped-key': ['($keys) { $keys ! (. cast as xs:untypedAtomic) }'],
  spelt: [
    `($key) {
      if ($key instance of xs:string) then parselet:spelling($key)
      else if ($key instance of xs:untypedAtomic) then xs:untypedAtomic(parselet:spelling($key))
      else $key }`,
  ],
  // From JavaScript: a list is a sequence, unless it is in a list, and a whole number is an integer.
  given: [
    `($value) {
      if ($value instance of array(*)) then
        parselet:members($value) ! (
          if (. instance of node()) then . else if (. instance of array(*)) then array { parselet:given(.) } else parselet:given(.))
      else if ($value instance of map(*)) then
        map:merge(map:for-each($value, function ($key, $inner) { map:entry($key, parselet:given($inner)) }))
      else if ($value instance of xs:double and $value = round($value) and abs($value) < 1e15) then xs:integer($value)
      else $value }`,
  ],
  // To JavaScript: an item's value, and for a number, how XQuery writes it.
  item: [
    '($sources, $item) { parselet:entry($sources, parselet:plain($item), $item[. instance of xs:numeric] ! string(.)) }',
  ],
  plain: [
    `($items) {
      if (count($items) != 1) then head($items) ! array { $items ! parselet:plain(.) }
      else if ($items instance of node() or $items instance of xs:numeric or $items instance of xs:boolean) then $items
      else if ($items instance of xs:anyAtomicType) then string($items)
      else if ($items instance of array(*)) then
        if (array:flatten($items) instance of node()* and count(array:flatten($items)) = array:size($items)) then $items
        else array:for-each($items, parselet:plain#1)
      else if ($items instance of map(*)) then
        map:merge(map:for-each($items, function ($key, $value) { map:entry(string($key), parselet:plain($value)) }))
      else parselet:refuse('Expected a node, a value, a map or an array in the result, not a function') }`,
  ],
}
