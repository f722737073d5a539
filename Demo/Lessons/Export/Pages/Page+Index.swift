extension Page {
  /// The front page: the lessons, and how to read, show and practise them.
  init(index course: [Lesson]) throws {
    let title = "Observers, delegates and transaction queues"
    let cards = course.map { lesson -> Markup in
      """
      <li><a href="\(Self.name(of: lesson))"><b>\(lesson.number)</b>
      <h3>\(lesson.title)</h3><p>\(prose: lesson.opening)</p></a></li>

      """
    }
    let body: Markup = """
      <main>
      <section class="opening">
      <h1><small>A course in Swift, with Shopbell</small> \(title)</h1>
      <p>How the parts of an app tell each other things, and how a purchase survives a crash. In \
      each lesson you read a little code, predict what it does, and then step through a real run.</p>
      </section>
      <section>
      <h2>The lessons</h2>
      <ol class="cards">\(cards)</ol>
      </section>
      <div class="guides">\(Self.legend)\(Self.guides)</div>
      </main>
      """
    try self.init(name: Self.indexName, title: title, body: body)
  }

  private static let legend: Markup = """
    <section>
    <h2>Reading a run</h2>
    <p>Time goes downwards, and each event or call has a number. A column is an object, or else \
    the slide's own code, under its file's name. Each step shows the lines behind it.</p>
    <dl class="legend">
    <dt><div class="mark call" role="img" aria-label="A solid arrow"></div></dt>
    <dd>An event or a call arrived. Arrows with one number are one post with several listeners.</dd>
    <dt><div class="mark reply leftward" role="img" aria-label="A dotted arrow"></div></dt>
    <dd>The answer to a question. A question's name ends in a question mark.</dd>
    <dt class="loss"><div class="mark lost" role="img" aria-label="An arrow with a cross"></div></dt>
    <dd>The listener had been freed, so nothing ran.</dd>
    <dt><div class="mark note" role="img" aria-label="A dot"></div></dt>
    <dd>Something happened in one place: nobody heard, there was no delegate, or a value changed.</dd>
    <dt>caused by 3</dt>
    <dd>A handler of event 3 sent this one.</dd>
    <dt><samp>Woof!</samp></dt>
    <dd>What the code printed at that moment.</dd>
    </dl>
    </section>
    """

  private static let guides: Markup = """
    <div>
    <section>
    <h2>Before you begin</h2>
    <p>You should know Swift's classes, closures and protocols, and have seen <code>await</code>. \
    These pages need no network and no compiler. Lessons 1 to 5 stand alone as a class on the two \
    patterns.</p>
    <p>Every exercise has goals, hints and a solution here. To have your answers checked, you need \
    Linux, Swift 6.3 and a checkout of Shopbell. In its folder, run:</p>
    <pre>Scripts/setup
    swift run lessons watch</pre>
    </section>
    <section>
    <h2>On a projector</h2>
    <p>In any lesson, <kbd>P</kbd> starts the slides and <kbd>Esc</kbd> leaves them. \
    <kbd>&rarr;</kbd>, <kbd>Space</kbd> or a clicker goes on, and <kbd>&larr;</kbd> goes back. \
    <kbd>F</kbd> fills the screen.</p>
    <p>A printed lesson has its answers and hints. It has the solution only if you open that first.</p>
    </section>
    </div>
    """
}
