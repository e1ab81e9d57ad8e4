export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** Makes an element. Strings become text nodes, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void, ariaLabel: string | null = null): HTMLButtonElement {
  return make("button", { type: "button", onclick, ariaLabel }, label);
}

export function options(select: HTMLSelectElement, choices: [value: string, label: string][], chosen: string): void {
  select.replaceChildren(...choices.map(([value, label]) => new Option(label, value, false, value === chosen)));
}

/** Copies text, and says so on the button that asked. */
export async function copy(text: string, from: HTMLButtonElement): Promise<void> {
  const label = from.textContent;
  try {
    await navigator.clipboard.writeText(text);
    from.textContent = "Copied";
  } catch {
    from.textContent = "Select it to copy";
  }
  setTimeout(() => (from.textContent = label), 1500);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
