import { UsageError } from '../../model/message.ts'
import { ATTRIBUTE, TEXT, type View } from '../view.ts'
import { library, type NodeTest } from './library.ts'

/** The nodes that one step reaches from a node, nearest first. It may stop once it has `enough`. */
export type Axis = (from: View, enough: number) => View[]

export function axisOf(name: string | undefined, test: NodeTest): Axis {
  const { label } = test
  if (label !== undefined && (name === 'child' || name === 'descendant')) {
    return (from) => labelledBelow(from, label, name === 'descendant', [])
  }
  switch (name) {
    case 'attribute':
      return (from) => from.attributes.filter((view) => test.matches(view))
    case 'following-sibling':
      return along((view) => view.nextSibling, test)
    case 'preceding-sibling':
      return along((view) => view.previousSibling, test)
    case 'parent':
      return ({ parentNode }) => (parentNode && test.matches(parentNode) ? [parentNode] : [])
    case 'ancestor':
      return along((view) => view.parentNode, test)
    case 'ancestor-or-self':
      return (from, enough) => [...libraryAxis('self', test)(from, 1), ...axisOf('ancestor', test)(from, enough)]
    case 'preceding':
    case 'following':
      return beside(name, test)
    case 'child':
    case 'descendant':
    case 'descendant-or-self':
    case 'self':
      return libraryAxis(name, test)
    default:
      throw new UsageError('Expected an axis such as `ancestor::` or `following-sibling::`')
  }
}

/** The commonest steps. The library would make a view of every node on the way. */
function labelledBelow(from: View, label: string, isDeep: boolean, found: View[]): View[] {
  if (from.nodeType === ATTRIBUTE || from.nodeType === TEXT) return found
  from.node.children.forEach((child, index) => {
    const goesOn = isDeep && child.children.length > 0
    const view = (goesOn || child.label === label) && from.childAt(index)
    if (view && child.label === label) found.push(view)
    if (view && goesOn) labelledBelow(view, label, true, found)
  })
  return found
}

function libraryAxis(name: string, nodeTest: NodeTest): Axis {
  const { Step, PathExpr } = library()
  const step = { axis: Object.values(Step.STEPNAMES).indexOf(name), nodeTest }
  const context = {}
  return (from) => PathExpr.applyStep(step, context, from)
}

// The library walks these to their end, even for `[1]`, and tells nodes apart by identity, which views lack.
function along(next: (view: View) => View | null, test: NodeTest): Axis {
  return (from, enough) => {
    const found: View[] = []
    for (let view = next(from); view && found.length < enough; view = next(view)) {
      if (test.matches(view)) found.push(view)
    }
    return found
  }
}

function beside(direction: 'preceding' | 'following', test: NodeTest): Axis {
  const subtree = libraryAxis('descendant-or-self', test)
  const forward = direction === 'following'
  const next = (view: View): View | null => {
    if (forward && view.nodeType === ATTRIBUTE) return view.parentNode?.firstChild ?? null
    return forward ? view.nextSibling : view.previousSibling
  }
  return (from, enough) => {
    const found: View[] = []
    for (let level: View | null = from; level; level = level.parentNode) {
      for (let view = next(level); view && found.length < enough; view = next(view)) {
        const inside = subtree(view, enough)
        for (const match of forward ? inside : inside.reverse()) found.push(match)
      }
    }
    return found
  }
}
