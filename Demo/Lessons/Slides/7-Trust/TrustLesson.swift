let trustLesson: Lesson = Lesson(
  number: 7, title: "Trust",
  opening: """
    A transaction reaches you through a customer's hands. Edit it, forge it or send it twice, \
    and see who notices.
    """,
  terms: [
    Term(
      "signature, JWS",
      """
      A signature proves who wrote some data. A JWS is data and its signature as one piece of \
      text.
      """),
    Term(
      "payload",
      """
      The data that was signed. A transaction's has its `transactionId`, `productId` and \
      `quantity`.
      """),
    Term(
      "root certificate",
      """
      The store's public proof of who it is. It vouches for the keys that the store signs \
      with.
      """),
    Term("`bundleId`", "The name of one app in the store, such as `com.example.game`."),
    Term("`.sandbox`", "The store's environment for testing, where no real money is paid."),
  ],
  ideas: [
    Idea(
      "A signature shows any edit",
      """
      The store signs each transaction with a private key. Anybody can read the result, but \
      change one byte and the signature no longer matches. `unverifiedPayload` only reads. \
      `verify` checks.
      """),
    Idea(
      "Whose signature, and for what?",
      """
      A forger can sign too, with a key of their own. So a verifier accepts only keys that \
      lead to the store's root certificate, and only sales in your own app. You must still \
      check which product was bought.
      """),
    Idea(
      "A replay is genuine",
      """
      A cheat can buy once and send that transaction a thousand times. This is a replay, and \
      every copy verifies. Remember each `transactionId` that you have paid for, and pay for it \
      once. Record it only after verifying, or a forgery could use up a real id.
      """),
  ],
  structure: Structure("The server asks two questions: is it genuine, and is it new?") {
    let store = Structure.Box("Store", "has the private key", .left, row: 0)
    let customer = Structure.Box("Customer", "may be a cheat", .right, row: 0)
    let server = Structure.Box("Server", "pays out coins", .middle, row: 1)
    let verifier = Structure.Box("StoreVerifier", "has the store's root", .left, row: 2)
    let paid = Structure.Box("paidIds", "stops a replay", .right, row: 2)
    return [
      store.uses(customer, "signs"), customer.uses(server, "sends"),
      server.uses(verifier, "genuine?"), server.uses(paid, "new?"),
    ]
  },
  slides: [
    Slide(
      "One purchase, sent four ways", file: "7-Trust/Network.swift", run: trustSlide,
      question: Question(
        "Which of the four get past `verifier.verify`?",
        a: "Only the real one", b: "The real and the forged", c: "The real and the replayed",
        answer: .c,
        because: """
          The replay is the real one, byte for byte, so no verifier can refuse it. Only \
          `paidIds` knows that it has been paid for.
          """))
  ],
  moral: """
    Four arrive, and one reaches the wallet. The edit broke the signature. The forger's \
    signature is sound, but leads to a root that the server does not trust. The replay is \
    genuine, and only the server's memory stops it, so a real server keeps those ids on disk.
    """)
