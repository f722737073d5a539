/// The steps that Redis must take all at once, in its Lua.
enum Scripts {
  /// Key: the stream. Returns the fields of a ``StreamExtent``, or nil.
  static let extent: String = """
    \(streamFunctions)
    local stream = extent()
    return stream and {stream.first, stream.last, stream.added, stream.removed}
    """

  /// Also forgets the members that hold nothing and have fallen silent, or each restart would leave
  /// one behind. Redis adds a living one again when it next takes something.
  static let join: String = """
    \(groupFunctions)
    if not findGroup() then
      local stream = extent()
      redis.call('XGROUP', 'CREATE', key, group, 0, 'MKSTREAM',
        'ENTRIESREAD', stream and stream.removed or 0)
    end
    for _, list in ipairs(redis.call('XINFO', 'CONSUMERS', key, group)) do
      local other = named(list)
      if other.pending == 0 and other.idle > tonumber(lease) then
        redis.call('XGROUP', 'DELCONSUMER', key, group, other.name)
      end
    end
    """

  /// Argument: the end of the last gap that was reported. Returns an ``Offer``.
  ///
  /// It erases no sign of a loss until the member has reported it, since this reply may be lost.
  static let take: String = """
    \(groupFunctions)
    local state = findGroup()
    if not state then return {'no group'} end

    local held = redis.call('XPENDING', key, group, '-', '+', 1, member)[1]
    local pending = held or redis.call('XPENDING', key, group, 'IDLE', lease, '-', '+', 1)[1]
    if pending then
      local id, attempt = pending[1], held and pending[4] or pending[4] + 1
      local entry = findEntry(id)
      if not entry then return {'trimmed', id} end
      redis.call('XCLAIM', key, group, member, 0, id, 'RETRYCOUNT', attempt, 'JUSTID')
      return {'entry', entry, attempt}
    end

    local stream, position = extent(), state['last-delivered-id']
    local missed = stream.removed - (state['entries-read'] or 0)
    if missed > 0 and position ~= stream.last
      and #redis.call('XRANGE', key, '-', position, 'COUNT', 1) == 0 then
      if stream.removed ~= tonumber(ARGV[4]) then return {'gap', missed, stream.removed} end
      redis.call('XGROUP', 'SETID', key, group, position, 'ENTRIESREAD', stream.removed)
    end

    local new = redis.call('XREADGROUP', 'GROUP', group, member, 'COUNT', 1, 'STREAMS', key, '>')
    if new then return {'entry', new[1][2][1], 1} end
    -- The append-only file does not keep this count, and a wrong one would look like a gap.
    if state['entries-read'] ~= stream.added then
      redis.call('XGROUP', 'SETID', key, group, position, 'ENTRIESREAD', stream.added)
    end
    return {'nothing', stream.last}
    """

  /// Arguments: an entry, its next holder, and how much of the lease counts as used.
  ///
  /// It leaves a trimmed entry alone, because `XCLAIM` would forget that one without a word.
  static let handOver: String = """
    \(groupFunctions)
    local id = ARGV[4]
    if holds(id) and findEntry(id) then
      redis.call('XCLAIM', key, group, ARGV[5], 0, id, 'IDLE', ARGV[6], 'JUSTID')
    end
    """

  /// Argument: the next holder of the member's entry, who gets it with the lease all used.
  static let leave: String = """
    \(groupFunctions)
    local held = findGroup() and redis.call('XPENDING', key, group, '-', '+', 1, member)[1]
    if held and findEntry(held[1]) then
      redis.call('XCLAIM', key, group, ARGV[4], 0, held[1],
        'IDLE', lease, 'RETRYCOUNT', held[4] - 1, 'JUSTID')
    end
    """

  /// Second key: the dead letters. Arguments: an entry, that stream's greatest length, then fields.
  static let bury: String = """
    \(groupFunctions)
    if holds(ARGV[4]) then
      redis.call('XADD', KEYS[2], 'MAXLEN', ARGV[5], '*', unpack(ARGV, 6))
      redis.call('XACK', key, group, ARGV[4])
    end
    """

  private static let streamFunctions: String = """
    local key = KEYS[1]
    local function named(list)
      local fields = {}
      for i = 1, #list, 2 do fields[list[i]] = list[i + 1] end
      return fields
    end
    local function extent()
      if redis.call('EXISTS', key) == 0 then return false end
      local info = named(redis.call('XINFO', 'STREAM', key))
      local added = info['entries-added'] or error('Shopbell needs Redis 7 or later')
      return {first = info['first-entry'] and info['first-entry'][1],
        last = info['last-generated-id'], added = added, removed = added - info.length}
    end
    """

  /// A group's scripts all begin with these arguments: the group, the member and the lease.
  private static let groupFunctions: String = """
    \(streamFunctions)
    local group, member, lease = ARGV[1], ARGV[2], ARGV[3]
    local function findGroup()
      if redis.call('EXISTS', key) == 0 then return nil end
      for _, list in ipairs(redis.call('XINFO', 'GROUPS', key)) do
        if named(list).name == group then return named(list) end
      end
    end
    local function findEntry(id) return redis.call('XRANGE', key, id, id)[1] end
    local function holds(id)
      return findGroup() and redis.call('XPENDING', key, group, id, id, 1, member)[1]
    end
    """
}
