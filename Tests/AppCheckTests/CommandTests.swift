import Foundation
import TestSupport
import Testing

private func sketchbook() throws -> CheckApp {
  var check = try CheckApp(
    "Examples/Sketchbook/Sketchbook/Store", "Examples/Sketchbook/Driver.swift")
  check.catalog =
    Repository.root.appending(path: "Examples/Sketchbook/Sketchbook/Products.storekit").path
  return check
}

private let grace = "grace 16 days\napp buy pro.monthly\nfail-billing alice\nadvance 32 days\n"

@Suite(.serialized) struct CheckAppCommandTests {
  @Test func theExamplesOneBugIsFoundShrunkAndReplayed() async throws {
    let check = try sketchbook()
    let options = ["--product", "pro.monthly", "--sequences", "5", "--junit", "out/junit.xml"]
    let report = try await check.report(options)
    let fault = try #require(report.faults.first)
    #expect(report.faults.count == 1)
    #expect(fault.rule == "what is paid for is unlocked" && fault.scenario == grace)
    #expect(report.coverage.randomSequences == 5 && report.coverage.exercised["crash"] ?? 0 > 0)
    #expect(report.coverage.notExercised["second user"] == "the driver has no signIn(_:)")

    let page = try String(contentsOf: check.folder.file(#require(fault.traceFile)), encoding: .utf8)
    #expect(page.contains("currentEntitlements") && page.contains("FAULT: pro is locked"))
    let again = try await check.run(["--replay", #require(fault.scenarioFile)])
    #expect(again.status == 1 && again.output.contains("it is in its grace period"))

    let reader =
      "import xml.etree.ElementTree as E; print(E.parse('out/junit.xml').find('*/failure').text)"
    let read = try await #require(Executable.system("python3")).run(
      ["-c", reader], in: check.folder.url)
    #expect(read.output == grace + "\n")
  }

  @Test func theShardsTogetherAreTheWhole() async throws {
    let options = ["--product", "ink", "--sequences", "7", "--steps", "2"]
    var (cases, sequences) = ([Int](), 0)
    for shard in ["1/2", "2/2"] {
      let coverage = try await sketchbook().report(options + ["--shard", shard]).coverage
      cases.append(coverage.fixedCases)
      sequences += coverage.randomSequences
    }
    #expect(sequences == 7 && cases[1] > 0 && (0...1).contains(cases[0] - cases[1]))
  }

  @Test func aBuiltDriverIsCheckedAsItIs() async throws {
    var check = try sketchbook()
    let cache = check.folder.file("cache")
    check.environment["XDG_CACHE_HOME"] = cache.path
    #expect(try await check.replay("app buy ink; app expect units ink 1").faults.isEmpty)
    let builds = cache.appending(path: "shopbell")
    let name = try #require(try FileManager.default.contentsOfDirectory(atPath: builds.path).first)
    let driver = builds.appending(path: "\(name)/driver")
    check.files = [driver.path]
    #expect(try await check.replay(grace).faults.count == 1)

    let byHand = try await Executable(url: driver).run()
    #expect(byHand.status == 2 && byHand.errors.contains("shopbell check-app"))
    check.files = [try #require(Executable.system("true")).url.path]
    #expect(try await check.run().errors.contains("did not start as a driver"))
  }

  @Test func withNoDriverItPrintsOneAndLeavesOutTheAppsMain() async throws {
    var check = try sketchbook()
    check.files[1] = check.files[0] + "/../SketchbookApp.swift"
    let result = try await check.run()
    #expect(result.status == 2 && result.errors.contains("left out SketchbookApp.swift"))
    #expect(result.output.contains("let store = Shop.shared") && result.output.contains("\"ink\":"))
  }

  @Test func aMissingNameIsTracedToItsOwner() async throws {
    var check = try sketchbook()
    check.files[0] += "/Shop.swift"
    check.files.append(try check.folder.write("let map = UIPrinter()", to: "Extra.swift").path)
    let result = try await check.run()
    #expect(result.status == 2)
    #expect(result.errors.contains(/Wallet is the app's\. Add \S+Store\/Wallet\.swift/))
    check.files[0] = try sketchbook().files[0]
    #expect(try await check.run().errors.contains("UIPrinter is Apple's"))
  }

  @Test func theLanguageModeAndDefaultIsolationAreTheProjects() async throws {
    var check = try sketchbook()
    // In Swift 6, a global variable is an error unless it is on the main actor.
    check.files.append(try check.folder.write("var launches = 0", to: "Extra.swift").path)
    let strict = try await check.run(["--swift-version", "6"])
    #expect(strict.status == 2 && strict.errors.contains("Extra.swift:1:5: error"))
    let isolated = try await check.replay("app launch", ["--swift-version", "6", "--main-actor"])
    #expect(isolated.faults.isEmpty)
  }

  @Test(arguments: [
    (["--shard", "3/2"], "a part such as 2/4"), (["--product", "gems"], "no product \"gems\""),
    (["--steps", "1001"], "--steps"), (["--define", "A B"], "a name such as DEBUG"),
    (["--replay", "absent"], "absent"), (["absent.swift"], "no such file"),
    (["App.xcodeproj"], "give the Swift files"),
  ])
  func badUsageIsNamed(options: [String], message: String) async throws {
    let result = try await sketchbook().run(options)
    #expect(result.status == 2 && result.errors.contains(message), "\(result.errors)")
  }

  @Test(arguments: [
    ("app buy ink\napp crsh", "line 2"), ("refund alice ink", "line 1"),
    ("app expect lacks pr", "no product and no feature"),
    ("app open-sheet ink\nadvance 1 day\napp buy ink", "line 2: the payment sheet is still up"),
  ])
  func aMistakenScenarioIsNamed(text: String, message: String) async throws {
    let check = try sketchbook()
    let result = try await check.run(["--replay", check.folder.write(text, to: "a.scenario").path])
    #expect(result.status == 2 && result.errors.contains(message), "\(result.errors)")
  }

  @Test func withNoCompilerItSaysWhatItNeeds() async throws {
    var check = try sketchbook()
    check.environment["PATH"] = check.folder.path
    #expect(try await check.run().errors.contains("needs Swift 6.3"))
  }
}

@Suite struct DeliveryTests {
  private static let app = """
    import ShopbellAppCheck
    import StoreKit

    /// Follows each update as it comes, as Apple's samples do.
    @main final class Driver: AppUnderTest {
      var owned: Set<String> = []
      init() { Task { for await update in Transaction.updates { await handle(update) } } }
      func buy(_ id: String) async throws {
        let result = try await Product.products(for: [id])[0].purchase()
        if case .success(let sold) = result { await handle(sold) }
      }
      func handle(_ result: VerificationResult<Transaction>) async {
        let sale = result.unsafePayloadValue
        if sale.revocationDate == nil { owned.insert(sale.productID) } else { owned = [] }
        await sale.finish()
      }
      func restore() {}
      func granted() -> Granted { Granted(access: owned) }
    }
    """

  @Test func aLateDeliveryShowsTheRefundThatCameMeanwhile() async throws {
    var check = try CheckApp()
    check.files = [try check.folder.write(Self.app, to: "App.swift").path]
    let report = try await check.replay(
      """
      app buy unlock; refund alice unlock; app duplicate; ask-to-buy alice on; app buy unlock
      app hold-deliveries; approve alice unlock; refund alice unlock; app deliver-newest-first
      """)
    #expect(report.faults.map(\.scenario) == [])
  }

  private static let hastyApp = """
    import ShopbellAppCheck
    import StoreKit

    final class Shop: NSObject, SKPaymentTransactionObserver, SKProductsRequestDelegate {
      var request: SKProductsRequest?
      func productsRequest(_ request: SKProductsRequest, didReceive response: SKProductsResponse) {
        SKPaymentQueue.default().add(SKPayment(product: response.products[0]))
      }
      func paymentQueue(_ queue: SKPaymentQueue, updatedTransactions all: [SKPaymentTransaction]) {
        for sale in all where sale.transactionState == .purchased {
          print("finishing")
          queue.finishTransaction(sale)
          UserDefaults.standard.set(1, forKey: "coins")
        }
      }
    }

    @main struct Driver: AppUnderTest {
      let shop = Shop()
      init() { SKPaymentQueue.default().add(shop) }
      func buy(_ id: String) {
        shop.request = SKProductsRequest(productIdentifiers: [id])
        shop.request?.delegate = shop
        shop.request?.start()
      }
      func restore() {}
      func granted() -> Granted {
        Granted(units: ["coins": UserDefaults.standard.integer(forKey: "coins")])
      }
    }
    """

  @Test func aStoreKit1FinishTakesEffectBeforeTheNextLine() async throws {
    var check = try CheckApp()
    check.files = [try check.folder.write(Self.hastyApp, to: "App.swift").path]
    #expect(try await check.replay("app buy coins").faults.isEmpty)
    let report = try await check.replay("app crash after-finish; app buy coins")
    #expect(report.faults.map(\.rule) == ["every charge is granted"])
    let log = check.folder.file("shopbell-faults/replay-1.log")
    #expect(try String(contentsOf: log, encoding: .utf8) == "finishing\n")
  }
}
