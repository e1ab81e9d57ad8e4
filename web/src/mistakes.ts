import { make } from "./dom";
import type { Mistake } from "./engine";

/** Marks each field of a form that is at fault, and says why beside it. Returns the mistakes that are about no field there. */
export function showMistakes(form: HTMLFormElement, mistakes: Mistake[]): Mistake[] {
  for (const old of form.querySelectorAll(".mistake")) old.remove();
  for (const marked of form.querySelectorAll("[aria-invalid]")) {
    marked.removeAttribute("aria-invalid");
    marked.removeAttribute("aria-describedby");
  }
  return mistakes.filter(({ control, message }, index) => {
    const holder = form.querySelector<HTMLElement>(`[data-control="${CSS.escape(control)}"]`);
    if (!holder) return true;
    const id = `${form.id}-mistake-${String(index)}`;
    const label = holder instanceof HTMLLabelElement ? `${holder.firstChild?.textContent?.trim() ?? ""}: ` : "";
    holder.hidden = false;
    (holder.closest("ol") ?? holder).after(make("p", { id, className: "mistake", role: "status" }, label + message));
    const field = holder.querySelector("input, select");
    field?.setAttribute("aria-invalid", "true");
    field?.setAttribute("aria-describedby", id);
    holder.closest("details")?.setAttribute("open", "");
    return false;
  });
}
