/// One web page. It carries its style and script, so it also works when sent on its own.
struct Page {
  static let indexName: String = "index.html"
  /// How each page begins, by which a later export knows it.
  static let opening: String = """
    <!doctype html>
    <!-- Written by "lessons export", which will replace this file while it has this line. -->

    """

  private static let policy: String =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"

  let name: String
  let text: String

  static func name(of lesson: Lesson) -> String { "lesson-\(lesson.number).html" }

  init(name: String, title: String, body: Markup, script: CourseFile? = nil) throws {
    let style = try ["page", "run", "slides"].map {
      try CourseFile("Export/Assets/\($0).css").text()
    }
    self.name = name
    text = """
      \(Self.opening)<html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="\(Self.policy)">
      \(("<title>\(title)</title>" as Markup).html)
      <link rel="icon" href="data:,">
      <style>
      \(style.joined(separator: "\n"))</style>
      </head>
      <body>
      \(body.html)
      \(try script.map { "<script type=\"module\">\n\(try $0.text())</script>" } ?? "")
      </body>
      </html>

      """
  }
}
