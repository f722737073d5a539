/// The lessons, in order.
let course: [Lesson] = [
  Lesson(
    number: 1, title: "Observer",
    opening: "One poster, and many listeners who are strangers to it. First in plain Swift, and "
      + "then with an event center, which lets a listener leave and records who heard what. "
      + "From here on, each slide is handed a new EventCenter(), called center.",
    slides: [
      Slide("1-Observer/Bell.swift") { _ in plainObserverSlide() },
      Slide("1-Observer/Door.swift", observerSlide),
    ],
    moral: "Read the diagram downwards. The door's first post reached nobody, its second two "
      + "listeners, and its third one. They came and went, and the door's code never changed."),
  Lesson(
    number: 2, title: "Delegate",
    opening: "One helper, who answers. A downloader knows how to retry, but not whether it should. "
      + "It leaves that decision to somebody else.",
    slides: [Slide("2-Delegate/Downloader.swift", delegateSlide)],
    moral: "The dotted arrows are new: answers come back, and change what the downloader does "
      + "next. That is why there is one delegate. Two might disagree."),
  Lesson(
    number: 3, title: "Choosing",
    opening: "The same feature, built with a delegate and then with an event.",
    slides: [Slide("3-Choosing/Picker.swift", choosingSlide)],
    moral: "Does the sender need an answer? Then use a delegate. Could a second party ever care? "
      + "Then use an event. If both, ask first and announce afterwards. A picked color is "
      + "news, so here the event wins."),
  Lesson(
    number: 4, title: "Lifetimes",
    opening: "Two bugs that neither crash nor warn: an observer that lives too long, and a "
      + "delegate that dies too soon.",
    slides: [Slide("4-Lifetimes/Player.swift", lifetimesSlide)],
    moral: "Both screens are closed. The arrow that ends in x found its screen freed, as it "
      + "should be. The one that arrives is the leak, and center.observers gives its line. "
      + "\"No delegate\", just after you set one, means that nobody owned it."),
  Lesson(
    number: 5, title: "Timing",
    opening: "Three matters of when: an observer who comes late, a post from inside a handler, and "
      + "a reader who is slower than the poster.",
    slides: [Slide("5-Timing/Shop.swift", timingSlide)],
    moral: "Nobody hears 1 or 2 at first, but 2 is sticky, and reaches the latecomer. Stock posts "
      + "4 before the sign has heard 3, yet the sign hears cause before effect. All three prices "
      + "reach the reader's buffer, which holds two, and so drops the oldest."),
  Lesson(
    number: 6, title: "The transaction queue",
    opening: "An event that is missed is gone, which will not do for money. A store keeps each "
      + "purchase, and delivers it at every launch, until the app says that it has it.",
    slides: [Slide("6-Queue/Launches.swift", queueSlide)],
    moral: "She paid once, and the purchase was delivered twice: 2 and 3. Only finish, in 4, "
      + "removed it. So save first and finish last, and expect to meet a purchase that you have "
      + "seen before."),
  Lesson(
    number: 7, title: "Trust",
    opening: "A transaction reaches you through a customer's hands. Change one byte of it, and see "
      + "who notices.",
    slides: [Slide("7-Trust/Network.swift", trustSlide)],
    moral: "Three arrive, all readable, and one reaches the wallet. The edit broke the signature. "
      + "The forger's signature is sound, but leads to a root that the app does not trust."),
  Lesson(
    number: 8, title: "Putting it together",
    opening: "A coordinator decides what comes next. What it depends on is behind a protocol, so "
      + "the same code runs against a fake and against a store.",
    slides: [Slide("8-Coordinator/Gallery.swift", coordinatorSlide)],
    moral: "At launch, 1 announces what Alice owns: nothing yet. The gallery then asks the same "
      + "question twice. Between 3 and its answer, a whole purchase goes by as events, and neither "
      + "gallery nor coordinator has to know."),
]
