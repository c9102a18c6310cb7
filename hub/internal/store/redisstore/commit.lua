-- Runs one node's batch; store.Store's Commit says what that means.
-- KEYS[1] is the register of nodes. Every other key shares its hash tag.
-- ARGV is: key prefix, node, batch number, beat, then the ops (see commit.go).
local call, arg = redis.call, ARGV
local register, prefix, node, number, beat = KEYS[1], arg[1], arg[2], tonumber(arg[3]), arg[4]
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

-- A record is a hash: t is its tag, v its value, f its followers' ids.
local function without(followers, unwanted)
  local rest = {}
  for id in string.gmatch(followers or '', '%S+') do
    if id ~= unwanted then
      rest[#rest + 1] = id
    end
  end
  return table.concat(rest, ' ')
end

local function follow(key)
  local record = call('HMGET', key, 't', 'v', 'f')
  if record[1] and not string.find(record[3] or '', node, 1, true) then
    call('HSET', key, 'f', without((record[3] or '') .. ' ' .. node))
  end
  reply[#reply + 1] = record[1] or '0'
  reply[#reply + 1] = record[2] or ''
end

local function unfollow(key, id)
  local followers = call('HGET', key, 'f')
  if followers then
    call('HSET', key, 'f', without(followers, id))
  end
end

local function notify(followers, name, prev, tag, value)
  for other in string.gmatch(followers, '%S+') do
    if call('HEXISTS', register, other) == 0 and other ~= node then
      unfollow(prefix .. name, other)
    elseif other ~= node then
      tell(other, ' ' .. name .. ' ' .. prev .. ' ' .. tag .. ' ' .. value)
    end
  end
end

-- From first come writes (name, previous tag, value, follow), and from split
-- to stop index entries (index, member, score or nothing).
local followers = {}
local function swap(tag, first, split, stop)
  for i = first, split - 1, 4 do
    local record = call('HMGET', prefix .. arg[i], 't', 'f')
    if (record[1] or '0') ~= arg[i + 1] then
      return false
    end
    followers[i] = record[2]
  end
  for i = first, split - 1, 4 do
    local key, value = prefix .. arg[i], arg[i + 2]
    if value == '' then
      call('DEL', key)
    elseif arg[i + 3] == '1' and arg[i + 1] == '0' then
      call('HSET', key, 't', tag, 'v', value, 'f', node)
    else
      call('HSET', key, 't', tag, 'v', value)
    end
    if followers[i] and followers[i] ~= node then
      notify(followers[i], arg[i], arg[i + 1], value == '' and '0' or tag, value)
    end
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

local i, op = 5, 0
while arg[i] do
  local verb, subject, following = arg[i], arg[i + 1], i + 2
  if verb == 's' then
    local split = i + 4 + 4 * arg[i + 2]
    following = split + 3 * arg[i + 3]
    if not repeated and not swap(subject, i + 4, split, following) then
      conflicts = conflicts .. op .. ' '
    end
  elseif verb == 'f' then
    follow(prefix .. subject)
  elseif verb == 'u' then
    unfollow(prefix .. subject, node)
  else
    call('HDEL', register, subject)
  end
  i, op = following, op + 1
end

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
