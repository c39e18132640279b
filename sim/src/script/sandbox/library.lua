-- The standard library as scripts see it: deterministic, metered and read-only.
--
-- Instructions here count against the caller's budget, so no function may take a path that depends
-- on earlier calls: a cache would let a loaded game run out of budget where the original did not.

---@type table<string, any>, function The functions of natives.rs, and strings.lua.
local native, make_strings = ...
local charge, keys_of, raw_length = native.charge, native.keys, native.length
local STRING_LIMIT, LIGHT_STRING, UNPACK_LIMIT = native.string_limit, native.light_string, 4096

local error, getmetatable, pcall, rawget, rawset = error, getmetatable, pcall, rawget, rawset
local select, setmetatable, tonumber, tostring, type = select, setmetatable, tonumber, tostring, type
local concat, move, unpack = table.concat, table.move, table.unpack
local max, tointeger = math.max, math.tointeger

-- Arguments

---@param value any
---@return string
local function kind(value)
  return type(value) == "userdata" and "entity" or type(value)
end

---@param value any
---@return table
local function a_table(value)
  if type(value) ~= "table" then error("bad argument (table expected, got " .. kind(value) .. ")", 0) end
  return value
end

---@param value any
---@return integer
local function an_integer(value)
  return tointeger(value) or error("bad argument (integer expected, got " .. kind(value) .. ")", 0)
end

---The sign of a NaN differs between processors.
---@param value any
---@return string
local function a_string(value)
  if type(value) == "string" then return value end
  if type(value) == "number" then return value == value and tostring(value) or "nan" end
  error("bad argument (string expected, got " .. kind(value) .. ")", 0)
end

---Pays for a string of this size, and refuses one that is too long.
---@param bytes number
local function afford(bytes)
  if bytes > STRING_LIMIT then
    charge(STRING_LIMIT // 16)
    error("a string may be at most " .. STRING_LIMIT .. " bytes long", 0)
  elseif bytes > 64 then
    charge(bytes // 16)
  end
end

---Every string that may be heavier than those that it was made from goes through this.
---@param text string
---@return string
local function held(text)
  if #text > LIGHT_STRING then native.hold(text) end
  return text
end

---@param text string
---@return string
local function sized(text)
  afford(#text)
  return held(text)
end

-- Metatables

---The engine's tables, which outlive a call, each with the function that lists what is in it.
---@type table<table, fun(): table>
local sealed = {}

---@param name string
---@param contents table
---@return table
local function read_only(name, contents)
  local face = setmetatable({}, {
    __index = contents,
    __newindex = function() error("`" .. name .. "` is read-only", 0) end,
    __metatable = false,
  })
  sealed[face] = function() return contents end
  return face
end

local ALLOWED = {
  "__index", "__newindex", "__call", "__tostring", "__pairs", "__len", "__eq", "__lt", "__le", "__unm",
  "__add", "__sub", "__mul", "__div", "__mod", "__idiv", "__band", "__bor", "__bxor", "__bnot", "__shl", "__shr",
}
local REFUSED = { "__gc", "__mode", "__close", "__concat", "__pow" }

---@param value any
---@param name string
---@return any
local function metamethod(value, name)
  local copy = type(value) == "table" and getmetatable(value)
  return copy and copy[name]
end

local base = { _VERSION = _VERSION, ipairs = ipairs, rawequal = rawequal, rawget = rawget, select = select, type = type }

-- Lua is given a copy, so that no script can slip `__mode` or `__close` in afterwards.
function base.setmetatable(object, metatable)
  local original = metamethod(object, "original")
  if original and rawget(original, "__metatable") ~= nil then error("cannot change a protected metatable", 0) end
  if metatable == nil then return setmetatable(object, nil) end
  local copy = { original = a_table(metatable) }
  for index = 1, #REFUSED do
    if rawget(metatable, REFUSED[index]) ~= nil then error("scripts cannot use " .. REFUSED[index], 0) end
  end
  for index = 1, #ALLOWED do
    local name = ALLOWED[index]
    copy[name] = rawget(metatable, name)
  end
  -- Classes often set `__index` just after they call this.
  copy.__index = copy.__index or function(_, key)
    local index = rawget(metatable, "__index")
    if type(index) == "function" then return index(object, key) end
    return index and index[key]
  end
  return setmetatable(object, copy)
end

function base.getmetatable(object)
  local original = metamethod(object, "original")
  if not original then return nil end
  local stand_in = rawget(original, "__metatable")
  if stand_in ~= nil then return stand_in end
  return original
end

function base.rawset(object, key, value)
  if sealed[object] then error("the engine's tables are read-only", 0) end
  return rawset(object, key, value)
end

-- Values

---@param value any
---@return any
local function length(value)
  if type(value) == "string" then return #value end
  if type(value) ~= "table" then error("attempt to get length of a " .. kind(value) .. " value", 0) end
  local custom = metamethod(value, "__len")
  if custom then return custom(value) end
  if sealed[value] then error("the engine's tables are not lists: keep a list in a field of `memory`", 0) end
  return raw_length(value)
end

function base.rawlen(value)
  return type(value) == "string" and #value or raw_length(a_table(value))
end

function base.tostring(value)
  local of = type(value)
  if of == "string" or of == "number" then return a_string(value) end
  if of == "nil" or of == "boolean" then return tostring(value) end
  if of == "userdata" then return "entity " .. native.entity_id(value) end
  local custom = metamethod(value, "__tostring")
  return custom and a_string(custom(value)) or of
end

function base.tonumber(value, radix)
  if type(value) == "string" then afford(#value) end
  return tonumber(value, radix)
end

---@param object any
---@return table
local function listing(object)
  local list = sealed[a_table(object)]
  return list and list() or object
end

function base.next(object, previous)
  local key = native.next_key(listing(object), previous)
  if key == nil then return nil end
  return key, object[key]
end

function base.pairs(object)
  local custom = metamethod(object, "__pairs")
  if custom then return custom(object) end
  local listed = listing(object)
  local keys, index = keys_of(listed), 0
  return function()
    repeat
      index = index + 1
      local key = keys[index]
      if key ~= nil and rawget(listed, key) ~= nil then return key, object[key] end
    until key == nil
  end, object, nil
end

-- Errors

---Lua takes one particular message for a real lack of memory, which would stop the run.
function base.error(message)
  error(message == native.no_memory and message .. "!" or message, 0)
end

function base.assert(value, ...)
  if value then return value, ... end
  base.error(... or "assertion failed!")
end

---@param ok boolean
local function settle(ok, ...)
  if ok then return true, ... end
  return false, native.caught((...))
end

function base.pcall(body, ...)
  return settle(pcall(body, ...))
end

-- The handler runs after the stack has unwound, because inside Lua's own the budget is not counted.
function base.xpcall(body, handler, ...)
  local function handle(ok, ...)
    if ok then return true, ... end
    return false, (select(2, base.pcall(handler, ...)))
  end
  return handle(base.pcall(body, ...))
end

-- Coroutines

local create, resume, running, yield = coroutine.create, coroutine.resume, coroutine.running, coroutine.yield

---Those that scripts have made, as opposed to the ones that run patterns.
---@type table<thread, true>
local made = setmetatable({}, { __mode = "k" })

local coroutines = { running = running, status = coroutine.status }

-- A new coroutine starts a new count, so it pays in advance for what may never be counted.
function coroutines.create(body)
  charge(native.stride)
  local thread = create(body)
  made[thread] = true
  return thread
end

function coroutines.resume(thread, ...)
  return settle(resume(thread, ...))
end

function coroutines.close(thread)
  return settle(coroutine.close(thread))
end

function coroutines.isyieldable()
  return made[running()] or false
end

function coroutines.yield(...)
  if not made[running()] then error("attempt to yield from outside a coroutine; a pattern uses `wait`", 0) end
  return yield(...)
end

---@param ok boolean
local function insist(ok, ...)
  if ok then return ... end
  error((...), 0)
end

function coroutines.wrap(body)
  local thread = coroutines.create(body)
  return function(...) return insist(resume(thread, ...)) end
end

-- Tables

local tables = { pack = table.pack }

function tables.move(from, first, last, at, to)
  charge(an_integer(last) + 0.0 - an_integer(first))
  return move(a_table(from), first, last, at, a_table(to or from))
end

function tables.insert(list, ...)
  local last, count, at, value = an_integer(length(a_table(list))), select("#", ...), ...
  if count == 1 then
    list[last + 1] = at
    return
  end
  if count ~= 2 then error("wrong number of arguments to 'insert'", 0) end
  at = an_integer(at)
  if at < 1 or at > last + 1 then error("bad argument #2 to 'insert' (position out of bounds)", 0) end
  tables.move(list, at, last, at + 1)
  list[at] = value
end

function tables.remove(list, at)
  local last = an_integer(length(a_table(list)))
  at = an_integer(at or last)
  if at ~= last and (at < 1 or at > last + 1) then error("bad argument #2 to 'remove' (position out of bounds)", 0) end
  local value = list[at]
  if at < last then tables.move(list, at + 1, last, at) end
  list[max(at, last)] = nil
  return value
end

function tables.unpack(list, first, last)
  first, last = an_integer(first or 1), an_integer(last or length(list))
  if last + 0.0 - first >= UNPACK_LIMIT then error("too many results to unpack", 0) end
  charge(last + 0.0 - first)
  return unpack(list, first, last)
end

function tables.concat(list, separator, first, last)
  separator, first = a_string(separator or ""), an_integer(first or 1)
  local pieces, count, bytes = {}, 0, -#separator
  for index = first, an_integer(last or length(a_table(list))) do
    count = count + 1
    pieces[count] = a_string(list[index])
    bytes = bytes + #separator + #pieces[count]
  end
  afford(bytes)
  return held(concat(pieces, separator))
end

local function ascending(a, b)
  return a < b
end

-- A merge sort: Lua's own picks its pivots by the clock.
function tables.sort(list, before)
  before = before or ascending
  local count = an_integer(length(a_table(list)))
  local from, to, width = tables.move(list, 1, count, 1, {}), {}, 1
  while width < count do
    for start = 1, count, 2 * width do
      local left, right, middle = start, start + width, start + width
      local last = math.min(start + 2 * width - 1, count)
      for index = start, last do
        if right <= last and (left >= middle or before(from[right], from[left])) then
          to[index], right = from[right], right + 1
        else
          to[index], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  move(from, 1, count, 1, list)
end

-- Strings

local strings = make_strings(native, {
  a_string = a_string, an_integer = an_integer, afford = afford, held = held, sized = sized,
  tostring = base.tostring, concat = tables.concat,
})
getmetatable("").__index = strings

-- Numbers

local maths = {
  sin = native.sin, cos = native.cos, tan = native.tan, asin = native.asin, acos = native.acos, exp = native.exp,
}

-- IEEE 754 fixes the results of these.
for name in string.gmatch("abs ceil deg floor fmod huge max maxinteger min mininteger modf pi rad sqrt tointeger type ult", "%a+") do
  maths[name] = math[name]
end

function maths.atan(y, x)
  return native.atan2(y, x or 1)
end

function maths.log(x, radix)
  if radix == nil then return native.log(x) end
  if radix == 2 then return native.log2(x) end
  if radix == 10 then return native.log10(x) end
  return native.log(x) / native.log(radix)
end

base.sin, base.cos, base.atan2, base.sqrt = native.sin_degrees, native.cos_degrees, native.atan2_degrees, math.sqrt

-- Operators: see `rewritten` in source/mod.rs.

---`operand OP b` notes `b` and gives a second table, and `a OP that` follows at once.
---@param event string
---@param apply fun(a: any, b: any): any
---@return table
local function between(event, apply)
  local right
  local pending = setmetatable({}, { [event] = function(left) return apply(left, right) end })
  return setmetatable({}, {
    [event] = function(_, value)
      right = value
      return pending
    end,
  })
end

local power = between("__pow", function(a, b)
  local x, y = tonumber(a or false), tonumber(b or false)
  if x and y then return native.power(x, y) end
  local culprit = a
  if x then culprit = b end
  error("attempt to perform arithmetic on a " .. kind(culprit) .. " value", 0)
end)

---@param value any
---@return string
local function joinable(value)
  if type(value) == "string" or type(value) == "number" then return a_string(value) end
  error("attempt to concatenate a " .. kind(value) .. " value", 0)
end

local join = between("__concat", function(a, b) return sized(joinable(a) .. joinable(b)) end)
local measure = setmetatable({}, { __pow = function(_, value) return length(value) end })

local function spread(...)
  local count = select("#", ...)
  if count > 16 then
    charge(count)
  end
  return ...
end

base.coroutine = read_only("coroutine", coroutines)
base.math = read_only("math", maths)
base.string = read_only("string", strings)
base.table = read_only("table", tables)

return {
  base = base, maths = maths, made = made, sealed = sealed, read_only = read_only,
  operators = { power, join, measure, spread },
}
