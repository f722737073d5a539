/// The lessons, in order. The words of each are beside its slides.
let course: [Lesson] = [
  observerLesson, delegateLesson, choosingLesson, lifetimesLesson, timingLesson,
  queueLesson, trustLesson, coordinatorLesson, stateLesson, searchLesson,
]
