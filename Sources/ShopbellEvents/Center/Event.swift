/// Something that happened, as a value that can be posted to an ``EventCenter``.
public protocol Event: Sendable {}
