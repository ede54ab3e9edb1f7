-- Fake drivers with one named platform and the given faults, and what a run of them may leave behind.
local fake = require "spec.support.fake"
local lfs = require "lfs"
local run = require "spec.support.run"

local broken = {}

function broken.driver(name, ...)
  local device = fake.device("3.0", { CL_DEVICE_NAME = name .. " GPU" })
  local platform = fake.platform("3.0", { CL_PLATFORM_NAME = name, devices = { device } })
  return { name = name, platforms = { platform }, faults = { ... } }
end

-- The names in a folder, sorted.
function broken.filesIn(folder)
  local names = {}
  for name in lfs.dir(folder) do
    names[#names + 1] = name ~= "." and name ~= ".." and name or nil
  end
  table.sort(names)
  return names
end

-- The living processes that have this text in their environment.
function broken.processesWith(text)
  local found = {}
  for name in lfs.dir "/proc" do
    local file <close> = name:find "^%d+$" and io.open(("/proc/%s/environ"):format(name))
    if file and (file:read "a" or ""):find(text, 1, true) then
      found[#found + 1] = name
    end
  end
  return found
end

-- The same, once those that have been told to end have had a processor to do so.
function broken.survivorsWith(text)
  for _ = 1, 600 do
    if not broken.processesWith(text)[1] then
      break
    end
    run.shell "sleep 0.1"
  end
  return broken.processesWith(text)
end

return broken
