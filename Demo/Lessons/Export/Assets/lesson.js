// A lesson can be read with no script. This adds the choices, the stepping and the slides.
const root = document.documentElement;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = id => document.getElementById(id);
const within = (value, least, most) => Math.min(Math.max(value, least), most);
const isPlain = event => !(event.altKey || event.ctrlKey || event.metaKey);
const showsSlides = () => root.classList.contains("slides");

// Scrolls one pane, and never the page, no further than it must to show an element.
function scrollTo(pane, element, { above = 0, below = 0 }) {
  const top = element.getBoundingClientRect().top - pane.getBoundingClientRect().top + pane.scrollTop;
  const least = top + element.offsetHeight + below - pane.clientHeight;
  pane.scrollTop = within(pane.scrollTop, least, top - above);
}

// A slide's code, its question and its run.
class Example {
  constructor(section) {
    this.section = section;
    this.steps = all(".step", section);
    this.index = 0;
    const reveal = this.find(".reveal"), choices = all(".choice", section);
    reveal.ontoggle = () => {
      if (!showsSlides()) reveal.open ? this.showStep(this.index) : this.lightLines();
      if (!reveal.open) for (const choice of choices) choice.ariaPressed = false;
    };
    for (const choice of choices) {
      choice.onclick = () => {
        for (const other of choices) other.ariaPressed = other === choice;
        if (showsSlides()) showSlide(slides.findIndex(s => s.section === section && s.isAnswer));
        reveal.open = true;
      };
    }
    this.steps.forEach((step, index) => step.onclick = () => showsSlides() || this.showStep(index));
    this.find(".back").onclick = () => this.showStep(this.index - 1);
    this.find(".next").onclick = () => this.showStep(this.index + 1);
    this.find(".run").onkeydown = event => {
      const target = {
        ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: Infinity,
      }[event.key];
      if (target === undefined || showsSlides() || !isPlain(event)) return;
      event.preventDefault();
      this.showStep(target);
    };
  }

  find(selector) { return this.section.querySelector(selector); }

  showStep(index) {
    this.index = within(index, 0, this.steps.length - 1);
    const step = this.steps[this.index];
    for (const other of this.steps) other.ariaCurrent = other === step ? "step" : null;
    this.find(".source").replaceChildren(...step.querySelector(".lines").cloneNode(true).children);
    this.find(".position").textContent = `${this.index + 1} of ${this.steps.length}`;
    this.find(".back").ariaDisabled = this.index === 0;
    this.find(".next").ariaDisabled = this.index === this.steps.length - 1;
    scrollTo(this.find(".diagram"), step, { above: this.find(".names").offsetHeight, below: 12 });
    this.lightLines(step.dataset);
  }

  // The sender's line comes last, so that it wins when both do not fit.
  lightLines(numbers = {}) {
    for (const end of ["to", "from"]) {
      for (const line of all(".line", this.section)) {
        if (!line.classList.toggle(end, line.dataset.line === numbers[end])) continue;
        const room = 2 * line.offsetHeight;
        scrollTo(this.find(".code"), line, { above: room, below: room });
      }
    }
  }

  // The code in parts, the question, its answer, and then each step.
  get slides() {
    const { section } = this, code = this.find(".code");
    const slide = (stage, show) => ({
      section, isAnswer: stage === "answer",
      show: () => {
        section.dataset.stage = stage;
        this.find(".reveal").open = stage === "answer" || stage === "run";
        this.lightLines();
        show();
      },
    });
    // Unless the question names its subject, that is the last lines, which set things going.
    const subject = this.find(`.line[data-line="${section.dataset.subject}"]`);
    const showSubject = () => code.scrollTop = subject?.offsetTop ?? code.scrollHeight;
    return [
      ...all(".part", section).map(part => slide("code", () => part.classList.add("shown"))),
      slide("question", showSubject), slide("answer", showSubject),
      ...this.steps.map((_, index) => slide("run", () => this.showStep(index))),
    ];
  }
}

// The slides

// The task, and then the starter in parts, since a clicker cannot scroll.
function exerciseSlides(section) {
  const slide = (stage, part) => ({
    section,
    show: () => {
      section.dataset.stage = stage;
      section.scrollTop = 0;
      part?.classList.add("shown");
    },
  });
  return [slide("task"), ...all(".work > .code .part", section).map(part => slide("code", part))];
}

const slides = all(".screen").flatMap(section => {
  if (section.matches(".example")) return new Example(section).slides;
  if (section.matches(".exercise")) return exerciseSlides(section);
  if (!section.matches(".ideas")) return [{ section }];
  return all("ol > li", section).map(idea => ({ section, show: () => idea.classList.add("shown") }));
});
let current = 0;

// The closing words speak of the diagram, so their slide has a copy of all its arrows.
const recap = document.querySelector(".diagram:has(.mark)")?.cloneNode(true);
if (recap) {
  for (const printed of all(".step:has(samp)", recap)) printed.remove();
  recap.style.setProperty("--rows", all(".step", recap).length);
  document.querySelector(".moral").append(recap);
}

// Past either end is the neighbouring lesson.
function showSlide(index) {
  if (!slides[index]) {
    const link = document.querySelector(index < 0 ? "a[rel=prev]" : "a[rel=next]");
    if (link) location = `${link.href}#slide-${index < 0 ? "last" : 1}`;
    return;
  }
  const { section, show } = slides[current = index];
  root.classList.add("slides");
  for (const element of all(".shown")) element.classList.remove("shown");
  section.classList.add("shown");
  show?.();
  Object.assign(byId("progress"), { max: slides.length, value: index + 1 });
  // The up and down keys then scroll the code.
  if (!byId("remote").contains(document.activeElement)) {
    (section.querySelector(":scope > .code") ?? section).focus({ preventScroll: true, focusVisible: false });
  }
  history.replaceState(null, "", `#slide-${index + 1}`);
}

// The slides start at the section that is being read.
function startSlides() {
  showSlide(Math.max(0, slides.findIndex(s => s.section.getBoundingClientRect().bottom > 80)));
}

function leaveSlides() {
  root.classList.remove("slides");
  history.replaceState(null, "", location.href.split("#")[0]);
  slides[current].section.focus();
  slides[current].section.scrollIntoView();
}

const back = () => showSlide(current - 1), next = () => showSlide(current + 1);
const slideKeys = {
  ArrowLeft: back, PageUp: back, ArrowRight: next, PageDown: next, " ": next,
  Home: () => showSlide(0), End: () => showSlide(slides.length - 1),
  Escape: leaveSlides, p: leaveSlides,
  f: () => document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen(),
};
onkeydown = event => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = showsSlides() ? slideKeys[key] : key === "p" && startSlides;
  if (!action || !isPlain(event) || (key === " " && event.target.matches("button, summary"))) return;
  event.preventDefault();
  action();
};
byId("present").onclick = startSlides;
byId("leave").onclick = leaveSlides;
byId("back").onclick = back;
byId("next").onclick = next;
onhashchange = () => {
  const place = location.hash.match(/^#slide-(\d+|last)$/)?.[1];
  if (place) showSlide(within(place === "last" ? Infinity : place - 1, 0, slides.length - 1));
};

// Paper cannot be clicked, so all is opened for it but the solution.
onbeforeprint = () => {
  const closed = all("details:not([open], .solution)");
  for (const details of closed) details.open = true;
  onafterprint = () => { for (const details of closed) details.open = false; };
};

root.classList.add("scripted");
onhashchange();
