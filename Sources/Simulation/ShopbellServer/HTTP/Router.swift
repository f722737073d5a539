/// A method and a path, and what answers them. In a path, `*` stands for any one part.
struct Route {
  /// A request, and the parts of its path that stand for `*`.
  struct Call {
    let request: HTTPRequest
    let arguments: [String]

    var id: String { arguments[0] }
  }

  fileprivate enum Handler {
    case immediate(@EventLoop (Call) throws -> HTTPResponse)
    case awaiting(@EventLoop (Call) async throws -> HTTPResponse)
  }

  fileprivate let method: HTTPRequest.Method
  fileprivate let path: [String]
  fileprivate let handler: Handler

  /// A route that is answered inside libevent's callback, with no task.
  init(
    _ method: HTTPRequest.Method, _ path: String,
    _ answer: @escaping @EventLoop (Call) throws -> HTTPResponse
  ) {
    self.init(method, path, handler: .immediate(answer))
  }

  /// A route that is answered by a task, which is cancelled if the client goes away.
  init(
    _ method: HTTPRequest.Method, _ path: String,
    awaiting answer: @escaping @EventLoop (Call) async throws -> HTTPResponse
  ) {
    self.init(method, path, handler: .awaiting(answer))
  }

  private init(_ method: HTTPRequest.Method, _ path: String, handler: Handler) {
    self.method = method
    self.path = path.split(separator: "/").map(String.init)
    self.handler = handler
  }

  fileprivate func matches(_ other: [String]) -> Bool {
    path.count == other.count && zip(path, other).allSatisfy { $0 == "*" || $0 == $1 }
  }
}

/// Routes that share one rule of access and one form of error.
@EventLoop
protocol RouteGroup: Sendable {
  /// The first that matches a request answers it.
  var routes: [Route] { get }
  /// What every reply carries.
  var headers: [(name: String, value: String)] { get }

  /// Throws unless the request may pass. It is asked before any route is looked for.
  func admit(_ request: HTTPRequest) throws
  /// The error for a request with no route. `allowed` is the method that its path does take.
  func error(forUnrouted request: HTTPRequest, allowed: HTTPRequest.Method?) -> any Error
  func response(for error: any Error) -> HTTPResponse
  /// Hears of every reply, errors included.
  func didAnswer(_ request: HTTPRequest, with response: HTTPResponse)
}

extension RouteGroup {
  func didAnswer(_ request: HTTPRequest, with response: HTTPResponse) {}

  fileprivate func finish(_ response: HTTPResponse, to request: HTTPRequest) -> HTTPResponse {
    didAnswer(request, with: response)
    return response.adding(headers)
  }
}

/// Finds the route of each request, and has it answered.
@EventLoop
struct Router {
  private typealias Table = (group: any RouteGroup, routes: [Route])

  private let tables: [String: Table]
  private let fallback: Table

  /// - Parameter groups: Each with the first parts of the paths that it takes.
  init(_ groups: [(roots: [String], group: any RouteGroup)], fallback: any RouteGroup) {
    tables = groups.reduce(into: [:]) { tables, entry in
      for root in entry.roots { tables[root] = (entry.group, entry.group.routes) }
    }
    self.fallback = (fallback, fallback.routes)
  }

  func answer(_ request: HTTPRequest) -> HTTPAnswer {
    let path = request.path
    let (group, routes) = path.first.flatMap { tables[$0] } ?? fallback
    do {
      try group.admit(request)
      guard let route = routes.first(where: { $0.method == request.method && $0.matches(path) })
      else {
        throw group.error(forUnrouted: request, allowed: routes.last { $0.matches(path) }?.method)
      }
      let arguments = zip(route.path, path).compactMap { $0 == "*" ? $1 : nil }
      let call = Route.Call(request: request, arguments: arguments)
      switch route.handler {
      case .immediate(let answer): return .now(group.finish(try answer(call), to: request))
      case .awaiting(let answer):
        return .later {
          do {
            return group.finish(try await answer(call), to: request)
          } catch {
            return group.finish(group.response(for: error), to: request)
          }
        }
      }
    } catch {
      return .now(group.finish(group.response(for: error), to: request))
    }
  }
}
