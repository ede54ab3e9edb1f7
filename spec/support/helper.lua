-- Busted loads this before the specs.
local busted = require "busted"
local run = require "spec.support.run"

-- Why a whole file, or the spec of this name in it, does not apply to the target.
local function whyLeftOut(file, name)
  for _, row in ipairs(run.target and require "spec.support.ports.left_out" or {}) do
    for index = 3, (" %s "):format(row[1]):find(" " .. run.target .. " ", 1, true) and #row or 0 do
      local path, part = row[index]:match "^([^:]*):? ?(.*)"
      if file:find("spec/" .. path, 1, true) and (part == "" or name and name:find(part, 1, true)) then
        return ("left out on %s: %s"):format(run.target, row[2])
      end
    end
  end
end

local function fullName(element)
  local parent = busted.parent(element)
  return parent.descriptor == "file" and element.name or fullName(parent) .. " " .. element.name
end

local currentFile

busted.subscribe({ "file", "start" }, function(file)
  currentFile = file.name:gsub("\\", "/")
  if whyLeftOut(currentFile) then
    getmetatable(file.run).__call = function()
      busted.it(currentFile, function() end)
    end
  end
  return nil, true
end)

-- Busted gives `pending` only to a spec's own body, so pass that on to support code.
busted.subscribe({ "test", "start" }, function(test)
  run.skip = test.env.pending
  local reason = whyLeftOut(currentFile, fullName(test))
  if reason then
    test.run = function()
      run.skip(reason)
    end
  end
  return nil, true
end)
