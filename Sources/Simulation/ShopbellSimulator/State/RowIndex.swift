/// A value for each row of a table, found by position, which is quicker than by hashing.
struct RowIndex<Row: KeyedRow, Value> {
  private let blank: Value
  private var values: [Value] = []

  init(blank: Value) { self.blank = blank }

  subscript(key: RowKey<Row>) -> Value {
    get { key.index < values.count ? values[key.index] : blank }
    _modify {
      while values.count <= key.index { values.append(blank) }
      yield &values[key.index]
    }
  }
}
