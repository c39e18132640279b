---@meta
-- The Backtick script API, for editors that use the Lua language server.
-- Positions are pixels with y down, velocities are pixels a second, and angles are degrees:
-- 0 is right and 90 is down.

---@alias Kind "player" | "enemy" | "projectile" | "pickup"

---What `memory` and messages can hold. Fractions are rounded to 1/4096.
---@alias Plain nil | boolean | number | string | table

---A handle on something in the world. Once it is gone, `alive` is false and other fields are nil.
---@class Entity
---@field id integer Never reused within a run. Keep this in `memory`, not the handle. The level is 0.
---@field kind Kind | "level"
---@field name string The id of its definition.
---@field alive boolean
---@field x number Writable. The level's is the middle of the camera.
---@field y number Writable.
---@field vx number Writable.
---@field vy number Writable.
---@field aim number Writable. The angle at which its weapons point.
---@field facing integer Writable. 1 is right and -1 is left.
---@field animation string? Writable. Shown in place of the engine's choice until it is set to nil.
---@field health integer?
---@field grounded boolean?
---@field state string? The present state of an enemy's behaviour.
---@field remaining number? Pixels left to go, for an enemy that follows a route.
local Entity = {}

---Pulls the trigger of its weapons for this tick. Their cadence and ammo still apply.
---@param angle? number Sets `aim` first.
function Entity:fire(angle) end

---Launches a projectile at once, on this entity's side.
---@param projectile string The id of a projectile definition.
---@param angle number
---@param speed? number In place of the definition's speed.
---@return Entity? projectile Nil if the world is full.
function Entity:shoot(projectile, angle, speed) end

---Sets the velocity from a direction and a speed.
---@param angle number
---@param speed number
function Entity:move(angle, speed) end

---Deals damage, with the usual deaths, drops and score.
---@param amount integer
function Entity:hurt(amount) end

---Gives a player or an enemy a modifier.
---@param modifier string The id of a modifier definition.
function Entity:modify(modifier) end

---Removes it quietly, with no drops, score or `on_death`. A player cannot be destroyed.
function Entity:destroy() end

---@param tag string
---@return boolean
function Entity:has_tag(tag) end

---@param other Entity | { x: number, y: number }
---@return number
function Entity:angle_to(other) end

---@param other Entity | { x: number, y: number }
---@return number
function Entity:distance_to(other) end

---Whether no solid tile lies between the two.
---@param other Entity | { x: number, y: number }
---@return boolean
function Entity:sees(other) end

---@class Self: Entity
---@field age integer Ticks since this script began to run on this entity.

---The only thing that lasts from one call to the next. Each entity has its own.
---@type table<string, any>
memory = {}

---@class Filter
---@field kind? "player" | "enemy" The default is "enemy".
---@field tag? string Only those whose definition has this tag.
---@field order? "nearest" | "advanced" The default is "nearest"; "advanced" is least route left first.
---@field limit? integer At most this many, up to the default of 256.

---@class World
---@field tick integer The tick being made.
---@field time number The same, in seconds.
---@field dt number The length of a tick, in seconds.
---@field tick_rate integer Ticks in a second.
world = {}

---@param id integer?
---@return Entity? entity Nil if it is gone.
function world.get(id) end

---@param number integer From 0 to 63.
---@return Entity?
function world.player(number) end

---The living player nearest to the entity that runs this script.
---@return Entity?
function world.nearest_player() end

---Those whose position is within a radius, never including the entity that asks.
---@param x number
---@param y number
---@param radius number
---@param filter? Filter
---@return Entity[]
function world.within(x, y, radius, filter) end

---@param kind Kind
---@param name? string Counts only those made from this definition.
---@return integer
function world.count(kind, name) end

---Whether the tile at a point is solid.
---@param x number
---@param y number
---@return boolean
function world.solid(x, y) end

---What the camera shows.
---@return number left
---@return number top
---@return number width
---@return number height
function world.view() end

---@param kind "enemy" | "pickup"
---@param name string The id of a definition.
---@param x number
---@param y number
---@return Entity? entity Nil if the world is full.
function world.spawn(kind, name, x, y) end

---Sends a message, which reaches `on_event` on the next tick.
---@param name string
---@param value? Plain
---@param to? Entity Without it, every script hears the message, and so do the level's rules.
function world.send(name, value, to) end

---Asks for a sound, from where this entity is.
---@param cue string
function world.sound(cue) end

---Pauses `pattern`. One run of a pattern may wait 1,024 times.
---@param ticks? integer At least 1, which is the default.
function wait(ticks) end

---Turns seconds into ticks, so that a script plays alike at any tick rate.
---@param duration number
---@return integer
function seconds(duration) end

---@param degrees number
---@return number
function sin(degrees) end

---@param degrees number
---@return number
function cos(degrees) end

---@param y number
---@param x number
---@return number degrees From -180 to 180.
function atan2(y, x) end

---@param x number
---@return number
function sqrt(x) end

-- A script defines any of the functions below.

---Runs on every tick.
---@type fun(self: Self)?
update = nil

---Straight-line code that calls `wait`. It starts again when it returns.
---@type fun(self: Self)?
pattern = nil

---Runs once, before the first `update` or `pattern`.
---@type fun(self: Self)?
on_spawn = nil

---A player or enemy took damage from `other`, or a projectile dealt damage to `other`.
---@type fun(self: Self, amount: integer, other: Entity?)?
on_hit = nil

---A player or enemy died, or a projectile or pickup came to its end.
---@type fun(self: Self)?
on_death = nil

---A pickup was collected by the player `other`, or a player collected the pickup `other`.
---@type fun(self: Self, other: Entity)?
on_collect = nil

---A message came from `world.send`, or from a rule of the level.
---@type fun(self: Self, name: string, value: any, sender: Entity?)?
on_event = nil
