extension Dashboard {
  /// The part of the page's script that draws customers and their purchases.
  static let views: String = #"""
    // Children that are strings become text nodes, so a name can never become markup.
    function el(tag, attributes, ...children) {
      const node = document.createElement(tag);
      for (const [name, value] of Object.entries(attributes)) if (value) node.setAttribute(name, value);
      node.append(...children.flat().filter(Boolean));
      return node;
    }
    const when = (ms) => new Date(ms).toISOString().slice(0, 19).replace("T", " ");
    const day = (ms) => when(ms).slice(0, 10);
    const amount = (thousandths) => (thousandths / 1000).toFixed(thousandths % 10 ? 3 : 2);
    const quote = (word) => '"' + word.replace(/["“”\\]/g, "\\$&") + '"';
    const action = (label, key, line) => el("button", { "data-key": key, "data-line": line }, label);
    const states = {
      1: ["active", "good"], 2: ["expired", "quiet"], 3: ["in billing retry", "bad"],
      4: ["in grace", "warn"], 5: ["revoked", "bad"],
    };

    function customerList({ customers, total }, selected) {
      const item = (name, title, detail) => el("li", {}, el("button",
        { "data-key": "pick " + name, "data-pick": "#" + encodeURIComponent(name),
          "aria-current": name === selected && "true" },
        el("b", {}, title), el("span", { class: "quiet" }, detail)));
      return [
        item("", "Everyone", total > customers.length ? `the newest ${customers.length} of ${total}` : `${total} listed`),
        ...customers.map((c) => item(c.name, c.name, c.access.join(", ") || "no access")),
      ];
    }

    function timeline(periods, graces, now) {
      // A renewal that is paid in grace is dated back to the day on which grace began.
      const paidFrom = (t) => graces.find((g) => g.start <= t.purchaseDate && t.purchaseDate < g.end)?.end ?? t.purchaseDate;
      const spans = periods.map((t, i) => ({
        from: paidFrom(t), label: t.productId,
        to: Math.min(t.expiresDate, periods[i + 1]?.purchaseDate ?? Infinity),
        kind: t.revocationDate ? "bad" : t.offerType ? "offer" : "good",
        note: t.revocationDate ? "revoked" : t.offerType ? "offer" : "paid",
      }));
      spans.push(...graces.filter((g) => g.end > g.start).map((g) => ({ from: g.start, to: g.end, label: "grace", kind: "warn", note: "grace" })));
      spans.sort((first, second) => first.from - second.from);
      const start = spans[0].from, end = Math.max(now, spans.at(-1).to, start + 1);
      const share = (length) => (100 * length / (end - start)) + "%";
      const bars = spans.map((s) => {
        const title = `${s.label}${s.note === s.label ? "" : ` (${s.note})`}, ${day(s.from)} to ${day(s.to)}`;
        const bar = el("div", { class: "period " + s.kind, title, role: "img", "aria-label": title }, el("span", {}, s.label));
        Object.assign(bar.style, { left: share(s.from - start), width: share(s.to - s.from) });
        return bar;
      });
      const today = el("div", { class: "today", title: "Now" });
      today.style.left = share(now - start);
      const legend = [...new Map(spans.map((s) => [s.note, s.kind]))]
        .map(([note, kind]) => el("span", { class: kind }, `■ ${note}  `));
      return [
        el("div", { class: "track" }, bars, today),
        el("div", { class: "row spread quiet" }, el("time", {}, day(start)), el("span", {}, legend, "| now"), el("time", {}, day(end))),
      ];
    }

    function subscription(customer, renewal, now) {
      const id = renewal.originalTransactionId, status = customer.statuses[id];
      const periods = customer.transactions.filter((t) => t.originalTransactionId === id);
      const [state, tone] = states[status], verb = renewal.autoRenewStatus ? "cancel" : "resume";
      const next = status !== 1 ? "" : renewal.autoRenewStatus
        ? `renews as ${renewal.autoRenewProductId} on ${day(renewal.renewalDate)}` : `ends on ${day(renewal.renewalDate)}`;
      const isOwnAndLive = status !== 2 && status !== 5 && periods[0].inAppOwnershipType === "PURCHASED";
      return [
        el("div", { class: "row spread" },
          el("h3", {}, renewal.productId + " ", el("span", { class: tone }, state + " "), el("span", { class: "quiet" }, next)),
          isOwnAndLive && action(`Turn auto-renew ${verb === "cancel" ? "off" : "on"}`, "renew " + id,
            `${verb} ${quote(customer.name)} ${quote(renewal.productId)}`)),
        ...timeline(periods, customer.gracePeriods.filter((g) => g.originalTransactionId === id), now),
      ];
    }

    function transactionRow(customer, t) {
      const id = t.transactionId, isShared = t.inAppOwnershipType !== "PURCHASED";
      const notes = [
        t.revocationDate && "revoked " + day(t.revocationDate), t.isUpgraded && "upgraded", isShared && "shared",
        customer.unfinishedIds.includes(id) && "unfinished", customer.refundRequestIds.includes(id) && "refund asked",
      ];
      const [label, verb] = t.revocationDate ? ["Reverse refund", "reverse-refund"] : ["Refund", "refund"];
      return el("tr", {}, [
        when(t.purchaseDate), t.productId + (t.quantity > 1 ? " × " + t.quantity : ""), `${amount(t.price)} ${t.currency}`,
        id, customer.orderIds[id], notes.filter(Boolean).join(", "),
        !isShared && action(label, "refund " + id, `${verb} ${quote(customer.name)} ${quote(t.productId)} id=${id}`),
      ].map((cell) => el("td", {}, cell)));
    }

    function customerView(customer, now) {
      const [label, verb] = customer.isBillingFailing ? ["Fix billing", "fix-billing"] : ["Fail billing", "fail-billing"];
      const titles = ["Bought (UTC)", "Product", "Price", "Transaction", "Order", "Notes", "Action"];
      const tokens = [...new Set(customer.transactions.map((t) => t.appAccountToken).filter(Boolean))];
      return [
        el("div", { class: "row spread" }, el("h2", {}, customer.name), action(label, "billing", `${verb} ${quote(customer.name)}`)),
        el("p", { class: "quiet" }, `${customer.storefront} · access: ${customer.access.join(", ") || "none"}`,
          tokens.length > 0 && ` · token: ${tokens.join(", ")}`,
          customer.isBillingFailing && el("b", { class: "bad" }, " · the card is failing")),
        ...customer.renewalInfos.flatMap((renewal) => subscription(customer, renewal, now)),
        el("h3", {}, "Transactions"),
        el("div", { class: "scroll", "data-key": "transactions" }, el("table", {},
          el("thead", {}, el("tr", {}, titles.map((title) => el("th", { scope: "col" }, title)))),
          el("tbody", {}, customer.transactions.toReversed().map((t) => transactionRow(customer, t))))),
      ];
    }
    """#
}
