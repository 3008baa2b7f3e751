/** @type {NodeListOf<HTMLDetailsElement>} */
const steppers = document.querySelectorAll(".stepper");
for (const stepper of steppers) {
  const steps = [...stepper.querySelectorAll("li")];
  const slider = stepper.querySelector("input");
  let place = 0;

  // Scrolls the box alone. scrollIntoView would move the whole page under the reader.
  const reveal = (item, box) => {
    box.scrollTop = item.offsetTop - box.clientHeight / 2;
  };

  const show = (wanted) => {
    place = Math.max(0, Math.min(wanted, steps.length - 1));
    slider.valueAsNumber = place + 1;
    stepper.querySelector("[data-place]").textContent = `Step ${place + 1} of ${steps.length}`;
    stepper.querySelectorAll(".now").forEach((item) => item.classList.remove("now"));
    steps.forEach((step, number) => (step.hidden = number > place));
    steps[place].classList.add("now");
    reveal(steps[place], steps[place].parentElement);

    // A step that is no line, such as a call, keeps the line that comes next in view.
    const near = [...steps.slice(place), ...steps.slice(0, place).reverse()];
    const at = near.find((step) => step.dataset.at)?.dataset.at;
    for (const listing of stepper.querySelectorAll("[data-listing]")) {
      const line = listing.querySelector(`[data-line="${at}"]`);
      listing.toggleAttribute("hidden", !line);
      if (line) {
        line.classList.toggle("now", Boolean(steps[place].dataset.at));
        reveal(line, line.parentElement);
      }
    }
  };

  for (const button of stepper.querySelectorAll("[data-move]")) {
    button.addEventListener("click", () => show(place + Number(button.getAttribute("data-move"))));
  }
  slider.addEventListener("input", () => show(slider.valueAsNumber - 1));
  stepper.addEventListener("toggle", () => show(place));
  // A click on the code, or in Safari on a button, leaves the focus outside, and the keys with it.
  stepper.addEventListener("click", () => {
    if (!stepper.contains(document.activeElement)) {
      stepper.querySelector("summary").focus({preventScroll: true});
    }
  });
  stepper.addEventListener("keydown", (event) => {
    const [back, next] = [place - 1, place + 1];
    const moves = {ArrowLeft: back, ArrowUp: back, ArrowRight: next, ArrowDown: next, Home: 0, End: Infinity};
    if (stepper.open && event.key in moves && !event.altKey) {
      event.preventDefault();
      show(moves[event.key]);
    }
  });
}
