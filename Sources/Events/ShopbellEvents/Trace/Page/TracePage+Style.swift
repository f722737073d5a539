extension TracePage {
  static let style: String = """
    :root {
      color-scheme: light dark;
      --page: #f4f3ef; --card: #fff; --ink: #1d1f24; --quiet: #5c616b; --line: #d5d3cc;
      --accent: #1f5fbf; --current: #e4eefc; --cause: #f1ebfb; --because: #6b3fb5;
      --loss: #8f5800; --error: #b3261e;
      /* Type grows with the window, so that a projector needs no zoom. */
      font: clamp(14px, 1.25vw, 32px)/1.35 system-ui, sans-serif;
    }
    @media (prefers-color-scheme: dark) {
      :root {
        --page: #16171a; --card: #202227; --ink: #e9e9ec; --quiet: #a3a7b0; --line: #41444d;
        --accent: #86b4ff; --current: #23344f; --cause: #302943; --because: #c3a6f7;
        --loss: #efb85a; --error: #ff8f86;
      }
    }
    * { box-sizing: border-box; margin: 0; }
    [hidden] { display: none; }
    body {
      display: grid; height: 100dvh; background: var(--page); color: var(--ink);
      grid-template: "header header" auto "diagram details" minmax(0, 1fr) "nav nav" auto
        / minmax(0, 1fr) min(21rem, 36%);
    }
    header, nav { display: flex; gap: .75rem; align-items: center; padding: .6rem 1rem; }
    header { grid-area: header; flex-wrap: wrap; border-bottom: 1px solid var(--line); }
    nav { grid-area: nav; border-top: 1px solid var(--line); }
    h1 { flex: 1 1 6rem; font-size: 1.25rem; }
    h1, .words, #details button { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
    button {
      padding: .4rem .9rem; border: 1px solid var(--line); border-radius: .45rem; font: inherit;
      background: var(--card); color: var(--tone, var(--ink)); cursor: pointer;
      white-space: nowrap; touch-action: manipulation;
    }
    button:hover { border-color: currentColor; }
    button[aria-disabled=true] { opacity: .45; cursor: default; }
    #next { background: var(--accent); color: var(--card); }
    #slider { flex: 1; min-width: 0; accent-color: var(--accent); }
    #position { white-space: nowrap; font-variant-numeric: tabular-nums; }
    .quiet { color: var(--quiet); }
    .loss { --tone: var(--loss); }
    .error { --tone: var(--error); }

    #diagram {
      grid-area: diagram; overflow: auto; container-type: inline-size; background: var(--card);
      --row: 3rem;
    }
    #names, #rows { width: max(100%, var(--columns) * (var(--longest-word) * .52rem + 1rem)); }
    #names {
      position: sticky; top: 0; z-index: 1; display: grid; padding: .5rem 0;
      grid-template-columns: repeat(var(--columns), minmax(0, 1fr)); background: var(--card);
    }
    #names div {
      place-self: end center; max-width: 96%; max-height: 4.8em; padding: .25rem .3rem;
      border: 2px solid var(--line); border-radius: .45rem; overflow: hidden;
      font-size: .8rem; font-weight: 600; text-align: center; overflow-wrap: anywhere;
    }
    #names .involved { border-color: var(--accent); background: var(--current); }
    #rows { position: relative; height: calc(var(--steps) * var(--row)); }
    .row {
      position: absolute; top: calc(var(--index) * var(--row)); width: 100%; height: var(--row);
      --column: calc(100% / var(--columns)); --start: calc((var(--left) + .5) * var(--column));
      color: var(--tone, var(--ink)); cursor: pointer;
      background: var(--behind) 0 0 / var(--column) linear-gradient(to right,
        transparent calc(50% - 1px), var(--line) 0 calc(50% + 1px), transparent 0);
      --behind: var(--card);
    }
    .row.cause { --behind: var(--cause); color: var(--tone, var(--because)); }
    .row.current { --behind: var(--current); color: var(--tone, var(--accent)); font-weight: 600; }
    .row.later .words span, .row.later .mark { opacity: .4; }
    .caption { display: flex; padding: .3rem .3rem 0 0; }
    /* The indent gives way first, so that a long caption moves left before it is cut. */
    .caption::before { content: ""; flex: 0 100000 calc(var(--start) + .4rem); }
    .words {
      position: sticky; left: 0; right: 0; max-width: 100cqw; padding: 0 .25rem;
      background: var(--behind);
    }
    .words .quiet { font-size: .85em; font-weight: 400; }
    .mark {
      position: absolute; top: 2.1rem; left: var(--start); width: calc(var(--span) * var(--column));
      border-top: 2px solid;
    }
    .mark::after {
      content: ""; position: absolute; top: calc(-.35rem - 1px); right: 0; width: .7rem;
      height: .7rem; background: currentColor; clip-path: polygon(0 0, 100% 50%, 0 100%);
    }
    .mark.leftward { scale: -1 1; }
    .mark.reply { border-top-style: dashed; }
    .mark.loop {
      top: 1.8rem; width: 1.8rem; height: .75rem; border-width: 2px 2px 2px 0;
      border-style: solid; border-radius: 0 .4rem .4rem 0;
    }
    .mark.loop::after { inset: auto auto calc(-.35rem - 1px) 0; scale: -1 1; }
    .mark.lost::after {
      clip-path: polygon(15% 0, 50% 35%, 85% 0, 100% 15%, 65% 50%, 100% 85%, 85% 100%, 50% 65%,
        15% 100%, 0 85%, 35% 50%, 0 15%);
      transform: scale(1.3);
    }
    .mark.note::after { right: -.35rem; clip-path: circle(); }

    #details {
      grid-area: details; padding: 1rem; overflow: auto; overflow-wrap: anywhere;
      border-left: 1px solid var(--line);
    }
    h2 { font-size: 1.2rem; }
    h3 { margin: .9rem 0 .2rem; font-size: .8rem; color: var(--quiet); }
    .outcome { margin-top: .3rem; font-weight: 600; color: var(--tone, var(--accent)); }
    pre { font: .85rem/1.45 ui-monospace, monospace; white-space: pre-wrap; }
    pre.payload { padding: .5rem .6rem; border-radius: .45rem; background: var(--card); }
    #details button {
      display: block; width: 100%; margin-bottom: .25rem; text-align: left; color: var(--because);
    }

    @media (max-width: 900px) and (orientation: portrait) {
      body {
        grid-template: "header" auto "diagram" minmax(0, 3fr) "details" minmax(0, 2fr) "nav" auto
          / minmax(0, 1fr);
      }
      #details { border-left: 0; border-top: 1px solid var(--line); }
      nav button { min-height: 44px; }
    }
    """
}
