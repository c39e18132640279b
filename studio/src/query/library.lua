-- What a condition can see. A part of the state is an empty table, a "place", that asks the host
-- for its children, so a condition reads only what it names. Nothing here can be changed by a
-- condition, which makes its result depend on the host's answers alone.

---@alias Ask fun(question: integer, subject: any, detail: any): any, integer?

local CHILD, COUNT, KEYS, EVENT = 1, 2, 3, 4
local LONGEST_SEARCHED, MOST_REPEATS = 128, 3

---@type Ask
local ask
---@type table<table, integer>
local numbers = {}
---@type table<integer, table>
local places = {}

local function refuse()
  error("a condition cannot change anything", 0)
end

local Place = { __newindex = refuse }

---@param number integer the host's number for a path
---@return table
local function place(number)
  local found = places[number]
  if not found then
    found = setmetatable({}, Place)
    places[number], numbers[found] = found, number
  end
  return found
end

---@param parent table
---@param key any
---@return any
function Place.__index(parent, key)
  local value, number = ask(CHILD, numbers[parent], key)
  return number and place(number) or value
end

---@param group table
---@return integer
function Place.__len(group)
  return (ask(COUNT, numbers[group]))
end

---@param group table
---@return fun(): any, any
function Place.__pairs(group)
  local keys, at = ask(KEYS, numbers[group]), 0
  return function()
    at = at + 1
    local key = keys[at]
    if key ~= nil then
      return key, group[key]
    end
  end
end

---@param name string
---@param members table<string, any>
---@return table
local function read_only(name, members)
  ---@param key any
  local function index(_, key)
    return members[key] or error(("a condition has no %s.%s"):format(name, key), 0)
  end
  return setmetatable({}, { __index = index, __newindex = refuse })
end

-- Lua's matcher backtracks where no instruction is counted, so its work is bounded here.
for _, name in ipairs({ "find", "match" }) do
  local search = string[name]
  ---@param text string
  ---@param pattern string
  string[name] = function(text, pattern, ...)
    local repeats = 0
    for at = 1, #pattern do
      local character = pattern:sub(at, at)
      if character == "*" or character == "+" or character == "-" or character == "?" then
        repeats = repeats + 1
      end
    end
    if #text > LONGEST_SEARCHED or #pattern > LONGEST_SEARCHED or repeats > MOST_REPEATS then
      error("the text or the pattern is too long to search", 0)
    end
    return search(text, pattern, ...)
  end
end
for _, name in ipairs({ "dump", "gmatch", "gsub", "pack", "packsize", "rep", "unpack" }) do
  string[name] = nil
end
math.random, math.randomseed = nil, nil

local state = place(0)
local library = {
  math = read_only("math", math),
  string = read_only("string", string),
  pairs = pairs,
  select = select,
  tonumber = tonumber,
  tostring = tostring,
  type = type,
}

---@param list table
function library.ipairs(list)
  return (numbers[list] and pairs or ipairs)(list)
end

---@param group table|string
---@param test? fun(member: any): any
---@return integer
function library.count(group, test)
  group = type(group) == "string" and state[group] or group
  if type(group) ~= "table" then
    error("count takes a group, as in count(enemies)", 0)
  elseif not test then
    return #group
  end
  local total = 0
  for _, member in pairs(group) do
    total = total + (test(member) and 1 or 0)
  end
  return total
end

---@param kind string
---@param ... integer|string|table an entity or its id, or a definition's name
---@return boolean
function library.event(kind, ...)
  local subject = ...
  if subject == nil and select("#", ...) > 0 then
    error("the subject of the event is nil", 0)
  end
  return (ask(EVENT, kind, numbers[subject] and subject.id or subject))
end

local environment = setmetatable({}, {
  __index = function(_, name)
    return library[name] or state[name]
  end,
  __newindex = refuse,
})

---@param condition fun(): any
---@param host Ask
---@return boolean
local function evaluate(condition, host)
  ask = host
  return not not condition()
end

return environment, evaluate
