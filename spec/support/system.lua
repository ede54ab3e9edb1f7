-- Made-up /proc and /sys, for the core's readers of them.
local dir = require "pl.dir"
local run = require "spec.support.run"

local system = {}

-- A new folder with these texts at these paths.
function system.root(files)
  local root = run.tempdir()
  for path, text in pairs(files) do
    assert(dir.makepath(root .. "/" .. path:match "(.*)/"))
    run.write(root .. "/" .. path, tostring(text))
  end
  return root
end

return system
