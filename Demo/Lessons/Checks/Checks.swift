/// The check of each exercise, in the order of the lessons.
///
/// The tests compile this folder a second time, beside Solutions instead of Exercises. So nothing
/// in it may use the runner or the slides.
let checks: [Check] = [
  checkObserver, checkDelegate, checkChoosing, checkLifetimes,
  checkTiming, checkQueue, checkTrust, checkCoordinator,
]
