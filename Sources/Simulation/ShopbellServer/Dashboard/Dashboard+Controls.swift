extension Dashboard {
  /// The part of the page's script that talks to the server and answers the user.
  static let controls: String = #"""
    const $ = (id) => document.getElementById(id);
    const token = new URLSearchParams(location.search).get("token");
    let before = "newest", shown = "", latestDraw = 0, isOffline = false;

    async function call(route, query = {}, body) {
      const reply = await fetch(`/shopbell/${route}?${new URLSearchParams(query)}`, {
        method: body === undefined ? "GET" : "POST", body, headers: token ? { Authorization: "Bearer " + token } : {},
      });
      const json = await reply.json();
      if (!reply.ok) throw new Error(json.error.replace(/^line 1: /, ""));
      return json;
    }

    function say(text, isBad = false) {
      $("status").textContent = text;
      $("status").className = isBad ? "bad" : "";
    }

    // Redraws a part, and keeps the focus, the scroll positions and what is unfolded.
    function replace(part, children) {
      const keyed = () => [...part.querySelectorAll("[data-key]")];
      const old = new Map(keyed().map((node) =>
        [node.dataset.key, { open: node.open, top: node.scrollTop, hasFocus: node === document.activeElement }]));
      part.replaceChildren(...children);
      for (const node of keyed()) {
        const { open, top, hasFocus } = old.get(node.dataset.key) ?? {};
        if (open) node.open = true;
        if (top) node.scrollTop = top;
        if (hasFocus) node.focus({ preventScroll: true });
      }
    }

    function drawStore(store) {
      $("now").textContent = when(store.now) + " UTC";
      $("about").textContent = `${store.bundleId} · ${store.environment} · `
        + (store.webhook ? "webhook " + store.webhook : "no webhook (start with --webhook URL)");
      $("next").disabled = !store.nextEvent;
      $("next").title = store.nextEvent ? `Advance to ${when(store.nextEvent)} UTC` : "Nothing is due";
      $("faults").hidden = !store.faults.length;
      replace($("faults"), faultList(store.faults));
      if ($("type").length) return;
      $("type").append(...store.triggers.map((name) => el("option", {}, name)));
      $("product").append(...store.products.map((p) =>
        el("option", { value: p.id }, p.price === undefined ? p.id : `${p.id} · ${amount(p.price)}`)));
    }

    async function draw() {
      const turn = ++latestDraw, name = decodeURIComponent(location.hash.slice(1)), search = $("search").value;
      const store = await call("store");
      const wanted = JSON.stringify([store.revision, store.now, store.apiCallCount, name, search, before]);
      if (wanted === shown) return;
      const [customers, customer, notifications, calls] = await Promise.all([
        call("customers", { search }), name && call("customer", { name }),
        call("notifications", { ...(name && { customer: name }), ...(before !== "newest" && { before }) }),
        call("api-calls"),
      ]);
      if (turn !== latestDraw) return;
      shown = wanted;
      drawStore(store);
      replace($("customers"), customerList(customers, name));
      $("customer").hidden = !customer;
      replace($("customer"), customer ? customerView(customer, store.now) : []);
      replace($("notifications"), notificationList(notifications, Boolean(store.webhook), before === "newest"));
      replace($("calls"), callList(calls));
    }

    async function refresh() {
      try {
        await draw();
        if (isOffline) say("");
        isOffline = false;
      } catch (error) {
        [isOffline, shown] = [true, ""];
        say(error instanceof TypeError ? "The server is not answering." : error.message, true);
      }
    }

    async function run(line) {
      say(line + " …");
      try {
        const { timeline } = await call("run", {}, line), last = timeline.at(-1);
        const more = timeline.length > 1 ? ` (and ${timeline.length - 1} earlier)` : "";
        say(last ? `${last.customer ?? "The store:"} ${last.summary}${more}` : `Done: ${line}`);
        return true;
      } catch (error) {
        say(error.message, true);
        return false;
      } finally {
        refresh();
      }
    }

    // A page that is neither on loopback nor on https has no clipboard.
    async function copy(field) {
      try {
        await navigator.clipboard.writeText(field.value);
        say("The signed payload is copied.");
      } catch {
        field.select();
        say("The signed payload is selected. Copy it with the keyboard.");
      }
    }

    function newToken() {
      const digit = (count) => crypto.getRandomValues(new Uint8Array(1))[0] % count;
      return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (c) => (c === "x" ? digit(16) : 8 + digit(4)).toString(16));
    }

    document.addEventListener("click", ({ target }) => {
      const button = target.closest("button"), data = button?.dataset ?? {};
      if (data.copy) copy(button.nextElementSibling);
      if (data.line) run(data.line);
      if (data.pick) location.hash = data.pick;
      if (data.before) { before = data.before; refresh(); }
    });
    addEventListener("hashchange", () => {
      before = "newest";
      const name = decodeURIComponent(location.hash.slice(1));
      // One customer's token must not end up on another's purchase.
      if (name && name !== $("buyer").value.trim()) [$("buyer").value, $("account-token").value] = [name, ""];
      // The list of customers may be far longer than one customer's details.
      const details = document.querySelector("main");
      if (details.getBoundingClientRect().top < 0) details.scrollIntoView();
      refresh();
    });
    $("search").addEventListener("input", refresh);
    $("buy").addEventListener("submit", async (event) => {
      event.preventDefault();
      const name = $("buyer").value.trim(), account = $("account-token").value.trim();
      const line = `buy ${quote(name)} ${quote($("product").value)}${account && " token=" + quote(account)}`;
      if (await run(line)) location.hash = encodeURIComponent(name);
    });
    $("new-token").addEventListener("click", () => { $("account-token").value = newToken(); });
    $("next").addEventListener("click", () => call("store").then(
      ({ nextEvent }) => nextEvent && run("advance-to " + new Date(nextEvent).toISOString()), refresh));
    $("trigger").addEventListener("submit", async (event) => {
      event.preventDefault();
      try {
        const { customer, lines } = await call("trigger", { type: $("type").value }, "");
        say("Played: " + lines.join("; "));
        location.hash = lines.some((line) => line.includes(customer)) ? encodeURIComponent(customer) : "";
      } catch (error) {
        say(error.message, true);
      }
      refresh();
    });
    $("run").addEventListener("submit", async (event) => {
      event.preventDefault();
      if (await run($("line").value)) $("line").value = "";
    });

    for (;;) {
      await refresh();
      await new Promise((wake) => setTimeout(wake, 700));
    }
    """#
}
