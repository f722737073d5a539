extension Dashboard {
  static let style: String = """
    :root {
      color-scheme: light dark;
      --page: light-dark(#f4f3ef, #16171a); --card: light-dark(#fff, #202227);
      --ink: light-dark(#1d1f24, #e9e9ec); --quiet: light-dark(#5c616b, #a3a7b0);
      --line: light-dark(#dddbd4, #373a42); --accent: light-dark(#1f5fbf, #86b4ff);
      --good: light-dark(#17703f, #67d391); --warn: light-dark(#8f5800, #efb85a);
      --bad: light-dark(#b3261e, #ff8f86);
    }
    * { box-sizing: border-box; }
    body {
      margin: 0 auto; max-width: 82rem; padding: 1rem 1.25rem 3rem; background: var(--page);
      color: var(--ink); font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere;
    }
    h1, h2, h3, p, ul { margin: 0; padding: 0; }
    h1 { font-size: 1.4rem; }
    h2 { font-size: 1.05rem; }
    h3 { font-size: .9rem; margin-top: .5rem; }
    header, .clock, .row { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; }
    header, .spread { justify-content: space-between; }
    #now { font-size: 1.15rem; font-weight: 600; margin-right: .5rem; }
    time, td { font-variant-numeric: tabular-nums; }
    #status { min-height: 1.45em; margin: .5rem 0; color: var(--quiet); white-space: pre-line; }
    #status.bad { color: var(--bad); font-weight: 600; }
    .columns { display: grid; grid-template-columns: 17rem minmax(0, 1fr); gap: 1rem; }
    aside, main, .card, label { display: flex; flex-direction: column; gap: 1rem; min-width: 0; }
    .card {
      gap: .6rem; padding: 1rem; background: var(--card); border: 1px solid var(--line);
      border-radius: .6rem;
    }
    #faults { flex-direction: row; gap: .5rem 1.5rem; margin-bottom: 1rem; border-color: var(--warn); }
    [hidden] { display: none; }
    label { gap: .15rem; }
    label, .quiet, th { color: var(--quiet); }
    button, input, select {
      font: inherit; color: var(--ink); background: var(--card); padding: .3rem .65rem;
      border: 1px solid var(--quiet); border-radius: .4rem; max-width: 100%;
    }
    button, summary { cursor: pointer; }
    button:hover, summary:hover { background: var(--page); }
    button:disabled { opacity: .5; cursor: default; }
    button.primary { background: var(--accent); border-color: var(--accent); color: var(--card); }
    :focus-visible { outline: 3px solid var(--accent); outline-offset: 1px; }
    li { list-style: none; }
    #customers button { width: 100%; text-align: left; border-color: transparent; }
    #customers button[aria-current] { border-color: var(--accent); background: var(--page); }
    #customers span { display: block; }
    .good { color: var(--good); } .warn { color: var(--warn); } .bad { color: var(--bad); }
    .track { position: relative; height: 1.9rem; background: var(--page); border-radius: .3rem; }
    .track > * { position: absolute; top: 0; bottom: 0; }
    .period {
      background: currentColor; border-right: 1px solid var(--card); min-width: 3px;
      overflow: hidden; white-space: nowrap; container-type: inline-size;
    }
    .period span { color: var(--card); font-size: .75rem; line-height: 1.9rem; padding: 0 .3rem; }
    @container (width < 5.5rem) { .period span { display: none; } }
    .offer { color: var(--accent); }
    .track .today { top: -.3rem; bottom: -.3rem; border-left: 2px solid var(--ink); }
    .scroll { overflow: auto; max-height: 22rem; }
    table { width: 100%; border-collapse: collapse; white-space: nowrap; }
    th, td { text-align: left; padding: .3rem .8rem .3rem 0; border-bottom: 1px solid var(--line); }
    th { font-weight: 500; }
    td button { padding: .05rem .5rem; }
    details, .line { border-top: 1px solid var(--line); padding-top: .5rem; }
    .line { padding-left: .95rem; }
    summary > *, .line > * { margin-right: .7rem; }
    summary .outcome, .line .outcome { float: right; margin: 0 0 0 .7rem; }
    details > div { display: grid; grid-template-columns: minmax(0, 1fr); gap: .5rem; justify-items: start; padding: .5rem 0 0 1rem; }
    pre {
      margin: 0; width: 100%; max-height: 22rem; overflow: auto; padding: .6rem; font-size: .8rem;
      background: var(--page); border-radius: .4rem;
    }
    details ul { width: 100%; }
    .reply, #calls pre { white-space: pre-wrap; max-height: 8rem; }
    .reply { color: var(--ink); margin: .2rem 0 .4rem; }
    #calls .scroll { max-height: 14rem; display: grid; gap: .5rem; }
    @media (width < 50rem) {
      .columns { grid-template-columns: minmax(0, 1fr); }
      summary .outcome, .line .outcome { float: none; margin: 0 .7rem 0 0; }
    }
    """
}
