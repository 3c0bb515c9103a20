-- Turns a LÖVE that was started on the launcher into one that plays the game.
-- luacheck: globals arg love.arg love.boot love._modules
local hooks = require("sconce.hooks")
local ffi = require("ffi")

local boot = {}

---Points the system's folder for applications' data, and so the game's saves, into `folder`.
---@param folder string
local function moveSaves(folder)
  ffi.cdef("int setenv(const char *, const char *, int); int _putenv_s(const char *, const char *);")
  if ffi.os == "Windows" then
    ffi.C._putenv_s("APPDATA", folder)
  else
    ffi.C.setenv(ffi.os == "OSX" and "HOME" or "XDG_DATA_HOME", folder, 1)
  end
end

---love.filesystem takes a source only once. So it is dropped, and LÖVE boots a new one on the game.
---@param game string a folder or a .love
---@return boolean hasCode
function boot.switchTo(game)
  local launcher = love.arg.options.game.arg[1]
  moveSaves(love.filesystem.getSource() .. "/saves")
  love._modules.filesystem, package.loaded["love.filesystem"] = nil, nil
  collectgarbage()
  for i, word in ipairs(arg) do
    if word == launcher then arg[i] = game end
  end
  love.arg.options.game.arg[1] = game
  package.loaded["love.nogame"] = function() end -- it would play LÖVE's own demo
  love.boot()
  return love.filesystem.getInfo("main.lua") ~= nil or love.filesystem.getInfo("conf.lua") ~= nil
end

---There is nobody to close a message box, and no screen to fill or to wait for.
function boot.tameWindow()
  hooks.whenLoaded("love.window", function(window)
    for _, name in ipairs({"setMode", "updateMode"}) do
      local change = window[name]
      window[name] = function(width, height, flags)
        if type(width) == "table" then
          width, height, flags = love.graphics.getWidth(), love.graphics.getHeight(), width
        end
        local tamed = {}
        for key, value in pairs(flags or {}) do tamed[key] = value end
        tamed.fullscreen, tamed.vsync = false, 0
        return change(width, height, tamed)
      end
    end
    function window.setFullscreen() return true end
    function window.showMessageBox() return 1 end
  end)
end

---Runs the game's conf.lua, and has LÖVE go on to its main.lua and its love.run. The game may set
---an error handler of its own, so its errors are caught before they reach that.
---@param events {onStart: fun(), onError: fun(why: any), onQuit: fun()} the last two do not return
function boot.runGame(events)
  local function guarded(body, ...) return select(2, xpcall(body, events.onError, ...)) end
  local function runFile(name)
    if not love.filesystem.getInfo(name .. ".lua") then return end
    guarded(function() assert(love.filesystem.load(name .. ".lua"))(name) end)
  end
  love.errorhandler = events.onError
  runFile("conf")
  local configure = love.conf
  function love.conf(settings)
    if configure then guarded(configure, settings) end
  end
  function package.preload.main()
    guarded(events.onStart)
    runFile("main")
    local run = love.run
    function love.run()
      local step = guarded(run) or events.onQuit()
      return function()
        if guarded(step) then events.onQuit() end
      end
    end
  end
end

---Ends the process at once. An orderly exit would pull LÖVE's libraries from under its threads.
---@param status integer
function boot.exit(status)
  ffi.cdef("void _exit(int);")
  io.stdout:flush()
  io.stderr:flush()
  ffi.C._exit(status)
end

return boot
