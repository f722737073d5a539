import StandInCombine
import StandInFoundation
import Testing

struct DataTaskPublisherTests {
  @Test func aReplyIsPublishedOnce() async throws {
    let url = try #require(URL(string: "data:application/json,%5B1,2%5D"))
    let replies = URLSession.shared.dataTaskPublisher(for: url).map(\.data)
      .decode(type: [Int].self, decoder: JSONDecoder())
    #expect(try await replies.values.reduce(into: []) { $0.append($1) } == [[1, 2]])
  }

  @Test func aFailureIsAURLError() async throws {
    let url = try #require(URL(string: "unknown:receipt"))
    await #expect(throws: URLError.self) {
      for try await _ in URLSession.shared.dataTaskPublisher(for: url).values {}
    }
  }
}
