-- The `string` library as scripts see it. The rules at the top of library.lua hold here too.

---@type table<string, any>, table<string, function> The functions of natives.rs and of library.lua.
local native, shared = ...
local charge, search = native.charge, native.search
local a_string, an_integer, afford, sized = shared.a_string, shared.an_integer, shared.afford, shared.sized
local find, gmatch, gsub, sub = string.find, string.gmatch, string.gsub, string.sub
local max, unpack = math.max, table.unpack

local strings = {}

for _, name in ipairs({ "lower", "upper", "reverse", "sub" }) do
  local original = string[name]
  strings[name] = function(text, ...) return sized(original(a_string(text), ...)) end
end

function strings.len(text)
  return #a_string(text)
end

function strings.char(...)
  return sized(string.char(...))
end

function strings.byte(text, first, last)
  text = a_string(text)
  if last then charge(#text) end
  return string.byte(text, first, last)
end

function strings.rep(text, count, separator)
  text, count, separator = a_string(text), an_integer(count), a_string(separator or "")
  if count <= 0 or #text + #separator == 0 then return "" end
  afford((#text + #separator + 0.0) * count - #separator)
  return shared.held(string.rep(text, count, separator))
end

function strings.format(template, ...)
  template = a_string(template)
  local values, index, bytes = { ... }, 0, #template
  for conversion in gmatch(sized(template), "%%[-+ #%d.]*(.?)") do
    if conversion ~= "%" then
      index = index + 1
      local value = values[index]
      if find(conversion, "[paA]") or (conversion == "q" and math.type(value or 0) == "float") then
        error("scripts cannot use the format '%" .. conversion .. "', which differs between machines", 0)
      elseif conversion == "s" then
        values[index] = shared.tostring(value)
      elseif type(value) == "number" and value ~= value then
        -- C libraries also spell it in different ways.
        error("bad argument to 'format' (the number is nan)", 0)
      end
      bytes = bytes + (type(values[index]) == "string" and #values[index] or 0)
    end
  end
  afford(bytes)
  charge(16 * index)
  return sized(string.format(template, unpack(values, 1, select("#", ...))))
end

---@param text string
---@param from any
---@return integer
local function starting(text, from)
  from = an_integer(from or 1)
  return max(1, from < 0 and #text + from + 1 or from)
end

---What a match captured, or all of it if the pattern has no captures.
---@param text string
---@param first integer?
---@param last integer
local function captured(text, first, last, ...)
  if not first then return nil end
  if ... then return ... end
  return sub(text, first, last)
end

local function found(first, ...)
  return first, ...
end

function strings.find(text, pattern, from, plain)
  text, pattern = a_string(text), a_string(pattern)
  if not plain and find(pattern, "[$*+?.([%%^-]") then return found(search(text, pattern, starting(text, from))) end
  charge((#text + 0.0) * (#pattern // 64 + 1) / 8)
  return find(text, pattern, from, true)
end

function strings.match(text, pattern, from)
  text = a_string(text)
  return captured(text, search(text, a_string(pattern), starting(text, from)))
end

function strings.gmatch(text, pattern, from)
  text, pattern = a_string(text), gsub(sized(a_string(pattern)), "^%^", "%%^")
  local at, ended = starting(text, from), nil
  local function advance(first, last, ...)
    if first then at, ended = last + 1, last end
    return captured(text, first, last, ...)
  end
  return function() return advance(search(text, pattern, at, ended)) end
end

---@param replacement any
---@param whole string
---@return string
local function substitute(replacement, whole, ...)
  if type(replacement) == "table" then return a_string(replacement[...] or whole) end
  if type(replacement) == "function" then return a_string(replacement(...) or whole) end
  local captures, bytes = { [0] = whole, ... }, 0
  return (gsub(sized(a_string(replacement)), "%%(.?)", function(code)
    local piece = code == "%" and code or captures[tonumber(code)]
    if not piece then error("invalid use of '%' in replacement string", 0) end
    bytes = bytes + #a_string(piece)
    afford(bytes)
    return piece
  end))
end

function strings.gsub(text, pattern, replacement, limit)
  text, pattern, limit = a_string(text), a_string(pattern), an_integer(limit or math.maxinteger)
  if sub(pattern, 1, 1) == "^" then limit = math.min(limit, 1) end
  local pieces, count, at, ended = {}, 0, 1, nil
  local function replace(first, last, ...)
    if not first then return false end
    count = count + 1
    pieces[2 * count - 1] = sub(text, at, first - 1)
    pieces[2 * count] = sized(substitute(replacement, sub(text, first, last), captured(text, first, last, ...)))
    at, ended = last + 1, last
    return true
  end
  while count < limit and replace(search(text, pattern, at, ended)) do end
  pieces[2 * count + 1] = sub(text, at)
  return shared.concat(pieces), count
end

return strings
