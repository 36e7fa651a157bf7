-- Appends to many logs. An element of a log is its head (4 bytes of length and
-- 8 of record ID) followed by the record's data, so one LINDEX checks the head.
--
-- ARGV[1] is the hint to publish, and ARGV[2] says whether to count listeners
-- first. ARGV[3] holds all the appends, as Redis spends more on an argument than
-- on its bytes. Each is five strings after their lengths, any of which may be
-- empty: the expected head, the new element, the due time, the keep and a
-- channel; then one byte that counts the caller's own subscription to it. An
-- append's keys are the log and, with a due time, the due index.
--
-- The reply has a pair for each append that was not simply stored: its number,
-- and 0 (diverged), the elements that it missed, or an error's text.
local call, try, sub = redis.call, redis.pcall, string.sub
local reply, channels, own = {}, {}, {}

local function mismatch(log, head, element)
  local known = head == '' and 0 or struct.unpack('>I4', head)
  if known > 0 and sub(call('LINDEX', log, known - 1) or '', 1, 12) ~= head then
    return 0
  end
  if element ~= '' and sub(call('LINDEX', log, known) or '', 1, 12) == sub(element, 1, 12) then
    return nil -- a repeat
  end
  return call('LRANGE', log, known, -1)
end

local function append(log, index, head, element, due, keep, channel, listening)
  local last = try('LINDEX', log, '-1')
  if type(last) == 'table' then return last.err end
  if (last and sub(last, 1, 12) or '') ~= head then return mismatch(log, head, element) end

  -- Redis refuses only a script's first write, so a refusal changes nothing.
  if element ~= '' then
    local done = try('RPUSH', log, element)
    if type(done) == 'table' then return done.err end
    if channel ~= '' then
      local n = #channels + 1
      channels[n], own[n] = channel, listening
    end
  elseif not last then
    return nil
  end
  if index then
    -- Up to the name, a log's key is one byte longer than its index's.
    local name = sub(log, #index + 2)
    local done = due == '-1' and try('ZREM', index, name) or try('ZADD', index, due, name)
    if type(done) == 'table' then return done.err end
  end
  if keep ~= '' then call('PEXPIRE', log, keep) end
end

local appends, at, key, number = ARGV[3], 1, 1, 0
while at <= #appends do
  local head, element, due, keep, channel, listening
  head, element, due, keep, channel, listening, at = struct.unpack('>Bc0I4c0Bc0Bc0I4c0B', appends, at)
  local log, index = KEYS[key], nil
  if due ~= '' then
    key = key + 1
    index = KEYS[key]
  end
  key = key + 1
  local outcome = append(log, index, head, element, due, keep, channel, listening)
  if outcome then
    -- As the script's own error, this makes the client look for the new master.
    if type(outcome) == 'string' and sub(outcome, 1, 8) == 'READONLY' then return {err = outcome} end
    reply[#reply + 1] = number
    reply[#reply + 1] = outcome
  end
  number = number + 1
end

if #channels > 0 then
  local listeners = ARGV[2] == '1' and try('PUBSUB', 'NUMSUB', unpack(channels)) or {}
  for i, channel in ipairs(channels) do
    if (listeners[2 * i] or 2) > own[i] then try('PUBLISH', channel, ARGV[1]) end
  end
end
return reply
