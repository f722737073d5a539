extension Dashboard {
  /// The part of the page's script that draws what passes between the store and a backend.
  static let logs: String = #"""
    function outcome(n) {
      if (n.isHeld) return ["held back", "warn"];
      const last = n.attempts.at(-1), failure = last && last.result !== "SUCCESS" && last.detail;
      if (n.nextAttempt) return [`${failure ? failure + "; retry" : "due"} ${when(n.nextAttempt)}`, "warn"];
      if (!last) return ["not sent", "quiet"];
      return failure ? ["failed: " + failure, "bad"] : ["delivered", "good"];
    }

    function notificationView(n, canSend) {
      const { position, date, customer, description, attempts, nextAttempt, isHeld, signedPayload, ...payload } = n;
      const [result, tone] = outcome(n), id = n.notificationUUID;
      return el("details", { "data-key": "details " + id },
        el("summary", { "data-key": "summary " + id },
          el("span", { class: "outcome " + tone }, result), el("time", { class: "quiet" }, when(date)),
          el("b", {}, [n.notificationType, n.subtype].filter(Boolean).join(" · ")),
          el("span", {}, `${customer ?? ""} ${description}`)),
        el("div", {},
          el("ul", {}, attempts.map((a) => el("li", { class: a.result === "SUCCESS" ? "good" : "bad" },
            `${when(a.date)}  ${a.result} (${a.detail})`, a.reply && el("pre", { class: "reply" }, a.reply)))),
          el("div", { class: "row" },
            canSend && action("Resend", "resend " + id, "webhook resend id=" + id),
            el("button", { "data-key": "copy " + id, "data-copy": "true" }, "Copy signed payload"),
            el("input", { readonly: "true", value: signedPayload, "aria-label": "Signed payload", "data-key": "signed " + id })),
          el("pre", { tabindex: "0", "data-key": "payload " + id }, JSON.stringify(payload, null, 2))));
    }

    function notificationList({ notifications, hasMore }, canSend, isNewest) {
      const page = (label, before) => el("button", { "data-key": label, "data-before": before }, label);
      return [
        el("h2", {}, "Notifications"),
        !notifications.length && el("p", { class: "quiet" }, "None yet. Buy something, then move the clock."),
        ...notifications.map((n) => notificationView(n, canSend)),
        el("div", { class: "row" }, !isNewest && page("Newest", "newest"),
          hasMore && page("Older", String(notifications.at(-1).position))),
      ].filter(Boolean);
    }

    function callView(c) {
      const line = [
        el("span", { class: "outcome " + (c.error ? "bad" : "good") }, `HTTP ${c.status}${c.error && c.status < 400 ? ", refused" : ""}`),
        el("time", { class: "quiet" }, when(c.date)), el("b", {}, c.method), el("span", {}, c.path),
      ];
      if (!c.body && !c.error) return el("div", { class: "line" }, line);
      return el("details", { "data-key": "call " + c.position },
        el("summary", { "data-key": "call summary " + c.position }, line),
        el("div", {}, c.body && el("pre", {}, c.body), c.error && el("pre", { class: "bad" }, c.error)));
    }

    function callList({ calls, total }) {
      return [
        el("h2", {}, "Server API calls ", el("span", { class: "quiet" }, total > calls.length && `the latest ${calls.length} of ${total}`)),
        calls.length ? el("div", { class: "scroll", "data-key": "calls" }, calls.map(callView))
          : el("p", { class: "quiet" }, "None yet. Point your backend's client at this address."),
      ];
    }

    // The first word of a fault, followed by "normal", withdraws all of its kind.
    function faultList(faults) {
      const kinds = [...new Set(faults.map((line) => line.split(" ")[0]))];
      return [
        el("h2", { class: "warn" }, "Armed faults"),
        ...kinds.map((kind) => el("span", { class: "row fault" },
          el("code", {}, faults.filter((line) => line.startsWith(kind + " ")).join(", ")),
          action(`Withdraw ${kind}`, "withdraw " + kind, kind + " normal"))),
      ];
    }
    """#
}
