-- The folder that a frame is saved in. It may hold the user's own files, so only those that an
-- exporter wrote, and that have not changed since, are ever replaced or removed.

---@class SconceFolder
---@field path string with a slash at its end
---@field ours table<string, boolean> the names that may be replaced
---@field isMarked boolean
---@field holdsFrame? boolean
---@field keepsScene? boolean
local Folder = {}
Folder.__index = Folder

local ffi = require("ffi")

local LIST = "sconce.sha256"
local LIST_HEADER = "# What Sconce's exporter wrote here. It replaces only files that still match."
local MARKER = "scene.json.refused"
local MARKER_NOTE = "Sconce's exporter removes this file once it has saved a whole frame."
local NO_SUCH_FILE = 2

local function hashOf(bytes)
  local data = require("love.data") -- the launcher opens a folder before LÖVE loads its modules
  return data.encode("string", "hex", data.hash("sha256", bytes))
end

local function isPictureName(name)
  local stem = name:match("^(.*)%.png$") or ""
  return stem == "capture" or stem == "diffuse" or stem == "normals" or stem == "ignore"
    or stem:match("^light%-%d+$") ~= nil
end

---A picture that any other program has saved since is not byte for byte as LÖVE encodes it.
local function isAsLoveEncodes(bytes)
  local decoded, image = pcall(require("love.image").newImageData, love.filesystem.newFileData(bytes, "old.png"))
  return decoded and image:encode("png"):getString() == bytes
end

-- love.filesystem writes only in the game's save folder.
local function makeFolder(path)
  ffi.cdef("int mkdir(const char *, unsigned); int _mkdir(const char *);")
  for slash in (path .. "/"):gmatch("()[/\\]") do
    local parent = path:sub(1, slash - 1)
    if ffi.os == "Windows" then ffi.C._mkdir(parent) else ffi.C.mkdir(parent, 511) end
  end
end

---@return string? bytes nil if nothing has that name, and empty if it cannot be read
function Folder:read(name)
  local file, _, code = io.open(self.path .. name, "rb")
  if not file then return code ~= NO_SUCH_FILE and "" or nil end
  local bytes = file:read("*a")
  file:close()
  return bytes or ""
end

---Line ends and a byte order mark are no edit, since git and editors change them unasked.
function Folder:textOf(name)
  return ((self:read(name) or ""):gsub("^\239\187\191", ""):gsub("\r\n", "\n"))
end

function Folder:write(name, bytes)
  local file, why = io.open(self.path .. name, "wb")
  if not file then error("sconce: cannot write " .. why, 0) end
  local written = file:write(bytes)
  if file:close() and written then return end
  os.remove(self.path .. name)
  error("sconce: cannot write " .. self.path .. name, 0)
end

---Sets `ours`, the names that may be replaced, and `holdsFrame`.
function Folder:survey()
  local list, scene = self:textOf(LIST), self:textOf("scene.json")
  if list:sub(1, #LIST_HEADER) == LIST_HEADER then
    self.holdsFrame, self.ours[LIST] = true, true
    for hash, name in list:gmatch("\n(%x+)  ([%w%-]+%.%a+)") do
      self.ours[name] = hashOf(name == "scene.json" and scene or self:read(name) or "") == hash or nil
    end
  elseif scene:find('"engine"%s*:') and scene:find('"warnings"%s*:') then
    -- A frame with no list. Nothing tells whether its scene was edited, so that will be kept.
    self.holdsFrame, self.keepsScene = true, true
    for name in ('"capture.png"' .. scene):gmatch('"([%w%-]+%.png)"') do
      self.ours[name] = isPictureName(name) and isAsLoveEncodes(self:read(name) or "") or nil
    end
  end
end

function Folder:refuseToReplace(name)
  error(("sconce: %s%s is not the exporter's, or has changed since it was written; move it, or save "
    .. "to another folder"):format(self.path, name), 0)
end

---Until the frame is saved, `sconce verify` refuses the folder with this reason.
function Folder:markRefused(reason)
  if not self.isMarked then return end
  self:write(MARKER, ("%s\n%s\n"):format(reason:match("[^\r\n]*"), MARKER_NOTE))
end

---Marks the folder at once, so that its last frame cannot pass after a crash.
---@param path string made if it is missing
function Folder.open(path)
  local self = setmetatable({path = path .. "/", ours = {}, isMarked = true}, Folder)
  self:survey()
  if not (self:read(MARKER) or MARKER_NOTE):find(MARKER_NOTE, 1, true) then self:refuseToReplace(MARKER) end
  if not self.holdsFrame and self:read("scene.json") then self:refuseToReplace("scene.json") end
  makeFolder(path)
  self:markRefused("it did not finish")
  return self
end

function Folder:unmark()
  self.isMarked = false
  os.remove(self.path .. MARKER)
end

---@param files table<string, string> each one's bytes, by its name
function Folder:save(files)
  local lines, names = {}, {LIST}
  for name, bytes in pairs(files) do
    table.insert(lines, ("%s  %s\n"):format(hashOf(bytes), name))
    table.insert(names, self.keepsScene and name == "scene.json" and "scene.json.old" or name)
  end
  table.sort(lines)
  table.sort(names)
  for _, name in ipairs(names) do
    if not self.ours[name] and self:read(name) then
      if not self.holdsFrame then self:unmark() end
      self:refuseToReplace(name)
    end
  end
  if self.keepsScene then self:write("scene.json.old", self:read("scene.json")) end
  for name in pairs(self.ours) do os.remove(self.path .. name) end
  self:write(LIST, LIST_HEADER .. "\n" .. table.concat(lines))
  for name, bytes in pairs(files) do self:write(name, bytes) end
  self:unmark()
end

return Folder
