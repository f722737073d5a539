/// The lessons, in order.
let course: [Lesson] = [
  Lesson(
    number: 1, title: "Observer",
    opening: "One poster, and many listeners who are strangers to it. First in plain Swift, and "
      + "then with an event center, which lets a listener leave and records who heard what.",
    slides: [
      Slide("1-Observer/Bell.swift") { _ in plainObserverSlide() },
      Slide("1-Observer/Door.swift", observerSlide),
    ],
    moral: "Read the diagram downwards. The same post reached nobody, then two listeners, then "
      + "one. They came and went, and the door's code never changed."),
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
    moral: "An arrow that reaches a closed screen is a leak, and center.observers gives its line. "
      + "\"No delegate\", just after you set one, means that nobody owned it."),
  Lesson(
    number: 5, title: "Timing",
    opening: "Three matters of when: an observer who comes late, a post from inside a handler, and "
      + "a reader who is slower than the poster.",
    slides: [Slide("5-Timing/Shop.swift", timingSlide)],
    moral: "Event 1 is lost, and 2 is delivered late. Stock posts 4 before the sign has heard 3, "
      + "yet the sign hears cause before effect. The arrows that turn back are the three prices, "
      + "reaching the shop's own stream. Its buffer then drops the oldest."),
  Lesson(
    number: 6, title: "The transaction queue",
    opening: "An event that is missed is gone, which will not do for money. A store keeps each "
      + "purchase, and delivers it at every launch, until the app says that it has it.",
    slides: [Slide("6-Queue/Launches.swift", queueSlide)],
    moral: "She paid once, and the purchase was delivered twice. Only finish removed it. So save "
      + "first and finish last, and expect to meet a purchase that you have seen before."),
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
    moral: "The gallery asked its delegate the same question twice. Inside the second, a whole "
      + "purchase went by as events, and neither gallery nor coordinator had to know."),
]
