import Foundation

/// The page at `/`. It is one document, and its policy lets it load nothing else.
///
/// No data is written into it here. Its script fetches the store as JSON and adds it as text.
enum Dashboard {
  static func page() -> HTTPResponse {
    let nonce = UUID().uuidString
    let html = """
      <!doctype html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Shopbell</title>
      <link rel="icon" href="data:,">
      <style nonce="\(nonce)">\(style)</style>
      </head>
      <body>
      \(markup)
      <script type="module" nonce="\(nonce)">\(views)\n\(logs)\n\(controls)</script>
      </body>
      </html>
      """
    let policy = [
      "default-src 'none'", "script-src 'nonce-\(nonce)'", "style-src 'nonce-\(nonce)'",
      "connect-src 'self'", "img-src data:", "base-uri 'none'", "form-action 'none'",
      "frame-ancestors 'none'",
    ]
    var response = HTTPResponse.content(Data(html.utf8), type: "text/html; charset=utf-8")
    response.headers += [
      ("Content-Security-Policy", policy.joined(separator: "; ")),
      ("Referrer-Policy", "no-referrer"),
    ]
    return response
  }

  private static let markup: String = """
    <header>
      <div><h1>Shopbell</h1><p id="about" class="quiet"></p></div>
      <div class="clock" role="group" aria-label="Simulated time">
        <time id="now"></time>
        <button data-line="advance 1 hour">+1 hour</button>
        <button data-line="advance 1 day">+1 day</button>
        <button data-line="advance 1 week">+1 week</button>
        <button data-line="advance 1 month">+1 month</button>
        <button data-line="advance 1 year">+1 year</button>
        <button id="next">Next event</button>
      </div>
    </header>
    <p id="status" role="status"></p>
    <section id="faults" class="card row" aria-label="Armed faults" hidden></section>
    <div class="columns">
      <aside>
        <form id="buy" class="card">
          <h2>Buy</h2>
          <label>Customer <input id="buyer" value="alice" required autocomplete="off"></label>
          <label>Product <select id="product"></select></label>
          <label>App account token
            <input id="account-token" placeholder="none" autocomplete="off" spellcheck="false"></label>
          <div class="row spread">
            <button class="primary">Buy</button>
            <button id="new-token" type="button">New token</button>
          </div>
        </form>
        <form id="trigger" class="card">
          <h2>Trigger</h2>
          <label>Notification <select id="type"></select></label>
          <button>Play its history</button>
        </form>
        <form id="run" class="card">
          <h2>Any action</h2>
          <label>Scenario line
            <input id="line" placeholder="webhook duplicate" required autocomplete="off"></label>
          <button>Run</button>
        </form>
        <nav class="card" aria-labelledby="customers-title">
          <h2 id="customers-title">Customers</h2>
          <label>Find
            <input id="search" type="search" placeholder="name, id or token" autocomplete="off"></label>
          <ul id="customers"></ul>
        </nav>
      </aside>
      <main>
        <section id="customer" class="card" hidden></section>
        <section id="calls" class="card"></section>
        <section id="notifications" class="card"></section>
      </main>
    </div>
    """
}
