-- What `sconce capture` runs: it plays an unmodified game, saves one frame and exits. Sconce's
-- docs/reference/exporters.md lists the environment variables that it reads.
local Folder = require("sconce.folder")
local boot = require("sconce.boot")
local clock = require("sconce.clock")
local composites = require("sconce.composites")
local export = require("sconce.export")
local live = require("sconce.live")
local player = require("sconce.player")

local SETTLING_FRAMES = 10
local FRAMES_BEFORE_A_GLOW = 120 -- a title may glow, so a game first has time to show better light
local MOST_UNLIT_FRAMES = 1200

---@type SconceFolder?
local folder

---Ends the run with one line, which the folder keeps too.
---@param why any
local function fail(why)
  local reason = tostring(why):match("^sconce: (.*)")
  if not reason then
    io.stderr:write(debug.traceback(tostring(why), 2), "\n")
    reason = "the game failed: " .. tostring(why):gsub("%s+", " ")
  end
  if folder then pcall(folder.markRefused, folder, reason) end
  io.stdout:flush()
  io.stderr:write("sconce: ", reason, "\n")
  boot.exit(1)
end

---Gives a function that is asked as each frame ends, and tells when the game has been lit a while.
---@return fun(found: SconceComposite[]): boolean
local function awaitLight()
  local lit, unlit = 0, 0
  return function(found)
    local composite = composites.choose(found)
    local isLit = composite and composites.hasLights(composite)
      and (composite.kind ~= "glow" or unlit >= FRAMES_BEFORE_A_GLOW)
    if isLit then lit = lit + 1 else lit, unlit = 0, unlit + 1 end
    if unlit >= MOST_UNLIT_FRAMES then
      export.refuse(("no light was drawn in %d frames; if it is behind a menu, use --scene or --key"):format(unlit))
    end
    return lit >= SETTLING_FRAMES
  end
end

---@param path? string
---@return fun(play: table)
local function loadScript(path)
  if not path then return function() end end
  local script, why = loadfile(path)
  return script or export.refuse("for LÖVE, --scene is a Lua script that leads the game to its scene: " .. why)
end

---@type fun(wanted: integer?, script: fun(play: table)): fun(found: SconceComposite[], frame: integer): boolean
local function playAlone(wanted, script)
  local isScriptOver, isLit = player.follow(script), awaitLight()
  clock.fix()
  player.takeControls()
  boot.tameWindow()
  return function(found, frame)
    clock.endFrame(frame)
    local isOver = isScriptOver()
    if wanted then return frame + 1 >= wanted end
    return isOver and isLit(found)
  end
end

local function launch()
  local game, path, key = os.getenv("SCONCE_GAME"), os.getenv("SCONCE_FOLDER"), os.getenv("SCONCE_KEY")
  local wanted = tonumber(os.getenv("SCONCE_FRAME") or "")
  export.checkVersion()
  if not (game and path) then export.refuse("the launcher needs SCONCE_GAME and SCONCE_FOLDER") end
  folder = Folder.open(path)
  local wish = {wantsNext = not key and playAlone(wanted, loadScript(os.getenv("SCONCE_SCENE"))) or nil}
  function wish.save(make)
    export.into(folder, make)
    boot.exit(0)
  end
  if not boot.switchTo(game) then export.refuse("the game has no main.lua at its top level") end
  local watcher = live.watch({}, wish)
  boot.runGame({
    onError = fail,
    onQuit = function() fail("sconce: the game quit before a frame was saved") end,
    onStart = function()
      if not (love.graphics and love.image) then export.refuse("the game needs love.graphics and love.image") end
      export.checkOptions({})
      if key then wish.wantsNext = live.listenFor(key) end
      if wanted and wanted <= 1 and not key then export.startRecording(watcher, {}) end
    end,
  })
end

return function()
  xpcall(launch, fail)
end
