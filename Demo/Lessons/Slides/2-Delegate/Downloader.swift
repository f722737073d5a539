import ShopbellEvents

func delegateSlide(center: EventCenter) {
  // The downloader writes the job description. Anybody may apply.
  protocol DownloaderDelegate: AnyObject {
    func shouldRetry(after attempt: Int) -> Bool
    func didFinish()
  }

  struct Downloader {
    let delegate: WeakDelegate<any DownloaderDelegate>

    func download(failures: Int) {
      for attempt in stride(from: 1, through: failures, by: 1) {
        print("Attempt \(attempt) failed.")
        // A question needs a default, for when there is no delegate.
        let retries = delegate.ask("shouldRetry", default: false) {
          $0.shouldRetry(after: attempt)
        }
        guard retries else { return print("Giving up.") }
      }
      delegate.tell("didFinish") { $0.didFinish() }
    }
  }

  final class Screen: DownloaderDelegate {
    func shouldRetry(after attempt: Int) -> Bool { attempt < 2 }
    func didFinish() { print("Screen: Here is your file.") }
  }

  let downloader = Downloader(delegate: WeakDelegate(center: center))
  downloader.download(failures: 1)

  let screen = Screen()
  defer { extendLifetime(screen) }
  downloader.delegate.value = screen
  downloader.download(failures: 1)
  downloader.download(failures: 5)
}
