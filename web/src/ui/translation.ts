// A browser's translator swaps the page's text nodes for its own, and Preact would go on writing to the old ones. So
// when a text changes or goes, its element gets Preact's nodes back, and the translator takes it from there.
import { options, type VNode } from 'preact';

/** What Preact records of a rendering, under the short names that it keeps stable for add-ons. */
interface Rendered {
  /** A tag's name, a component, or null for a text. */
  readonly type: unknown;
  readonly props: unknown;
  /** The parent, the children, and the node in the page. */
  readonly __: Rendered | null;
  readonly __k: readonly (Rendered | null)[] | null;
  readonly __e: ChildNode | null;
}

const hooks: typeof options & { /** Runs when a rendering is complete. */ __c?: (...args: unknown[]) => void } =
  options;

const asRendered = (vnode: VNode) => vnode as unknown as Rendered;

/** The element that holds something, past any components between them. */
function parentOf({ __: parent }: Rendered): Rendered | null {
  return parent && typeof parent.type !== 'string' ? parentOf(parent) : parent;
}

function childrenOf(parent: Rendered): Rendered[] {
  return (parent.__k ?? []).flatMap((child) => (typeof child?.type === 'function' ? childrenOf(child) : (child ?? [])));
}

/** The latest rendering of each element and text. */
const latest = new WeakMap<Node, Rendered>();

/** Gives an element the children that Preact believes it to have. Those in place stay, and keep the focus. */
function restore(element: Node | null | undefined): void {
  const rendered = element && latest.get(element);
  if (!element || !rendered?.__e) return;
  if (!element.isConnected) restore(parentOf(rendered)?.__e);
  const children = childrenOf(rendered);
  const own = new Set(children.map((child) => child.__e));
  for (const node of [...element.childNodes]) if (!own.has(node)) node.remove();
  let next = element.firstChild;
  for (const { __e: node, props } of children) {
    if (node instanceof Text && node.data !== String(props)) node.data = String(props);
    if (node === next) next = node?.nextSibling ?? null;
    else if (node) element.insertBefore(node, next);
  }
}

/** Keeps counts, clocks and every other text changing in a translated page. */
export function updateTranslatedText(): void {
  const written: Rendered[] = [];
  const changed = new Set<Node | null | undefined>();
  const { diffed, unmount, __c: commit } = hooks;
  hooks.diffed = (vnode) => {
    const rendered = asRendered(vnode);
    const { type, props, __e: node } = rendered;
    if (node && typeof type !== 'function') {
      if (!type && latest.get(node)?.props !== props) written.push(rendered);
      latest.set(node, rendered);
    }
    diffed?.(vnode);
  };
  hooks.unmount = (vnode) => {
    if (!vnode.type) changed.add(parentOf(asRendered(vnode))?.__e);
    unmount?.(vnode);
  };
  hooks.__c = (...args) => {
    // A parent's rendering learns its element only after its children are done.
    for (const text of written.splice(0)) changed.add(parentOf(text)?.__e);
    for (const element of changed) restore(element);
    changed.clear();
    commit?.(...args);
  };
}
