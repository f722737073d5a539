import CPNG
import Foundation

/// Reads and writes PNG through libpng's simplified API, which reports errors without `longjmp`.
package enum PNG {
  package struct Failure: Error, CustomStringConvertible {
    package let description: String
  }

  /// `PNG_FORMAT_RGB`, a macro that Swift cannot import.
  private static let rgbFormat: UInt32 = UInt32(PNG_FORMAT_FLAG_COLOR)
  private static let signature: [UInt8] = [0x89] + "PNG".utf8

  package static func encode(_ bitmap: Bitmap) throws(Failure) -> Data {
    var image = png_image()
    image.version = UInt32(PNG_IMAGE_VERSION)
    image.width = UInt32(bitmap.size.width)
    image.height = UInt32(bitmap.size.height)
    image.format = rgbFormat
    // Room for pixels that do not compress at all, with a filter byte a row and the chunk headers.
    var length = bitmap.bytes.count + bitmap.bytes.count / 4 + bitmap.size.height * 2 + 1024
    var data = Data(count: length)
    let succeeded = data.withUnsafeMutableBytes {
      png_image_write_to_memory(&image, $0.baseAddress, &length, 0, bitmap.bytes, 0, nil)
    }
    guard succeeded != 0 else { throw failure(of: image) }
    return data.prefix(length)
  }

  /// Reads any kind of PNG. Transparent parts are laid over black.
  package static func decode(_ data: Data) throws -> Bitmap {
    try data.withUnsafeBytes { input in
      guard !input.isEmpty else { throw Failure(description: "the file is empty") }
      guard input.starts(with: signature) else {
        throw Failure(description: "it has no PNG signature")
      }
      var image = png_image()
      image.version = UInt32(PNG_IMAGE_VERSION)
      // libpng keeps the image's address between calls, so it must not move.
      return try withUnsafeMutablePointer(to: &image) { image in
        defer { png_image_free(image) }
        guard png_image_begin_read_from_memory(image, input.baseAddress, input.count) != 0 else {
          throw failure(of: image.pointee)
        }
        let size = PixelSize(width: Int(image.pointee.width), height: Int(image.pointee.height))
        guard size.isWithinLimits else {
          throw Failure(description: "it is \(size), and the limit is \(PixelSize.limits)")
        }
        image.pointee.format = rgbFormat
        // Editors save 16-bit files in sRGB too, where libpng would assume linear light.
        image.pointee.flags |= UInt32(PNG_IMAGE_FLAG_16BIT_sRGB)
        var bytes = [UInt8](repeating: 0, count: size.area * 3)
        guard png_image_finish_read(image, nil, &bytes, 0, nil) != 0 else {
          throw failure(of: image.pointee)
        }
        return Bitmap(size: size, bytes: bytes)
      }
    }
  }

  private static func failure(of image: png_image) -> Failure {
    withUnsafeBytes(of: image.message) { message in
      Failure(description: String(decoding: message.prefix { $0 != 0 }, as: UTF8.self))
    }
  }
}
