-- Gives each of the game's files its own stream of random numbers. With one stream, a new draw in an
-- enemy would change how every torch flickers.
local streams = {}

---The file's name alone counts, so that it may move to another folder. The result is a seed that
---the clock lets stand.
---@type fun(seed: number, source: string): number
local function seedFor(seed, source)
  for letter in source:match("[^/\\@]*$"):gmatch(".") do seed = (seed * 31 + letter:byte()) % 2 ^ 30 end
  return seed
end

---@param shared function math.random, or LÖVE's
---@return function random to stand in for it
---@return fun(seed: number?) reseed starts every stream anew, or with nil goes back to the shared one
function streams.split(shared)
  ---@type number?, table<string, table>
  local seed, bySource = 0, {}
  local function random(...)
    local caller = seed and love.math and debug.getinfo(2, "S")
    if not caller then return shared(...) end
    bySource[caller.source] = bySource[caller.source] or love.math.newRandomGenerator(seedFor(seed, caller.source))
    return bySource[caller.source]:random(...)
  end
  return random, function(new) seed, bySource = new, {} end
end

return streams
