import ShopbellEvents

struct Offline: Error {}

extension EventStream {
  /// The elements up to the end of the stream.
  func all() async -> [Element] { await reduce(into: []) { $0.append($1) } }
}

extension EventCenter {
  func ping(_ values: Int...) { for value in values { post(Ping(value: value)) } }

  var pings: Pipeline<Int> { events(of: Ping.self).map(\.value) }
}
