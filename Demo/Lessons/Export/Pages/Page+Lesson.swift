extension Page {
  /// Runs a lesson's slides, and makes its page. Each section is also a projector's screen.
  @MainActor init(_ lesson: Lesson, in course: [Lesson]) async throws {
    var slides: [Markup] = []
    for slide in lesson.slides {
      slides.append(try SlideView(slide: slide, recording: await Recording(of: slide)).markup)
    }
    let ideas = lesson.ideas.map { idea -> Markup in
      "<li><h3>\(idea.heading)</h3><p>\(prose: idea.text)</p></li>\n"
    }
    func link(to number: Int, rel: String, _ words: String) -> Markup {
      guard let other = course.first(where: { $0.number == number }) else { return "" }
      return """
        <a rel="\(rel)" href="\(Self.name(of: other))"><small>\(words)</small> \(other.title)</a>
        """
    }
    let body: Markup = """
      <header>
      <a href="\(Self.indexName)">&larr; All lessons</a>
      <button id="present" title="Or press P">Show as slides</button>
      </header>
      <main>
      <section class="screen opening" tabindex="-1">
      <h1><small>Lesson \(lesson.number) of \(course.count)</small> \(lesson.title)</h1>
      <p>\(prose: lesson.opening)</p>
      </section>
      \(Self.glossary(of: lesson.terms))
      <section class="screen ideas" tabindex="-1">
      <h2>The ideas</h2>
      <ol>\(ideas)</ol>
      \(StructureView(structure: lesson.structure).markup)
      </section>
      \(slides)
      <section class="screen moral" tabindex="-1">
      <h2>What to take away</h2>
      <p>\(prose: lesson.moral)</p>
      </section>
      \(try ExerciseView(lesson: lesson).markup)
      </main>
      <nav class="neighbours" aria-label="Lessons">
      \(link(to: lesson.number - 1, rel: "prev", "Previous"))
      \(link(to: lesson.number + 1, rel: "next", "Next"))
      </nav>
      <nav id="remote" aria-label="Slides">
      <span>\(lesson.number). \(lesson.title)</span>
      <progress id="progress" aria-label="Progress"></progress>
      <button id="back" aria-label="Back">&larr;</button>
      <button id="next" aria-label="Next">&rarr;</button>
      <button id="leave" title="Or press Escape">Leave</button>
      </nav>
      """
    try self.init(
      name: Self.name(of: lesson), title: "Lesson \(lesson.number): \(lesson.title)", body: body,
      script: CourseFile("Export/Assets/lesson.js"))
  }

  private static func glossary(of terms: [Term]) -> Markup {
    guard !terms.isEmpty else { return "" }
    let rows = terms.map { "<dt>\(prose: $0.word)</dt><dd>\(prose: $0.meaning)</dd>\n" as Markup }
    return """
      <section class="screen terms" tabindex="-1">
      <h2>New words</h2>
      <dl>\(rows)</dl>
      </section>
      """
  }
}
