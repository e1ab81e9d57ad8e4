/** Moves a cursor through a rollout's picture, and shows the step that it is at. The engine has placed and worded each step. */
export function attachScrubber(root: HTMLElement): void {
  const slider = root.querySelector("input");
  const output = root.querySelector("output");
  const picture = root.previousElementSibling?.querySelector("svg");
  const cursor = picture?.querySelector(".cursor");
  const steps = Array.from(root.querySelectorAll<HTMLElement>(".steps li"));
  if (!slider || !output || !picture || !cursor) return;
  const end = Number(root.dataset.end);
  let index = 0;

  const show = (next: number, time?: number): void => {
    index = Math.min(Math.max(next, 0), steps.length - 1);
    const step = steps[index];
    if (!step) return;
    const at = time ?? Number(step.dataset.at);
    slider.value = String(at);
    slider.ariaValueText = Array.from(step.children, (part) => part.textContent).join(", ");
    for (const side of ["x1", "x2"]) cursor.setAttribute(side, `${String((100 * at) / end)}%`);
    output.replaceChildren(...step.cloneNode(true).childNodes);
  };
  const seek = (time: number): void => { show(steps.findLastIndex((step) => Number(step.dataset.at) <= time), time); };

  slider.oninput = (): void => { seek(slider.valueAsNumber); };
  // Many steps share an instant, so keys go by step and not by time.
  slider.onkeydown = (event): void => {
    const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -steps.length, End: steps.length }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    show(index + by);
  };
  for (const stepper of root.querySelectorAll<HTMLElement>("[data-step]")) {
    stepper.onclick = (): void => { show(index + Number(stepper.dataset.step)); };
  }
  picture.onpointerdown = picture.onpointermove = (event): void => {
    if (event.buttons !== 1) return;
    const { left, width } = picture.getBoundingClientRect();
    seek(Math.min(Math.max((event.clientX - left) / width, 0), 1) * end);
  };
  seek(end / 4);
}
