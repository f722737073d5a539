import Foundation

extension Publisher {
  public func `catch`<Fallback: Publisher>(_ handler: @escaping (Failure) -> Fallback)
    -> AnyPublisher<Output, Fallback.Failure> where Fallback.Output == Output
  {
    AnyPublisher { next in
      next.listen(to: self, value: next.send) { completion in
        guard case .failure(let error) = completion else { return next.finish(.finished) }
        handler(error).start(next)
      }
    }
  }

  public func mapError<E: Error>(_ transform: @escaping (Failure) -> E) -> AnyPublisher<Output, E> {
    self.catch { Fail(error: transform($0)) }
  }

  public func replaceError(with output: Output) -> AnyPublisher<Output, Never> {
    self.catch { _ in Just(output) }
  }

  public func retry(_ retries: Int) -> AnyPublisher<Output, Failure> {
    retries > 0 ? self.catch { _ in retry(retries - 1) } : eraseToAnyPublisher()
  }

  public func tryMap<T>(_ transform: @escaping (Output) throws -> T) -> AnyPublisher<T, any Error> {
    mapError { $0 as any Error }.adding { next in
      { value in
        do { next.send(try transform(value)) } catch { next.finish(.failure(error)) }
      }
    }
  }

  public func tryCompactMap<T>(_ transform: @escaping (Output) throws -> T?)
    -> AnyPublisher<T, any Error>
  {
    tryMap(transform).compactMap { $0 }
  }

  public func decode<Item: Decodable>(type: Item.Type, decoder: JSONDecoder)
    -> AnyPublisher<Item, any Error> where Output == Data
  {
    tryMap { try decoder.decode(type, from: $0) }
  }

  public func setFailureType<E: Error>(to type: E.Type) -> AnyPublisher<Output, E>
  where Failure == Never {
    AnyPublisher { next in next.listen(to: self, value: next.send) { _ in next.finish(.finished) } }
  }
}
