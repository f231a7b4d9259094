// Finding and making elements.

/** An element that Python's markup always has. */
export function find<Found extends Element = HTMLElement>(root: ParentNode, selector: string): Found {
  const found = root.querySelector<Found>(selector);
  if (!found) throw new Error(`The page lacks ${selector}.`);
  return found;
}

export function findAll<Found extends Element = HTMLElement>(root: ParentNode, selector: string): Found[] {
  return [...root.querySelectorAll<Found>(selector)];
}

/** A `data-` attribute that Python's markup always has. */
export function data(element: HTMLElement | SVGElement, name: string): string {
  const value = element.dataset[name];
  if (value === undefined) throw new Error(`The page lacks data-${name}.`);
  return value;
}

/** A new element. Its children are text or elements, and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "sandbox">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label: string, action: () => void): HTMLButtonElement {
  return element("button", { type: "button", onclick: action }, label);
}

/** Leave equal text alone, so that a screen reader does not read it again. */
export function setText(target: Node, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** The element that an event happened to. */
export const targetOf = <Target = HTMLElement>(event: Event) => event.target as Target;

export function onAction(root: ParentNode, action: string, listener: () => void): void {
  root.querySelector(`[data-action=${action}]`)?.addEventListener("click", listener);
}

export function onSubmit(form: HTMLElement, listener: () => void): void {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    listener();
  });
}
