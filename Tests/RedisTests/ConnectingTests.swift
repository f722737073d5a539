import Foundation
import ShopbellEvents
import ShopbellRedis
import Testing

struct ConnectingTests {
  static let hasIPv6: Bool =
    (try? String(contentsOfFile: "/proc/net/if_inet6", encoding: .utf8))?.contains(" lo") == true

  @Test func passwordsUsersDatabasesAndSocketsWork() async throws {
    let redis = try await RedisServer()
    try await redis.cli("ACL", "SETUSER", "admin", "on", ">admin", "+@all", "~*")
    // The permissions that the manual lists.
    try await redis.cli(
      "ACL", "SETUSER", "shop@1", "on", ">p@ss/%é:#", "~favorited*", "+@stream",
      "+eval", "+exists", "+@transaction", "+get", "+set", "+ping", "+select")
    try await redis.cli("CONFIG", "SET", "requirepass", "s3cret")
    let (user, host) = ("shop%401:p%40ss%2F%25%C3%A9:%23", "127.0.0.1:\(redis.port)")
    let urls = [
      "redis://\(user)@\(host)/3", "redis://:s3cret@\(host)?db=3", "REDIS://s3cret@\(host)/3",
      "unix://\(user)@\(redis.socketPath)?db=3",
    ]
    let (worker, handled) = (try await Instance(urls[0]), Inbox<Int>())
    try await worker.work { id, _ in handled.append(id) }
    for (id, url) in urls.enumerated() { try await Instance(url).send([id]) }

    #expect(try await worker.heard.wait(count: 4) == [0, 1, 2, 3])
    #expect(try await handled.wait(count: 4) == [0, 1, 2, 3])
    #expect(worker.problems.items == [])
    let length = try await redis.cli(
      "--user", "admin", "--pass", "admin", "-n", "3", "XLEN", "favorited")
    #expect(length == ["4"])
  }

  @Test(.enabled(if: hasIPv6)) func anIPv6AddressWorks() async throws {
    let redis = try await RedisServer("--bind", "::1")
    try await Instance("redis://[::1]:\(redis.port)").send([1])
    #expect(try await redis.cli("XLEN", "favorited") == ["1"])
  }

  @Test func aFirstConnectionThatFailsSaysWhyAndHidesThePassword() async throws {
    let redis = try await RedisServer("--requirepass", "right")
    // This one answers AUTH by quoting its arguments.
    let quoting = try await RedisServer("--rename-command", "AUTH", "")
    let cases: [(String, RedisError.Code, String)] = [
      (redis.url, .accessDenied, "NOAUTH"),
      ("\(redis.url)/1?db=2", .invalidArgument, "database twice"),
      ("redis://:s3cret@127.0.0.1:\(redis.port)", .accessDenied, "WRONGPASS"),
      ("redis://:right@127.0.0.1:\(redis.port)/99", .refused, "database 99: ERR DB index"),
      ("redis://:s3cret@127.0.0.1:\(quoting.port)", .refused, "unknown command"),
      ("unix://:s3cret@\(redis.socketPath).gone", .unreachable, "No such file"),
    ]
    for (url, code, words) in cases {
      let error = try await failure { _ = try await Instance(url) }
      #expect(error.code == code && error.description.contains(words), "\(error)")
      #expect(!dumped(error).contains("s3cret"))
    }
    for server in [redis, quoting] { try await server.kill() }
  }

  @Test func aChangedPasswordIsReportedAndShowsNowhere() async throws {
    let redis = try await RedisServer()
    try await redis.cli("ACL", "SETUSER", "shop", "on", ">s3cret", "+@all", "~*")
    let instance = try await Instance("redis://shop:s3cret@127.0.0.1:\(redis.port)")
    let trace = EventTrace()
    instance.center.trace = trace
    try await redis.atomically("ACL SETUSER shop <s3cret >other", "CLIENT KILL USER shop")
    instance.post([1])
    try await instance.problem(.accessDenied)
    try await redis.cli("ACL", "SETUSER", "shop", ">s3cret")
    try await instance.send([2])
    #expect(try await redis.cli("XLEN", "favorited") == ["2"])

    await instance.bridge.close()
    #expect(!dumped((instance.bridge, instance.problems.items, trace.entries)).contains("s3cret"))
  }

  @Test(arguments: [
    ("rediss://:s3cret@127.0.0.1:0", "TLS"),
    ("http://:s3cret@127.0.0.1:0", "must begin with"),
    ("s3cret", "must begin with"),
    ("", "must begin with"),
    ("127.0.0.1:0", "must begin with"),
    ("unix://:s3cret@/nowhere/redis.sock\n", "line break"),
    ("redis://:s3cret@", "no host"),
    ("redis://:s3cret@127.0.0.1:0", "port"),
    ("redis://:s3cret@127.0.0.1:99999999999999999999", "port"),
    ("redis://:s3cret%@127.0.0.1:0", "malformed"),
    ("redis://:s3cret#@127.0.0.1:0", "malformed"),
    ("redis://s3cret:0/x@127.0.0.1:0", "malformed"),
    ("redis://127.0.0.1:0?password=s3cret", "query"),
    ("unix://s3cret/redis.sock", "absolute path"),
    ("unix:///nowhere/redis.sock?db=s3cret", "database"),
    ("unix://:s3cret%FF@/nowhere/redis.sock", "UTF-8"),
    ("unix:///nowhere/redis.sock%00s3cret", "zero byte"),
    ("unix:///nowhere/" + String(repeating: "s3cret", count: 20), "103 bytes"),
  ])
  func aBadURLIsRefusedWithoutBeingQuoted(url: String, words: String) async throws {
    let error = try await failure { _ = try await Instance(url) }
    #expect(error.code == .invalidArgument && error.description.contains(words), "\(error)")
    #expect(!dumped(error).contains("s3cret"))
  }

  @Test func badOptionsAreRefused() async throws {
    let url = "unix:///nowhere/redis.sock"
    let count = try await failure { _ = try await Instance(url) { $0.maximumAttempts = 0 } }
    #expect(count.description == "maximumAttempts must be at least 1, and is 0")
    let time = try await failure { _ = try await Instance(url) { $0.lease = .zero } }
    #expect(time.description.hasPrefix("lease must be from 10 ms to a day"))
  }

  @Test func aKeyOfAnotherTypeIsRefusedAtOnce() async throws {
    let redis = try await RedisServer()
    try await redis.cli("SET", "favorited", "text")
    let instance = try await Instance(redis.url, shares: false)
    let errors = [
      try await failure { try await instance.bridge.share(Favorited.self, as: "favorited") },
      try await failure { try await instance.work { _, _ in } },
    ]
    let refusal = try await redis.cli("XLEN", "favorited")[0]
    #expect(errors.map(\.description) == ["favorited: \(refusal)", "favorited: \(refusal)"])
    try await redis.kill()
  }

  private func dumped(_ value: Any) -> String {
    var text = ""
    dump(value, to: &text)
    return text
  }
}
