extension EventTrace {
  /// Records a plain method call that matters to the story, such as finishing a transaction.
  ///
  /// It comes from the running observer if there is one, else from `caller`, else from the file.
  package func recordCall(
    _ label: String, from caller: String?, to receiver: AnyObject, file: StaticString, line: UInt
  ) {
    let site = CallSite(file, line)
    let running = TraceCause.current?.call
    let cause = running?.message.trace === self ? running : nil
    append(
      Entry(
        kind: .told, number: nextNumber(), cause: cause?.message.number, label: label,
        sender: cause?.receiver ?? caller ?? site.participant, site: site,
        receiver: typeName(of: receiver), receiverSite: nil, answer: nil))
  }

  /// Records a message between parties that are no objects of this process, and any answer.
  package func recordMessage(
    _ label: String, from sender: String, to receiver: String, answer: String? = nil,
    payload: Any? = nil, file: StaticString = "", line: UInt = 0
  ) {
    let message = TracedMessage(
      trace: self, number: nextNumber(), label: label, sender: sender, site: CallSite(file, line),
      cause: nil, payload: payload.flatMap(PayloadText.describing))
    message.record(answer == nil ? .told : .asked, receiver: receiver)
    if let answer { message.record(.answered, receiver: receiver, answer: answer) }
  }
}
