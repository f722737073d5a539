import LessonKit

/// Finding the bug. `shopbell check-app` judges each scenario by all its rules, too.
func check10() -> Check {
  Check(
    hints: [
      "Read the steps under the first failed goal, and ask which line of Shop runs at each one.",
      "A purchase that is approved later, or that a crash left unfinished, comes only through "
        + "Transaction.updates. Start a Task in init that loops over it and calls handle.",
      "A transaction can then come twice, so save its id, as in lesson 6. A crash can fall between "
        + "two writes, so store only the ids, and work out the coins from their count.",
      "Let refresh begin from false, since Pro can end.",
    ],
    goals: [
      Goal(
        "On a good day, coins and Pro arrive and outlast a relaunch",
        hint: "This worked in the starter. The driver reads Shop.shared.coins and isPro.",
        by: .scenario(
          """
          app buy coins
          app buy coins
          app buy pro
          app quit
          app launch
          app expect units coins 2
          app expect has pro
          """)),
      Goal(
        "Coins that a parent approves later still arrive",
        hint: "purchase() returned .pending long ago. Where does the store send the result?",
        by: .scenario(
          """
          ask-to-buy alice on
          app buy coins
          approve alice coins
          app expect units coins 1
          """)),
      Goal(
        "The app dies before it saves, and the coins come at the next launch",
        hint: "The store delivers again what is unfinished. Is it unfinished, and who listens?",
        by: .scenario(
          """
          app crash before-save
          app buy coins
          app launch
          app expect units coins 1
          """)),
      Goal(
        "The app dies just after saving, and the coins count once",
        hint: "The purchase comes again, and must be finished. How can the app tell that it has "
          + "the coins, wherever it died?",
        by: .scenario(
          """
          app crash after-save
          app buy coins
          app launch
          app expect units coins 1
          """)),
      Goal(
        "A refund takes Pro away",
        hint: "The refund comes as an update. Which line ever sets isPro to false?",
        by: .scenario(
          """
          app buy pro
          refund alice pro
          app expect lacks pro
          """)),
      Goal(
        "A search of purchases, refunds and crashes finds no fault",
        hint: "These are the fewest steps that break the rule. What does Shop do at the last?",
        by: .search(sequences: 10)),
    ])
}
