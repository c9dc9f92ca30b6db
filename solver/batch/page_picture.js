// A problem's picture in a frame that scrolls, with buttons and keys to zoom. The parent must be in the document.
function showPicture(parent, problem) {
  const controls = add(parent, "div", "", "controls");
  const frame = Object.assign(add(parent, "div", "", "frame"), {tabIndex: 0, role: "group", ariaLabel: "The picture. Plus and minus zoom."});
  // As an image, a picture can run nothing.
  const image = Object.assign(add(frame, "img"), {alt: "A picture of " + problem.name, src: "data:image/svg+xml," + encodeURIComponent(problem.picture)});
  const percent = document.createElement("output");
  const fitting = () => Math.min(1, frame.clientWidth / image.naturalWidth);
  let scale = 1;

  // What is in the middle of the frame stays there.
  function zoom(wanted) {
    if (!image.naturalWidth) return;
    const before = scale;
    const middle = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
    const whole = Math.min(fitting(), 0.8 * innerHeight / image.naturalHeight);
    scale = Math.max(Math.min(whole, 0.5), Math.min(8, wanted));
    image.style.width = Math.floor(image.naturalWidth * scale) + "px";
    percent.value = `${Math.max(1, Math.round(100 * scale))}%`;
    frame.scrollTo(middle[0] * scale / before - frame.clientWidth / 2, middle[1] * scale / before - frame.clientHeight / 2);
  }

  const actions = [["Zoom in", "+=", () => scale * 1.5], ["Zoom out", "-", () => scale / 1.5], ["Fit", "0", fitting], ["Full size", "1", () => 1]];
  for (const [label, , wanted] of actions) add(controls, "button", label).onclick = () => zoom(wanted());
  controls.append(percent);
  frame.onkeydown = event => {
    const action = actions.find(([, keys]) => keys.includes(event.key));
    if (action && !event.ctrlKey && !event.metaKey) zoom(action[2]());
  };
  image.onload = () => {
    zoom(fitting());
    frame.scrollTo(0, 0);
    // Only now is the page long enough for the problem to stand at the top.
    if (parent.parentNode.dataset.isAimedAt) parent.parentNode.previousSibling?.scrollIntoView();
  };
}
