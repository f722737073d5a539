import CommandLineKit

await Tool(
  name: "wallpapers",
  summary: "A paywalled wallpaper store, built on Shopbell. \(Shop.disclaimer)",
  examples: [
    "wallpapers", "wallpapers tour", "wallpapers subscribe monthly --yes",
    "wallpapers save borealis --size 4k", "wallpapers simulate 'advance 1 month'",
  ],
  commands: [
    .browse, .tour, .list, .show, .save, .set, .saved, .favourite, .theme, .plans, .subscribe, .buy,
    .unlock, .status, .cancel, .resume, .restore, .redeem, .refund, .simulate, .publish,
  ],
  defaultCommand: "browse",
  commonOptions: [
    .value("data", "DIR", "Where state lives (default: $XDG_DATA_HOME/shopbell-wallpapers)"),
    .value("catalog", "DIR|URL", "Show a published catalog in place of the store's own"),
    .value("store", "URL", "Buy from a running shopbell serve, as the customer \"me\""),
    .value("pictures", "HOW", "auto (ask the terminal), kitty, sixel or cells"),
    .flag("trace", "Draw the events and delegate calls as a sequence diagram"),
  ]
).main()
