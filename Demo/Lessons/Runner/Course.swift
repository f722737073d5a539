/// The lessons, in order. The words of each are beside its slides.
let course: [Lesson] = [
  .observer, .delegate, .choosing, .lifetimes, .timing,
  .queue, .trust, .coordinator, .state, .search,
]
