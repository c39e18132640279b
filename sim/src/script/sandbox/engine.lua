-- The game's API as scripts see it, which backtick.d.lua describes. All that it does is make requests.
-- As in library.lua, no function may take a path that depends on earlier calls.

---@type table<string, any>, table<string, any>, table<string, integer>, table<string, integer>, string[], integer
local native, library, request, fields, hooks, PATTERN = ...
local base, made, refuse, uncaught = library.base, library.made, native.refuse, native.uncaught
local READ = request.read

local setmetatable, type, xpcall = setmetatable, type, xpcall
local floor, running, yield = math.floor, coroutine.running, coroutine.yield

---The engine, for the length of one phase.
---@type fun(request: integer, ...: any): any
local serve
---The same, for a field of an entity, or of `memory`.
---@type function, function, function, function
local read, write, recall, store

---@param name string
---@return function
local function forward(name)
  local code = request[name]
  return function(...) return serve(code, ...) end
end

-- Entities are light userdata that hold an id, so equal entities are equal values.

local methods = {}
for name in string.gmatch("fire shoot move hurt modify destroy has_tag angle_to distance_to sees", "%S+") do
  methods[name] = forward(name)
end

local handles = {
  __name = "entity",
  __index = function(entity, key)
    local field = fields[key]
    if field then return read(entity, field) end
    return methods[key] or serve(READ, entity, nil, key)
  end,
  __newindex = function(entity, key, value)
    local field = fields[key]
    if field then return write(entity, field, value) end
    serve(READ, entity, nil, key)
  end,
}

-- A call asks the engine only once for each field of `memory`. A pattern always asks, since other
-- calls come between its turns.

---The fields that the call under way has read or written.
---@type table
local known

local function ask(_, key)
  return recall(key)
end

local learning = {
  __index = function(learnt, key)
    local value = recall(key)
    learnt[key] = value
    return value
  end,
}

local access = {
  __newindex = function(_, key, value) known[key] = store(key, value) end,
  __metatable = false,
}
local memory = setmetatable({}, access)

local function stop_learning()
  known, access.__index = {}, ask
end

library.sealed[memory] = forward("keys")
base.memory = memory

local world = setmetatable({}, {
  __index = function(world, key)
    if key == "tick" then return serve(request.tick) end
    if key == "time" then return serve(request.tick) / world.tick_rate end
  end,
})
for name in string.gmatch("get player nearest_player within count solid spawn send sound", "%S+") do
  world[name] = forward(name)
end
base.world = library.read_only("world", world)

function world.view()
  return table.unpack(serve(request.view))
end

function base.seconds(duration)
  if type(duration) ~= "number" or duration ~= duration then refuse("`seconds` takes a number") end
  if duration <= 0 then return 0 end
  return math.max(1, floor(math.min(duration * world.tick_rate + 0.5, 0xffffffff)))
end

function base.wait(ticks)
  local coroutine, is_main = running()
  if is_main or made[coroutine] then
    refuse("`wait` works only in `pattern`, and not in a coroutine that the script made")
  end
  if ticks == nil then ticks = 1 end
  if type(ticks) ~= "number" or ticks ~= ticks then refuse("`wait` takes a number of ticks") end
  local objection = yield(ticks < 1 and 1 or ticks > 0xffffffff and 0xffffffff or floor(ticks + 0.5))
  stop_learning()
  if type(objection) == "string" then refuse(objection) end
end

function base.print(...)
  local words = { ... }
  for index = 1, select("#", ...) do
    words[index] = base.tostring(words[index])
  end
  serve(request.print, base.table.concat(words, "\t"))
end

library.maths.random = forward("random")

-- Calls

local scope = { __index = base, __metatable = false }

---@param script fun(environment: table)
---@param hook integer
local function run(script, hook, self, a, b, c)
  if hook == PATTERN then
    stop_learning()
  else
    local learnt = setmetatable({ room = nil, more = nil }, learning)
    known, access.__index = learnt, learnt
  end
  -- The nils make room for what most scripts put in these tables.
  local environment = setmetatable({ _G = false, update = nil, pattern = nil, on_hit = nil }, scope)
  environment._G = environment
  script(environment)
  local body = environment[hooks[hook]]
  if body ~= nil then body(self, a, b, c) end
  if environment.memory ~= memory then
    refuse("`memory` cannot be replaced: set its fields, as in `memory.count = 0`")
  end
end

---@param chunk function
---@return fun(environment: table)
local function link(chunk)
  return chunk(table.unpack(library.operators))
end

---@param tick_rate integer
---@param ... function
local function bind(tick_rate, ...)
  serve, read, write, recall, store = ...
  world.tick_rate, world.dt = tick_rate, 1 / tick_rate
end

local function call(script, hook, self, a, b, c)
  return xpcall(run, uncaught, script, hook, self, a, b, c)
end

return link, bind, call, handles
