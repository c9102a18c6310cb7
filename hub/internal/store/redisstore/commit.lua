-- Runs one node's batch; store.Store's Commit says what that means.
-- KEYS is the register of nodes, then each record that an op names, in order.
-- The other keys that it touches share their hash tag.
-- ARGV is: key prefix, node, batch number, beat, then the ops (see commit.go).
local call, find, match, keys, arg = redis.call, string.find, string.match, KEYS, ARGV
local register, prefix, node, number, beat = keys[1], arg[1], arg[2], tonumber(arg[3]), arg[4]
local link = prefix .. 'link:' .. node
local linkLife = 3600000

local receipt = call('HMGET', link, 'batch', 'conflicts', 'lost')
local last = tonumber(receipt[1]) or 0
if number < last then
  return redis.error_reply('STALE a later batch has run')
end
local repeated, conflicts = number == last, ''
local lost = repeated and receipt[3] or last == number - 1 and '0' or '1'
local reply = {lost, '', 0, 0, {}}

local function tell(other, text)
  local count = call('HINCRBY', prefix .. 'link:' .. other, 'told', 1)
  if count == 1 then
    call('PEXPIRE', prefix .. 'link:' .. other, linkLife)
  end
  call('PUBLISH', prefix .. 'node:' .. other, count .. text)
end

-- A full Redis refuses a script's first write if it takes memory, and none
-- after that. So a beat probes with one that does, and PEXPIRE then lets
-- running matches go on. The node refuses new ones.
if beat ~= '' then
  local probe = redis.pcall('HSET', link, 'probe', 1)
  reply[4] = type(probe) == 'table' and 1 or 0
end
call('PEXPIRE', link, linkLife)
if beat ~= '' then
  local time = call('TIME')
  reply[3] = time[1] * 1000 + math.floor(time[2] / 1000)
  call('HSET', register, node, reply[3] .. ' ' .. beat)
  reply[5] = call('HGETALL', register)
  tell(node, '')
end

-- A call costs more than all else that a move needs, so the records are read
-- together here and written together at the end, as many as unpack can take.
local chunk = 1000
local before, records = {}, {}
for first = 2, #keys, chunk do
  local texts = call('MGET', unpack(keys, first, math.min(first + chunk - 1, #keys)))
  for i = 1, #texts do
    before[first + i - 1], records[keys[first + i - 1]] = texts[i], texts[i]
  end
end

local function flush()
  local writes, n = {}, 0
  for k = 2, #keys do
    local text = records[keys[k]]
    if text and text ~= before[k] then
      writes[n + 1], writes[n + 2], n = keys[k], text, n + 2
    elseif before[k] and not text then
      call('DEL', keys[k])
    end
  end
  for first = 1, n, chunk do
    call('MSET', unpack(writes, first, math.min(first + chunk - 1, n)))
  end
end

-- A record is its tag, a space and the id of each follower, a newline and its value.
local head, whole = '^(%d+)([^\n]*)', '^(%d+)([^\n]*)\n(.*)'
local own = ' ' .. node

local function without(followers, unwanted)
  return (string.gsub(followers, ' ' .. unwanted, ''))
end

local function follow(key)
  local tag, followers, value = match(records[key] or '', whole)
  if tag and not find(followers, own, 1, true) then
    records[key] = tag .. followers .. own .. '\n' .. value
  end
  reply[#reply + 1] = records[key] or ''
end

local function unfollow(key)
  local tag, followers, value = match(records[key] or '', whole)
  if tag then
    records[key] = tag .. without(followers, node) .. '\n' .. value
  end
end

-- Writes a record and tells the other followers, less those that have gone.
local function put(key, prev, tag, followers, value)
  if followers ~= own then
    local change = ' ' .. string.sub(key, #prefix + 1) .. ' ' .. prev .. ' ' .. (value == '' and '' or tag .. '\n' .. value)
    for other in string.gmatch(followers, '%S+') do
      if other ~= node and call('HEXISTS', register, other) == 0 then
        followers = without(followers, other)
      elseif other ~= node then
        tell(other, change)
      end
    end
  end
  records[key] = value ~= '' and tag .. followers .. '\n' .. value
end

-- old is the first line, and new the whole record, if this node alone follows it.
local function replace(key, old, new)
  if find(records[key] or '', old, 1, true) == 1 then
    records[key] = new
    return true
  end
  local stored, followers = match(records[key] or '', head)
  local prev, tag, _, value = match(old, '^%d+'), match(new, whole)
  if stored == prev then
    put(key, prev, tag, followers, value)
  end
  return stored == prev
end

-- From first come writes (previous tag, value, follow) to the keys from k, and
-- from split to stop index entries (index, member, score or nothing).
local function swap(k, tag, first, split, stop)
  for i = first, split - 1, 3 do
    if (match(records[keys[k + (i - first) / 3]] or '', head) or '0') ~= arg[i] then
      return false
    end
  end
  for i = first, split - 1, 3 do
    local key = keys[k + (i - first) / 3]
    local _, followers = match(records[key] or '', head)
    put(key, arg[i], tag, followers or arg[i + 2] == '1' and own or '', arg[i + 1])
  end
  for i = split, stop - 1, 3 do
    if arg[i + 2] == '' then
      call('ZREM', prefix .. arg[i], arg[i + 1])
    else
      call('ZADD', prefix .. arg[i], arg[i + 2], arg[i + 1])
    end
  end
  return true
end

local i, k, op = 5, 2, 0
while arg[i] do
  local verb, done = arg[i], true
  if verb == 'r' then
    done = repeated or replace(keys[k], arg[i + 1], arg[i + 2])
    i, k = i + 3, k + 1
  elseif verb == 's' then
    local writes = tonumber(arg[i + 2])
    local split = i + 4 + 3 * writes
    local stop = split + 3 * arg[i + 3]
    done = repeated or swap(k, arg[i + 1], i + 4, split, stop)
    i, k = stop, k + writes
  elseif verb == 'f' then
    follow(keys[k])
    i, k = i + 1, k + 1
  elseif verb == 'u' then
    unfollow(keys[k])
    i, k = i + 1, k + 1
  else
    call('HDEL', register, arg[i + 1])
    i = i + 2
  end
  if not done then
    conflicts = conflicts .. op .. ' '
  end
  op = op + 1
end
flush()

if repeated then
  conflicts = receipt[2]
else
  call('HSET', link, 'batch', arg[3], 'conflicts', conflicts, 'lost', lost)
  if last == 0 then
    call('PEXPIRE', link, linkLife)
  end
end
reply[2] = conflicts
return reply
