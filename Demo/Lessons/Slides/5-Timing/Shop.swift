import ShopbellEvents

func timingSlide(center: EventCenter) async {
  // A plain Event may cross threads, so it can also be kept or streamed.
  struct Opened: Event {}
  struct Sold: Event {}
  struct SoldOut: Event {}
  struct Price: Event { let cents: Int }

  // A late observer has missed a post. A sticky post waits for it.
  center.post(Opened())
  center.postSticky(Opened())
  let late = center.observe(Opened.self, named: "Latecomer") { _ in
    print("Latecomer: So the shop is open.")
  }

  // A post from inside a handler waits until all have heard the first.
  let stock = center.observe(Sold.self, named: "Stock") { _ in
    center.post(SoldOut())
    print("Stock: I have posted SoldOut.")
  }
  let sold = center.observe(Sold.self, named: "Sign") { _ in
    print("Sign: One sold.")
  }
  let soldOut = center.observe(SoldOut.self, named: "Sign") { _ in
    print("Sign: Sold out.")
  }
  center.post(Sold())

  // A poster never waits for a slow reader. The buffer decides what stays.
  let prices = center.stream(
    of: Price.self, buffering: .newest(2), named: "Reader")
  for cents in [10, 20, 30] { center.post(Price(cents: cents)) }
  for await price in prices.prefix(2) { print("Reader: \(price.cents)") }
  print("Reader: I missed \(prices.droppedCount).")

  for token in [late, stock, sold, soldOut] { token.cancel() }
}
