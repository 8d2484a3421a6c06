/** The element with an id, which index.html must give this type. */
export function byId<T extends Element>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is not an ${type.name}`);
  return element;
}

export const element = (id: string): HTMLElement => byId(id, HTMLElement);
export const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);
export const input = (id: string): HTMLInputElement => byId(id, HTMLInputElement);
export const select = (id: string): HTMLSelectElement => byId(id, HTMLSelectElement);

export function onClick(id: string, act: () => void): void {
  button(id).addEventListener("click", act);
}

/** Passes on each number that is typed into a field, if it is one that the field allows. */
export function onNumber(field: HTMLInputElement, use: (value: number) => void): void {
  field.addEventListener("change", () => {
    if (field.reportValidity()) use(field.valueAsNumber);
  });
}

/** Whether an event is aimed at something that takes typing. */
export function isTyping({ target }: Event): boolean {
  const typed = "textarea, select, input[type=text], input[type=number], dialog *";
  return target instanceof Element && target.matches(typed);
}
