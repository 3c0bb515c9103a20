-- Makes a game play the same each time: its clocks count frames, and its seeds are known.
local hooks = require("sconce.hooks")
local streams = require("sconce.streams")

local clock = {}

local STEP = 1 / 60
local EPOCH = 1e9 -- what os.time starts at

local now = 0

---Each look at the clock takes a microsecond, or a game that waits for a moment would wait for ever.
---@return number
local function look()
  now = now + 1e-6
  return now
end

---@param frame integer the one that has just ended
function clock.endFrame(frame)
  now = math.max(now, frame * STEP)
end

local seeds, seedCount = {}, 0

---A seed from a clock is fixed already, and a small one may pick a level, so those stand. A larger
---one may be an address or noise: it is replaced by its place in the order of such seeds.
---@type fun(low: number, high: number?): number, number?
local function steady(low, high)
  if math.abs(low) < 2 ^ 30 then return low, high end
  if not seeds[low] then seeds[low], seedCount = seedCount + 1, seedCount + 1 end
  return seeds[low]
end

---A seed that is not the time may pick a level, which must be the one that its players see.
---@type fun(seed: number|string): number?
local function seedOfStreams(seed)
  return tonumber(seed) >= EPOCH and steady(tonumber(seed)) or nil
end

local function fixLuaClocks()
  local time, date, randomseed = os.time, os.date, math.randomseed
  -- luacheck: push ignore 122
  os.clock = look
  function os.time(moment) return moment and time(moment) or EPOCH + math.floor(look()) end
  function os.date(format, moment) return date(format, moment or os.time()) end
  local random, reseed = streams.split(math.random)
  math.random = random
  function math.randomseed(seed)
    randomseed((steady(seed)))
    reseed(seedOfStreams(seed))
  end
  -- luacheck: pop
  randomseed(EPOCH)
end

---@param module table love.math
local function fixGenerators(module)
  local setSeed, newGenerator = module.setRandomSeed, module.newRandomGenerator
  local function seeded(use, low, high)
    low, high = steady(low, high)
    if high then return use(low, high) end
    return use(low)
  end
  local random, reseed = streams.split(module.random)
  local getState, setState = module.getRandomState, module.setRandomState
  module.random = random
  function module.setRandomSeed(low, high)
    seeded(setSeed, low, high)
    reseed(seedOfStreams(low))
  end
  -- A state can stand for one stream only.
  function module.getRandomState()
    reseed(nil)
    return getState()
  end
  function module.setRandomState(state)
    reseed(nil)
    setState(state)
  end
  function module.newRandomGenerator(low, high) return low and seeded(newGenerator, low, high) or newGenerator() end
  setSeed(EPOCH)
end

function clock.fix()
  fixLuaClocks()
  hooks.whenLoaded("love.math", fixGenerators)
  hooks.whenLoaded("socket", function(socket) socket.gettime = function() return EPOCH + look() end end)
  hooks.whenLoaded("love.timer", function(timer)
    local function step() return STEP end
    timer.getTime, timer.step, timer.getDelta, timer.getAverageDelta = look, step, step, step
    function timer.getFPS() return 1 / STEP end
    function timer.sleep() end
  end)
end

return clock
