// Property tests take their seeded generator from here.
@_exported import RandomKit
