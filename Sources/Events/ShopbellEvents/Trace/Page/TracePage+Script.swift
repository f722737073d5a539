extension TracePage {
  static let script: String = #"""
    const byId = id => document.getElementById(id);
    const { title, omitted, steps } = JSON.parse(byId("trace").textContent);
    const [diagram, names, rows, slider] = ["diagram", "names", "rows", "slider"].map(byId);
    let current = 0;

    // Each participant's column, each number's steps, and the numbers that each number caused.
    const columns = new Map(), stepsOf = new Map(), effectsOf = new Map();
    const addTo = (map, key, value) => map.get(key)?.push(value) ?? map.set(key, [value]);
    steps.forEach((step, index) => {
      for (const name of participants(step)) columns.set(name, columns.get(name) ?? columns.size);
      if (!stepsOf.has(step.number)) addTo(effectsOf, step.cause, step.number);
      addTo(stepsOf, step.number, index);
    });

    function participants(step) {
      return step.receiver === undefined ? [step.sender] : [step.sender, step.receiver];
    }

    // Where a step's arrow starts and ends, or where its note stands.
    function ends(step) {
      if (step.shape === "note") return participants(step).slice(-1);
      return step.shape === "reply" ? participants(step).reverse() : participants(step);
    }

    // `append` takes a string as text, never as markup.
    function element(tag, className, ...children) {
      const made = Object.assign(document.createElement(tag), { className });
      made.append(...children.filter(child => child !== undefined));
      return made;
    }

    function setVariables(target, variables) {
      for (const name in variables) target.style.setProperty(`--${name}`, variables[name]);
    }

    // The steps that led to one, nearest first. An event has a step for each observer, and the one
    // that counts is the latest to reach the sender.
    function causesOf(index) {
      const causes = [];
      while (stepsOf.has(steps[index].cause)) {
        const { number, cause, sender } = steps[index];
        const earlier = stepsOf.get(cause).filter(other => other < stepsOf.get(number)[0]);
        index = earlier.findLast(other => steps[other].receiver === sender)
          ?? earlier.at(-1) ?? stepsOf.get(cause)[0];
        causes.push(index);
      }
      return causes;
    }

    // The diagram

    function row(index, causes) {
      const step = steps[index];
      const [from, to = from] = ends(step).map(name => columns.get(name));
      const direction = step.shape === "note" ? "" : to < from ? "leftward" : to > from ? "" : "loop";
      const time = index === current ? "current" : index > current ? "later" : "";
      const caption = step.shape === "reply" ? `answer to ${step.number}: ${step.answer}` : step.heading;
      const words = element("div", "words",
        element("span", "", caption),
        step.remark && element("span", "", ` (${step.remark})`),
        step.cause && element("span", "quiet", ` caused by ${step.cause}`));
      const made = element("div", `row ${time} ${step.tone ?? ""} ${causes.has(index) ? "cause" : ""}`,
        element("div", "caption", words), element("div", `mark ${step.shape} ${direction}`));
      setVariables(made, { index, left: Math.min(from, to), span: Math.abs(to - from) });
      made.onclick = () => show(index);
      return made;
    }

    const rowHeight = () => rows.getBoundingClientRect().height / steps.length;

    // Only the rows in view exist, so that a long trace costs no more than a short one.
    function drawRows() {
      if (steps.length === 0) return;
      const first = Math.max(0, Math.floor(diagram.scrollTop / rowHeight()) - 10);
      const length = Math.min(steps.length - first, diagram.clientHeight / rowHeight() + 20);
      const causes = new Set(causesOf(current));
      rows.replaceChildren(...Array.from({ length }, (_, offset) => row(first + offset, causes)));
    }

    // Scrolls no further than it must, and keeps a step in view on either side.
    function reveal(step) {
      const within = (value, least, most) => Math.min(Math.max(value, least), most);
      const height = diagram.clientHeight - names.offsetHeight;
      const margin = height > 3 * rowHeight() ? 1 : 0;
      diagram.scrollTop = within(diagram.scrollTop,
        (current + 1 + margin) * rowHeight() - height, (current - margin) * rowHeight());
      // The arrow's end comes last, so that it wins when both do not fit.
      const width = rows.offsetWidth / columns.size;
      for (const column of ends(step).map(name => columns.get(name))) {
        diagram.scrollLeft =
          within(diagram.scrollLeft, (column + 1) * width - diagram.clientWidth, column * width);
      }
    }

    // The details

    function section(heading, ...children) {
      return children[0] ? [element("h3", "", heading), ...children] : [];
    }

    function links(indices) {
      const buttons = indices.slice(0, 8).map(index => Object.assign(
        element("button", "", steps[index].heading), { onclick: () => show(index) }));
      const more = indices.length - buttons.length;
      return more > 0 ? [...buttons, element("p", "quiet", `and ${more} more`)] : buttons;
    }

    function details(step) {
      const code = (text, className = "") => text && element("pre", className, text);
      const outcome = step.shape === "reply" ? `answer: ${step.answer}` : step.remark ?? step.kind;
      const lostCause = step.cause && element("p", "quiet", `${step.cause}, no longer in the trace`);
      const causes = stepsOf.has(step.cause) ? links(causesOf(current)) : [lostCause];
      const effects = (effectsOf.get(step.number) ?? []).map(number => stepsOf.get(number)[0]);
      return [
        element("h2", "", step.heading),
        element("p", "", ends(step).join(" \u2192 ")),
        element("p", `outcome ${step.tone ?? ""}`, outcome),
        ...section("Payload", code(step.payload, "payload")),
        ...section("Caused by", ...causes),
        ...section("Led to", ...links(effects)),
        ...section("Sent from", code(step.site)),
        ...section("Observed at", code(step.receiverSite)),
      ];
    }

    // Stepping

    function show(index) {
      if (steps.length === 0) return;
      current = Math.min(Math.max(index, 0), steps.length - 1);
      const step = steps[current];
      for (const [name, column] of columns) {
        names.children[column].classList.toggle("involved", participants(step).includes(name));
      }
      byId("details").replaceChildren(...details(step));
      byId("position").textContent = `${current + 1} of ${steps.length}`;
      byId("previous").setAttribute("aria-disabled", current === 0);
      byId("next").setAttribute("aria-disabled", current === steps.length - 1);
      slider.value = current + 1;
      reveal(step);
      drawRows();
    }

    // Makes a button go round the steps of one tone.
    function tour(button, tone, caption) {
      const stops = [...steps.keys()].filter(index => steps[index].tone === tone);
      button.hidden = stops.length === 0;
      button.textContent = caption(stops.length);
      button.onclick = () => show(stops.find(index => index > current) ?? stops[0] ?? current);
      return button.onclick;
    }

    const back = () => show(current - 1), forward = () => show(current + 1);
    const keys = {
      ArrowLeft: back, ArrowUp: back, PageUp: back,
      ArrowRight: forward, ArrowDown: forward, PageDown: forward,
      Home: () => show(0), End: () => show(steps.length - 1),
      e: tour(byId("nextError"), "error", count => count === 1 ? "1 error" : `${count} errors`),
      d: tour(byId("nextLoss"), "loss", count => `${count} not delivered`),
    };
    onkeydown = event => {
      if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      keys[event.key]();
    };
    byId("previous").onclick = back;
    byId("next").onclick = forward;
    slider.max = steps.length;
    slider.oninput = () => show(slider.value - 1);
    diagram.onscroll = drawRows;
    onresize = () => show(current);
    onhashchange = () => show((parseInt(location.hash.slice(1)) || 1) - 1);

    document.title = byId("title").textContent = title;
    if (omitted > 0) byId("omitted").textContent = `${omitted} earlier entries omitted`;
    if (steps.length === 0) byId("details").replaceChildren("Nothing was traced.");
    // A narrow column breaks a name between its words, and has room for any but a very long word.
    let longest = 9;
    for (const name of columns.keys()) {
      const words = name.split(/(?<=[a-z ])(?=[A-Z])/);
      names.append(element("div", "", ...words.flatMap(word => [word, element("wbr", "")])));
      longest = Math.min(14, Math.max(longest, ...words.map(word => word.length)));
    }
    setVariables(diagram, { columns: columns.size, steps: steps.length, "longest-word": longest });
    onhashchange();
    """#
}
