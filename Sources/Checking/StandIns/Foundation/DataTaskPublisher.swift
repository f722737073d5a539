import Foundation
import StandInCombine

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

extension URLSession {
  /// The reply to a request, which is sent anew for each subscriber.
  public struct DataTaskPublisher: Publisher, Sendable {
    public typealias Output = (data: Data, response: URLResponse)

    public let request: URLRequest
    public let session: URLSession

    public func start(_ downstream: Downstream<Output, URLError>) {
      let task = session.dataTask(with: request) { data, response, error in
        guard let response, error == nil else {
          return downstream.finish(.failure(error as? URLError ?? URLError(.unknown)))
        }
        downstream.send((data ?? Data(), response))
        downstream.finish(.finished)
      }
      downstream.whenEnded { task.cancel() }
      task.resume()
    }
  }

  public func dataTaskPublisher(for request: URLRequest) -> DataTaskPublisher {
    DataTaskPublisher(request: request, session: self)
  }

  public func dataTaskPublisher(for url: URL) -> DataTaskPublisher {
    dataTaskPublisher(for: URLRequest(url: url))
  }
}
