// The plot of times. The pointer and the arrow keys pick a problem, which is named below the plot, and can be opened.
function plotTimes(problems) {
  const sorted = problems.filter(problem => problem.verdict !== "unsolved").sort((a, b) => a.microseconds - b.microseconds);
  if (sorted.length < 2) return byId("times").remove();
  const plot = byId("plot");
  const last = sorted.length - 1;
  const power = index => Math.log10(Math.max(sorted[index].microseconds, 1));
  const [low, high] = [Math.floor(power(0)), Math.floor(power(last)) + 1];
  let width = 0;
  const x = index => 60 + (width - 72) * index / last;
  const y = power => 145 - 135 * (power - low) / (high - low);

  // A large suite gets dots for an even sample, for its slowest problems, and for the first that need attention.
  const places = [...sorted.keys()];
  const step = Math.ceil(sorted.length / 300);
  const sample = places.filter(index => index % step === 0 || index > last - 10);
  const urgent = places.filter(index => sorted[index].outcome !== "holds").sort((a, b) => sorted[a].rank - sorted[b].rank);
  const dotted = [...new Set([...urgent.slice(0, 200), ...sample])];
  let picked = last;

  function draw(tag, attributes, text) {
    const element = plot.appendChild(document.createElementNS(plot.namespaceURI, tag));
    for (const name in attributes) element.setAttribute(name, attributes[name]);
    element.textContent = text ?? "";
    return element;
  }

  function pick(index) {
    picked = Math.max(0, Math.min(last, index));
    const problem = sorted[picked];
    const about = `: ${problem.verdict}, in ${secondsOf(problem)} s`;
    byId("ring").setAttribute("cx", x(picked));
    byId("ring").setAttribute("cy", y(power(picked)));
    Object.assign(plot, {ariaValueMin: 0, ariaValueMax: last, ariaValueNow: picked, ariaValueText: problem.name + about});
    byId("pointed").replaceChildren(picked === last ? "The slowest is " : "", linkTo(problem.name), about);
  }

  function redraw() {
    width = plot.clientWidth;
    plot.replaceChildren();
    for (let own = low; own <= high; ++own) {
      const unit = Math.min(2, Math.floor(own / 3));
      draw("line", {x1: x(0), x2: x(last), y1: y(own), y2: y(own)});
      draw("text", {x: 52, y: y(own) + 4, "text-anchor": "end"}, `${10 ** (own - 3 * unit)} ${["µs", "ms", "s"][unit]}`);
    }
    draw("polyline", {points: sample.map(index => `${x(index)},${y(power(index))}`).join(" ")});
    // The urgent ones are drawn last, and so lie on top.
    for (const index of [...dotted].reverse()) {
      const problem = sorted[index];
      const dot = draw("circle", {cx: x(index), cy: y(power(index)), r: problem.outcome === "holds" ? 3 : 4.5, class: problem.outcome});
      dot.appendChild(document.createElementNS(plot.namespaceURI, "title")).textContent = problem.name;
    }
    draw("circle", {id: "ring", r: 7, "pointer-events": "none"});
    draw("text", {x: x(last / 2), y: 165, "text-anchor": "middle"}, `${sorted.length} problems; choose a dot to open it`);
    pick(picked);
  }

  function nearest(event) {
    const box = plot.getBoundingClientRect();
    // Where dots overlap, the one that needs attention is the likelier aim.
    const distance = index => Math.hypot(box.left + x(index) - event.clientX, box.top + y(power(index)) - event.clientY)
                              - (sorted[index].outcome === "holds" ? 0 : 2);
    return dotted.reduce((best, index) => distance(index) < distance(best) ? index : best);
  }

  plot.onpointermove = event => pick(nearest(event));
  plot.onclick = event => {
    pick(nearest(event));
    leadTo(sorted[picked].name);
  };
  plot.onkeydown = event => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const leap = Math.ceil(last / 20);
    const goal = {ArrowLeft: picked - 1, ArrowRight: picked + 1, PageDown: picked - leap, PageUp: picked + leap, Home: 0, End: last}[event.key];
    if (goal === undefined && event.key !== "Enter") return;
    event.preventDefault();
    goal === undefined ? leadTo(sorted[picked].name) : pick(goal);
  };
  new ResizeObserver(() => plot.clientWidth === width || redraw()).observe(byId("times"));
  redraw();
}
