import CommandLineKit
import Foundation
import WallpaperArt

extension Operand {
  static let wallpaper: Operand = .required("ID", "A wallpaper's id or title")
}

extension Option {
  static let variant: Option = .value("variant", "NAME", "A variant's name or number")
  static let size: Option = .value("size", "SIZE", "phone, desktop, 4k or WIDTHxHEIGHT")
}

extension Command {
  static let save: Command = .inShop(
    "save", "Write a wallpaper as a PNG.", operands: [.wallpaper],
    options: [
      .value("out", "FILE", "A file, a folder, or - for standard output (default: this folder)"),
      .size, .variant, .flag("force", "Replace FILE if it exists"),
    ],
    examples: ["wallpapers save last-light --size 4k --out last-light.png"],
    details: "The default size is desktop, 1920x1080. A size has \(PixelSize.limits)."
  ) { shop, call in
    let (wallpaper, variant) = try await call.chosenVariant(in: shop)
    let (size, out) = (try call.chosenSize(), call.value("out") ?? ".")
    guard out != "-" else {
      guard !call.output.isTerminal else { throw UsageError("--out - needs a pipe or a file") }
      return call.output.write(bytes: try await shop.png(of: wallpaper, variant, size: size))
    }
    let url = URL(filePath: out).absoluteURL
    let destination: Destination =
      url.isFolder || out.hasSuffix("/") ? .folder(url) : .file(url, replacing: call.has("force"))
    call.say("Saved \(try await shop.save(wallpaper, variant, size: size, to: destination).path)")
  }

  static let set: Command = .inShop(
    "set", "Put a wallpaper on the desktop.", operands: [.wallpaper], options: [.size, .variant]
  ) { shop, call in
    let (wallpaper, variant) = try await call.chosenVariant(in: shop)
    call.say(try await shop.setDesktop(to: wallpaper, variant, size: call.chosenSize()))
  }

  static let saved: Command = .inShop(
    "saved", "List the files that were saved, or delete some.",
    options: [.value("delete", "FILE", "Delete a saved file", repeatable: true), .json]
  ) { shop, call in
    let doomed = Set(call.values("delete").map { URL(filePath: $0).standardizedFileURL.path })
    if let stranger = doomed.subtracting(shop.preferences.savedFiles.map(\.path)).first {
      throw CommandError("\(stranger): is not one of the saved files")
    }
    if !doomed.isEmpty { try shop.preferences.deleteSavedFiles(at: doomed) }
    let files = shop.preferences.savedFiles
    guard !call.has("json") else { return try call.output.json(files) }
    call.output.table(
      Table(
        header: ["ID", "SIZE", "FILE"], rows: files.map { [$0.id, $0.sizeText, $0.path] },
        rightAligned: [1]))
  }

  static let publish: Command = Command(
    name: "publish", summary: "Turn a folder of PNGs into a catalog for --catalog.",
    operands: [.required("DIR", "The folder. It gains catalog.json and thumbnails")],
    options: [.flag("paid", "Put the pictures that are new to the catalog behind the paywall")],
    details: "A subfolder is a collection, and name@variant.png is a variant of name.png."
  ) { call in
    let folder = URL(filePath: call.operand("DIR"), directoryHint: .isDirectory).absoluteURL
    let document = try Publisher(folder: folder, isPaid: call.has("paid")).publish(
      progress: { call.errors.showProgress("Making thumbnails: \(Int($0 * 100))%") },
      skipped: { message in
        call.errors.clearProgress()
        call.warn(message)
      })
    let target = folder.appending(path: CatalogDocument.name).path
    call.say("Published \(counted(document.wallpapers.count, "wallpaper")) in \(target)")
    return .done
  }
}

extension Invocation {
  @MainActor
  func chosenVariant(in shop: Shop) async throws -> (Wallpaper, Wallpaper.Variant) {
    let wallpaper = try await shop.catalogLoader.load().wallpaper(operand("ID"))
    let names = wallpaper.variants.map(\.name).joined(separator: ", ")
    let variant = try value("variant", expecting: "a number or one of \(names)") { word in
      wallpaper.variants.enumerated().first { "\($0 + 1)" == word || $1.name.slug == word.slug }?
        .element
    }
    return (wallpaper, variant ?? wallpaper.variants[0])
  }

  func chosenSize() throws(UsageError) -> PixelSize? {
    try value("size", expecting: "phone, desktop, 4k or WIDTHxHEIGHT with \(PixelSize.limits)") {
      PixelSize($0)
    }
  }
}
