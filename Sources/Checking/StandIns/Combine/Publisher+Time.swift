import ShopbellEvents

extension Publisher {
  public func receive(on scheduler: some Scheduler) -> AnyPublisher<Output, Failure> {
    deferring(with: scheduler.schedule(_:))
  }

  public func delay(
    for interval: SchedulerTime.Stride, tolerance: SchedulerTime.Stride? = nil,
    scheduler: some Scheduler
  ) -> AnyPublisher<Output, Failure> {
    deferring { scheduler.schedule(after: interval, $0) }
  }

  public func subscribe(on scheduler: some Scheduler) -> AnyPublisher<Output, Failure> {
    AnyPublisher { next in scheduler.schedule { if next.isOpen { start(next) } } }
  }

  public func debounce(for pause: SchedulerTime.Stride, scheduler: some Scheduler)
    -> AnyPublisher<Output, Failure>
  {
    AnyPublisher { next in
      let timer = Locked<AnyCancellable?>(nil)
      next.listen(to: self) { value in
        timer.exchange(scheduler.timer(after: pause) { next.send(value) })
      } completion: { completion in
        timer.exchange(nil)
        scheduler.schedule { next.finish(completion) }
      }
    }
  }

  public func throttle(for interval: SchedulerTime.Stride, scheduler: some Scheduler, latest: Bool)
    -> AnyPublisher<Output, Failure>
  {
    AnyPublisher { next in
      let state = Locked<(isBusy: Bool, held: [Output])>((false, []))
      func release() {
        let held = state.withLock { state in
          defer { state = (!state.held.isEmpty, []) }
          return state.held
        }
        guard let value = latest ? held.last : held.first else { return }
        scheduler.schedule(after: interval, release)
        next.send(value)
      }
      next.listen(to: self) { value in
        let wasBusy = state.withLock { state in
          defer { state = (true, state.held.prefix(1) + [value]) }
          return state.isBusy
        }
        if !wasBusy { scheduler.schedule(release) }
      } completion: { completion in
        scheduler.schedule {
          release()
          next.finish(completion)
        }
      }
    }
  }

  public func timeout(
    _ interval: SchedulerTime.Stride, scheduler: some Scheduler, customError: (() -> Failure)? = nil
  ) -> AnyPublisher<Output, Failure> {
    AnyPublisher<Output, Failure> { next in
      func expire() { next.finish(customError.map { .failure($0()) } ?? .finished) }
      let timer = Locked(scheduler.timer(after: interval, expire))
      next.listen(
        to: self,
        value: { value in
          timer.exchange(scheduler.timer(after: interval, expire))
          next.send(value)
        }, completion: next.finish)
    }.receive(on: scheduler)
  }

  private func deferring(with schedule: @escaping (@escaping () -> Void) -> Void)
    -> AnyPublisher<Output, Failure>
  {
    AnyPublisher { next in
      next.listen(to: self) { value in
        schedule { next.send(value) }
      } completion: { completion in
        schedule { next.finish(completion) }
      }
    }
  }
}

extension Scheduler {
  /// Runs `action` after `delay`, unless the result has been freed by then.
  fileprivate func timer(after delay: SchedulerTime.Stride, _ action: @escaping () -> Void)
    -> AnyCancellable
  {
    Just(()).delay(for: delay, scheduler: self).sink(receiveValue: action)
  }
}
