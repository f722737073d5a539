import CommandLineKit
import Foundation
import WallpaperArt

/// Where the pixels of one variant come from.
protocol Picture: Sendable {
  /// Equal for equal pictures, so that it can key a cache.
  var identity: String { get }
  var blurHash: BlurHash? { get }
  var colorNames: [ColorName] { get }
  func preview(_ size: PixelSize) async throws -> Bitmap
  /// The contents of a PNG file. With no size, the picture chooses.
  func png(_ size: PixelSize?, progress: @escaping @Sendable (Double) -> Void) async throws -> Data
}

/// A picture that a generator paints at whatever size is asked for.
struct PaintedPicture: Picture {
  let identity: String
  let artwork: Artwork

  var blurHash: BlurHash? { BlurHash(of: artwork.render(PixelSize(width: 8, height: 6))) }
  var colorNames: [ColorName] { artwork.colorNames }

  func preview(_ size: PixelSize) async throws -> Bitmap {
    try await onWorkerThread { artwork.render(size) }
  }

  func png(_ size: PixelSize?, progress: @escaping @Sendable (Double) -> Void) async throws -> Data
  {
    try await onWorkerThread {
      try PNG.encode(artwork.render(size ?? .desktop, progress: progress))
    }
  }
}

/// A PNG file that a published catalog names.
struct PublishedPicture: Picture {
  static let sizeLimit: Int = 100_000_000
  /// A thumbnail that is enlarged past this looks blurred.
  private static let longestSideFromThumbnail: Int = 800

  let entry: CatalogDocument.Variant
  let location: CatalogLocation

  var identity: String { "file:" + entry.image }
  var blurHash: BlurHash? { entry.blurHash.flatMap { BlurHash($0) } }

  /// Those that `publish` saw in the pixels, or else those of the BlurHash.
  var colorNames: [ColorName] {
    entry.colors?.compactMap { ColorName(rawValue: $0.lowercased()) }
      ?? blurHash.map { ColorName.all(in: $0.bitmap(PixelSize(width: 6, height: 4))) } ?? []
  }

  func fingerprint() async throws -> Fingerprint {
    let bitmap = try await load(entry.image).bitmap
    return try await onWorkerThread { Fingerprint(of: bitmap) }
  }

  func preview(_ size: PixelSize) async throws -> Bitmap {
    let isSmall = max(size.width, size.height) <= Self.longestSideFromThumbnail
    let bitmap = try await load(isSmall ? entry.thumbnail ?? entry.image : entry.image).bitmap
    return try await onWorkerThread { bitmap.filling(size) }
  }

  func png(_ size: PixelSize?, progress: @escaping @Sendable (Double) -> Void) async throws -> Data
  {
    let (data, bitmap) = try await load(entry.image)
    progress(1)
    guard let size else { return data }
    return try await onWorkerThread { try PNG.encode(bitmap.filling(size)) }
  }

  private func load(_ path: String) async throws -> (data: Data, bitmap: Bitmap) {
    try await location.read(path, limit: Self.sizeLimit) { data in
      do {
        return (data, try PNG.decode(data))
      } catch {
        throw CommandError("is not a usable PNG (\(error))")
      }
    }.value
  }
}

/// Runs long work on a thread of its own, which leaves Swift's few threads free for purchases.
func onWorkerThread<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws
  -> Value
{
  try await withCheckedThrowingContinuation { continuation in
    // On Linux, work on the default global queue would hold the very threads that tasks run on.
    DispatchQueue(label: "worker", qos: .utility).async {
      continuation.resume(with: Result(catching: work))
    }
  }
}
